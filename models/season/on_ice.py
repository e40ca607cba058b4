"""Sums over the time that players and pairs were on the ice (Ljung, Carlsson and Lambrix, Table 2).

A ledger is a frame with a row for each of the 2S rows of `Season.sides`. Its rows are summed by unit,
and units by player or pair, through sparse incidence matrices.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import scipy.sparse

from models.season import ATTEMPTS, FIVE_ON_FIVE, Season
from models.season.rink import BLUE_LINE
from models.season.situations import tally

SECONDS_PER_HOUR = 3600
_BITS_OF_A_FRACTION = np.finfo(float).nmant


def per60(total: Any, seconds: Any) -> Any:
    """A total per hour of ice time; unknown without any. They are arrays, or series of the same rows."""
    return total * SECONDS_PER_HOUR / np.where(seconds > 0, seconds, np.nan)


def counted_events(values: np.ndarray, known: np.ndarray) -> np.ndarray:
    """The rows where `known` (E,) holds and `values` (E,) is neither zero nor NaN."""
    counts = values if values.dtype == bool else np.abs(values) > 0
    return np.flatnonzero(known & counts)


def for_and_against(season: Season, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(E,) -> two (2S,): the sums over a side's own events and over its opponent's. NaN counts as 0."""
    rows = counted_events(values, season.event_side >= 0)
    own = np.bincount(season.event_side[rows], values[rows], 2 * len(season.stints)).astype(float)
    return own, np.roll(own, len(season.stints))


def exactly_summable(values: np.ndarray) -> np.ndarray:
    """(n,) rounded so that no sum or difference of them is rounded again, in whatever order it is taken.

    Each becomes a multiple of one power of two, and moves by at most 2⁻⁵² of Σ|values|.
    """
    _, exponent = np.frexp(np.abs(values).sum())
    grain = 2.0 ** (int(exponent) - _BITS_OF_A_FRACTION)
    return np.rint(values / grain) * grain


class _Posting(NamedTuple):
    """What one kind of event adds to a ledger."""

    values: np.ndarray | None  # (E,)
    own: str  # the column of the acting side
    opposite: str  # the column of its opponent


def build_ledger(
    season: Season, values: Mapping[str, np.ndarray | None], row_of_side: np.ndarray | None = None
) -> pd.DataFrame:
    """Ice time, zone starts, and NAME_for and NAME_against for goals, shots, attempts and `values`.

    Each value has shape (E,); None gives columns of NaN. With `row_of_side` (2S,), sides share rows.
    """
    summed = {
        "goals": season.is_type("goal"),
        "shots": season.is_shot_on_goal,
        "attempts": season.is_type(*ATTEMPTS),
        **values,
    }
    faceoff = season.is_type("faceoff")
    x = season.events["x"].to_numpy()
    postings = [
        _Posting(faceoff & (x > BLUE_LINE), "offensive_starts", "defensive_starts"),
        _Posting(faceoff & (x < -BLUE_LINE), "defensive_starts", "offensive_starts"),
    ]
    columns = ["toi_seconds", "offensive_starts", "defensive_starts"]
    for name, value in summed.items():
        postings.append(_Posting(value, f"{name}_for", f"{name}_against"))
        columns += [f"{name}_for", f"{name}_against"]

    n_stints = len(season.stints)
    placed = season.event_side >= 0
    # One block in row order, which is what a sparse product reads.
    row_of_side = np.arange(2 * n_stints) if row_of_side is None else row_of_side
    ledger = np.zeros((row_of_side.max(initial=-1) + 1, len(columns)))
    ledger[:, 0] = np.bincount(row_of_side, exactly_summable(season.sides.seconds))
    for posting in postings:
        own = columns.index(posting.own)
        opposite = columns.index(posting.opposite)
        if posting.values is None:
            ledger[:, [own, opposite]] = np.nan
            continue
        rows = counted_events(posting.values, placed)
        side = season.event_side[rows]
        amount = exactly_summable(posting.values[rows].astype(float))
        np.add.at(ledger[:, own], row_of_side[side], amount)
        # The opponent is S rows away. A negative row counts from the end, so this suits both teams.
        np.add.at(ledger[:, opposite], row_of_side[side - n_stints], amount)
    return pd.DataFrame(ledger, columns=columns, copy=False)


def sum_rows(ledger: pd.DataFrame, group: np.ndarray, n_groups: int, chosen: np.ndarray) -> pd.DataFrame:
    """(n_groups, columns) sums of the `chosen` (2S,) rows by `group` (2S,)."""
    rows = np.flatnonzero(chosen)
    matrix = scipy.sparse.coo_array((np.ones(len(rows)), (group[rows], rows)), (n_groups, len(group)))
    return sum_over(matrix, ledger)


def _starts(lengths: np.ndarray) -> np.ndarray:
    """(n,) -> (n + 1,) where each run starts and the last one ends, as a sparse matrix keeps them."""
    starts = np.zeros(len(lengths) + 1, "i4")
    np.cumsum(lengths, out=starts[1:])
    return starts


def sum_over(incidence: scipy.sparse.sparray, sums: pd.DataFrame) -> pd.DataFrame:
    """incidence @ sums, keeping the column names."""
    return pd.DataFrame(incidence @ sums.to_numpy(), columns=sums.columns, copy=False)


class _Pairing(NamedTuple):
    """Every two skaters of every unit: M such meetings, of Q distinct pairs."""

    first_row: np.ndarray  # (M,) row of `unit_players`
    second_row: np.ndarray  # (M,) a later row of the same unit
    pair: np.ndarray  # (M,) index into `keys`
    keys: np.ndarray  # (Q,) sorted: (team·P + first player)·P + second player


class OnIce:
    """Who belongs to which unit. U units, P players, and Q pairs of skaters who shared a unit."""

    def __init__(self, season: Season) -> None:
        self.season = season
        self._unit = season.unit_players["unit"].to_numpy()
        self._player = season.unit_players["player"].to_numpy()
        self.unit_team = season.units["team"].cat.codes.to_numpy().astype(int)
        self.teams = season.units["team"].cat.categories

    @cached_property
    def players(self) -> scipy.sparse.csc_array:
        """(P, U) 1 where the player is in the unit."""
        starts = _starts(np.bincount(self._unit, minlength=len(self.season.units)))
        shape = len(self.season.players), len(self.season.units)
        return scipy.sparse.csc_array((np.ones(len(self._player)), self._player, starts), shape)

    @cached_property
    def _pairing(self) -> _Pairing:
        rows = np.arange(len(self._unit), dtype="i4")
        n_later = self.players.indptr[self._unit + 1] - rows - 1  # in the same unit
        # Each row meets the rows 1, 2, ... n_later after it.
        first_row = np.repeat(rows, n_later)
        first_meeting = np.cumsum(n_later, dtype="i4") - n_later
        second_row = np.arange(len(first_row), dtype="i4") + np.repeat(rows + 1 - first_meeting, n_later)

        n_players = len(self.season.players)
        team_player = self.unit_team[self._unit] * n_players + self._player
        meetings = np.repeat(team_player * n_players, n_later) + self._player[second_row]
        # Without the hint, the hash table would be sized as if no pair ever met twice.
        pair, keys = pd.factorize(meetings, sort=True, size_hint=n_players)
        return _Pairing(first_row, second_row, pair.astype("i4"), keys)

    @cached_property
    def pair_table(self) -> pd.DataFrame:
        """(Q,) team, first, second: the players' row numbers, with first < second."""
        n_players = max(len(self.season.players), 1)
        team_player, second = np.divmod(self._pairing.keys, n_players)
        team, first = np.divmod(team_player, n_players)
        return pd.DataFrame({"team": self.teams[team], "first": first, "second": second})

    @cached_property
    def pair_team(self) -> np.ndarray:
        """(Q,) index into `teams`."""
        return self.teams.get_indexer(pd.Index(self.pair_table["team"]))

    @cached_property
    def pair_members(self) -> np.ndarray:
        """(Q, 2) first and second."""
        return self.pair_table[["first", "second"]].to_numpy(int)

    @cached_property
    def pairs(self) -> scipy.sparse.csc_array:
        """(Q, U) 1 where both players of the pair are in the unit."""
        pairing = self._pairing
        n_units = len(self.season.units)
        size = np.diff(self.players.indptr)
        starts = _starts(size * (size - 1) // 2)
        ones = np.ones(len(pairing.pair))
        return scipy.sparse.csc_array((ones, pairing.pair, starts), (len(pairing.keys), n_units))

    def by_unit(self, ledger: pd.DataFrame, chosen: np.ndarray) -> pd.DataFrame:
        """(U, columns) sums of the `chosen` (2S,) rows of a ledger."""
        return sum_rows(ledger, self.season.sides.unit, len(self.season.units), chosen)

    def unit_seconds(self, chosen: np.ndarray) -> np.ndarray:
        """(U,) each unit's ice time in the `chosen` (2S,) rows."""
        sides = self.season.sides
        return np.bincount(sides.unit, sides.seconds * chosen, len(self.season.units))

    @cached_property
    def opponent_shares(self) -> np.ndarray:
        """(P, teams) the share of each team's time at 5v5 that a player was on against it."""
        sides = self.season.sides
        even = np.flatnonzero(sides.strength == FIVE_ON_FIVE)
        team = self.unit_team[sides.unit[even]]
        shape = len(self.unit_team), len(self.teams)
        seconds = scipy.sparse.csr_array((sides.seconds[even], (sides.opponent_unit[even], team)), shape)
        return (self.players @ seconds).toarray() / np.maximum(seconds.sum(axis=0), 1e-9)

    @cached_property
    def units_by_player(self) -> scipy.sparse.csr_array:
        """(P, U) `players`, stored so that one player's units are quick to find."""
        return self.players.tocsr()

    def units_with(self, *players: int) -> np.ndarray:
        """(U,) whether a unit has all of these players."""
        starts = self.units_by_player.indptr
        has_all = np.ones(len(self.season.units), bool)
        for player in players:
            has_him = np.zeros(len(has_all), bool)
            has_him[self.units_by_player.indices[starts[player] : starts[player + 1]]] = True
            has_all &= has_him
        return has_all

    @cached_property
    def actor_row(self) -> np.ndarray:
        """(E,) the row of `unit_players` for each event's player; -1 if he is not known to be on the ice."""
        season = self.season
        actor = season.events["player"].to_numpy()
        rows = np.full(len(season.events), -1)
        placed = np.flatnonzero((season.event_side >= 0) & (actor >= 0))
        unit = season.sides.unit[season.event_side[placed]]
        # Each entry is its row of `unit_players` plus 1, so that a player who is not in the unit gets -1.
        members = self.players
        numbered = scipy.sparse.csc_array(
            (np.arange(members.nnz) + 1, members.indices, members.indptr), members.shape
        )
        if len(placed):
            rows[placed] = numbered[actor[placed], unit] - 1
        return rows

    def own_impact(self, impact: np.ndarray, chosen: np.ndarray) -> np.ndarray:
        """For each row of `unit_players`, the `impact` (E,) of his actions in the `chosen` (2S,) rows."""
        events = np.flatnonzero((self.actor_row >= 0) & ~np.isnan(impact))
        events = events[chosen[self.season.event_side[events]]]
        return np.bincount(self.actor_row[events], impact[events], len(self._unit))

    def pair_direct(self, impact: np.ndarray, chosen: np.ndarray) -> np.ndarray:
        """(Q,) the `impact` (E,) of both players' own actions while together, in the `chosen` (2S,) rows."""
        own = self.own_impact(impact, chosen)
        pairing = self._pairing
        both = own[pairing.first_row] + own[pairing.second_row]
        return np.bincount(pairing.pair, both, len(pairing.keys)).astype(float)

    def pair_direct_tally(self, impact: np.ndarray) -> scipy.sparse.csr_array:
        """(Q, 24G) `pair_direct` in each situation."""
        season = self.season
        situation = np.append(season.side_situation, [0])[season.event_side]  # the side -1 has no actor
        own = tally(self.actor_row, situation, impact, (len(self._unit), season.n_situations)).tocsr()
        pairing = self._pairing
        row = np.append(pairing.first_row, pairing.second_row)
        acted = (np.diff(own.indptr) > 0)[row]  # most skaters did nothing in most of their units
        where = np.tile(pairing.pair, 2)[acted], row[acted]
        members = scipy.sparse.csr_array((np.ones(acted.sum()), where), (len(pairing.keys), len(self._unit)))
        return members @ own

    @cached_property
    def player_games(self) -> scipy.sparse.csr_array:
        """(P, 2G) 1 where the player dressed. Column 2g is game g's visitor, 2g + 1 its home team."""
        season = self.season
        rows = self.season.appearances
        where = rows["player"].to_numpy(), 2 * rows["game"].to_numpy() + rows["home"].to_numpy()
        shape = len(season.players), 2 * len(season.games)
        return scipy.sparse.csr_array((np.ones(len(rows)), where), shape)

    @cached_property
    def team_of_team_game(self) -> np.ndarray:
        """(2G,) index into `teams`."""
        return self.teams.get_indexer(pd.Index(self.season.game_teams.ravel()))

    @cached_property
    def pair_games(self) -> scipy.sparse.csr_array:
        """(Q, 2G) 1 where both players dressed for the pair's team."""
        table = self.pair_table
        dressed = self.player_games
        both = dressed[table["first"].to_numpy()].multiply(dressed[table["second"].to_numpy()]).tocoo()
        same = self.team_of_team_game[both.col] == self.pair_team[both.row]
        return scipy.sparse.csr_array((both.data[same], (both.row[same], both.col[same])), both.shape)

    @cached_property
    def team_game(self) -> np.ndarray:
        """(2S,) each side's column in `player_games`."""
        return 2 * self.season.sides.game + self.season.sides.home

    def by_team_game(self, ledger: pd.DataFrame, chosen: np.ndarray) -> pd.DataFrame:
        """(2G, columns) sums of the `chosen` (2S,) rows of a ledger."""
        return sum_rows(ledger, self.team_game, 2 * len(self.season.games), chosen)
