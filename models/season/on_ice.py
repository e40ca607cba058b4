"""Sums over the time that players and pairs were on the ice (Ljung, Carlsson and Lambrix, Table 2).

A ledger is a frame with a row for each of the 2S rows of `Season.sides`. Its rows are summed by unit,
and units by player or pair, through sparse incidence matrices.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from models.season import ATTEMPTS, Season
from models.season.rink import BLUE_LINE

SECONDS_PER_HOUR = 3600


def per60(total: Any, seconds: Any) -> Any:
    """A total per hour of ice time; unknown without any. They are arrays, or series of the same rows."""
    return total * SECONDS_PER_HOUR / np.where(seconds > 0, seconds, np.nan)


def counted_events(values: np.ndarray, known: np.ndarray) -> np.ndarray:
    """The rows where `known` (E,) holds and `values` (E,) is neither zero nor NaN."""
    return np.flatnonzero(known & (values if values.dtype == bool else np.abs(values) > 0))


def for_and_against(season: Season, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(E,) -> two (2S,): the sums over a side's own events and over its opponent's. NaN counts as 0."""
    rows = counted_events(values, season.event_side >= 0)
    own = np.bincount(season.event_side[rows], values[rows], 2 * len(season.stints)).astype(float)
    return own, np.roll(own, len(season.stints))


def build_ledger(season: Season, values: Mapping[str, np.ndarray | None]) -> pd.DataFrame:
    """Ice time, zone starts, and NAME_for and NAME_against for goals, shots, attempts and `values`.

    Each value has shape (E,); None gives columns of NaN.
    """
    summed = {
        "goals": season.is_type("goal"),
        "shots": season.is_shot_on_goal,
        "attempts": season.is_type(*ATTEMPTS),
        **values,
    }
    faceoff, x = season.is_type("faceoff"), season.events["x"].to_numpy()
    # What each kind of event adds to: a column of its own side, and one of the opponent's.
    postings = [
        (faceoff & (x > BLUE_LINE), "offensive_starts", "defensive_starts"),
        (faceoff & (x < -BLUE_LINE), "defensive_starts", "offensive_starts"),
        *((value, f"{name}_for", f"{name}_against") for name, value in summed.items()),
    ]
    columns = list(dict.fromkeys(["toi_seconds", *(name for _, *names in postings for name in names)]))
    # One block in row order, which is what a sparse product reads.
    n_sides, placed = 2 * len(season.stints), season.event_side >= 0
    ledger = np.zeros((n_sides, len(columns)))
    ledger[:, 0] = season.sides.seconds
    for value, own, opposite in postings:
        if value is None:
            ledger[:, [columns.index(own), columns.index(opposite)]] = np.nan
            continue
        rows = counted_events(value, placed)
        side, amount = season.event_side[rows], value[rows].astype(float)
        np.add.at(ledger[:, columns.index(own)], side, amount)
        np.add.at(ledger[:, columns.index(opposite)], side - n_sides // 2, amount)
    return pd.DataFrame(ledger, columns=columns, copy=False)


def sum_rows(ledger: pd.DataFrame, group: np.ndarray, n_groups: int, chosen: np.ndarray) -> pd.DataFrame:
    """(n_groups, columns) sums of the `chosen` (2S,) rows by `group` (2S,)."""
    starts = np.append(0, np.cumsum(chosen))
    matrix = sparse.csc_array((np.ones(starts[-1]), group[chosen], starts), (n_groups, len(group)))
    return sum_over(matrix, ledger)


def sum_over(incidence: sparse.sparray, sums: pd.DataFrame) -> pd.DataFrame:
    """incidence @ sums, keeping the column names."""
    return pd.DataFrame(incidence @ sums.to_numpy(), columns=sums.columns, copy=False)


class OnIce:
    """Who belongs to which unit. U units, P players, and Q pairs of skaters who shared a unit."""

    def __init__(self, season: Season) -> None:
        self.season = season
        self._unit = season.unit_players["unit"].to_numpy()
        self._player = season.unit_players["player"].to_numpy()
        self.unit_team = season.units["team"].cat.codes.to_numpy().astype(int)
        self.teams = season.units["team"].cat.categories

    @cached_property
    def players(self) -> sparse.csc_array:
        """(P, U) 1 where the player is in the unit."""
        starts = np.searchsorted(self._unit, np.arange(len(self.season.units) + 1))
        shape = len(self.season.players), len(self.season.units)
        return sparse.csc_array((np.ones(len(self._player)), self._player, starts), shape)

    @cached_property
    def _pairing(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """Every two rows of `unit_players` in one unit, and their pair; then each pair's key."""
        later = np.searchsorted(self._unit, self._unit, side="right") - np.arange(len(self._unit)) - 1
        first = np.repeat(np.arange(len(later)), later)
        second = first + 1 + np.arange(len(first)) - np.repeat(np.cumsum(later) - later, later)
        n_players = len(self.season.players)
        member = self.unit_team[self._unit] * n_players + self._player
        pair, keys = pd.factorize(member[first] * n_players + self._player[second], sort=True)
        return first, second, pair, keys

    @cached_property
    def pair_table(self) -> pd.DataFrame:
        """(Q,) team, first, second: the players' row numbers, with first < second."""
        member, second = np.divmod(self._pairing[3], max(len(self.season.players), 1))
        team, first = np.divmod(member, max(len(self.season.players), 1))
        return pd.DataFrame({"team": self.teams[team], "first": first, "second": second})

    @cached_property
    def pair_members(self) -> np.ndarray:
        """(Q, 2) first and second."""
        return self.pair_table[["first", "second"]].to_numpy(int)

    @cached_property
    def pairs(self) -> sparse.csc_array:
        """(Q, U) 1 where both players of the pair are in the unit."""
        first, _, pair, keys = self._pairing
        starts = np.searchsorted(self._unit[first], np.arange(len(self.season.units) + 1))
        return sparse.csc_array((np.ones(len(pair)), pair, starts), (len(keys), len(self.season.units)))

    def by_unit(self, ledger: pd.DataFrame, chosen: np.ndarray) -> pd.DataFrame:
        """(U, columns) sums of the `chosen` (2S,) rows of a ledger."""
        return sum_rows(ledger, self.season.sides.unit, len(self.season.units), chosen)

    def unit_seconds(self, chosen: np.ndarray) -> np.ndarray:
        """(U,) each unit's ice time in the `chosen` (2S,) rows."""
        sides = self.season.sides
        return np.bincount(sides.unit, sides.seconds * chosen, len(self.season.units))

    def units_with(self, *players: int) -> np.ndarray:
        """(U,) whether a unit has all of these players."""
        found = np.concatenate([self._unit[:0], *(self._unit[self._player == one] for one in set(players))])
        return np.bincount(found, minlength=len(self.season.units)) == len(set(players))

    @cached_property
    def actor_row(self) -> np.ndarray:
        """(E,) the row of `unit_players` for each event's player; -1 if he is not known to be on the ice."""
        season = self.season
        actor, rows = season.events["player"].to_numpy(), np.full(len(season.events), -1)
        placed = np.flatnonzero((season.event_side >= 0) & (actor >= 0))
        members = pd.Index(self._unit.astype(int) * len(season.players) + self._player)
        unit = season.sides.unit[season.event_side[placed]].astype(int)
        rows[placed] = members.get_indexer(unit * len(season.players) + actor[placed])
        return rows

    def own_impact(self, impact: np.ndarray, chosen: np.ndarray) -> np.ndarray:
        """For each row of `unit_players`, the `impact` (E,) of his actions in the `chosen` (2S,) rows."""
        events = np.flatnonzero((self.actor_row >= 0) & ~np.isnan(impact))
        events = events[chosen[self.season.event_side[events]]]
        return np.bincount(self.actor_row[events], impact[events], len(self._unit))

    def pair_direct(self, impact: np.ndarray, chosen: np.ndarray) -> np.ndarray:
        """(Q,) the `impact` (E,) of both players' own actions while together, in the `chosen` (2S,) rows."""
        own, (first, second, pair, keys) = self.own_impact(impact, chosen), self._pairing
        return np.bincount(pair, own[first] + own[second], len(keys)).astype(float)

    @cached_property
    def player_games(self) -> sparse.csr_array:
        """(P, 2G) 1 where the player dressed. Column 2g is game g's visitor, 2g + 1 its home team."""
        season, rows = self.season, self.season.appearances
        where = rows["player"].to_numpy(), 2 * rows["game"].to_numpy() + rows["home"].to_numpy()
        return sparse.csr_array((np.ones(len(rows)), where), (len(season.players), 2 * len(season.games)))

    @cached_property
    def team_of_team_game(self) -> np.ndarray:
        """(2G,) index into `teams`."""
        return self.teams.get_indexer(self.season.game_teams.ravel())

    @cached_property
    def pair_games(self) -> sparse.csr_array:
        """(Q, 2G) 1 where both players dressed for the pair's team."""
        table, dressed = self.pair_table, self.player_games
        both = dressed[table["first"].to_numpy()].multiply(dressed[table["second"].to_numpy()]).tocoo()
        same = self.team_of_team_game[both.col] == self.teams.get_indexer(table["team"])[both.row]
        return sparse.csr_array((both.data[same], (both.row[same], both.col[same])), both.shape)

    @cached_property
    def team_game(self) -> np.ndarray:
        """(2S,) each side's column in `player_games`."""
        return 2 * self.season.sides.game + self.season.sides.home

    def by_team_game(self, ledger: pd.DataFrame, chosen: np.ndarray) -> pd.DataFrame:
        """(2G, columns) sums of the `chosen` (2S,) rows of a ledger."""
        return sum_rows(ledger, self.team_game, 2 * len(self.season.games), chosen)

    def in_shared_games(self, values: np.ndarray, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Two (Q,): each player's sum of `values` (2S,) over the games that his partner dressed for too."""
        shape = len(self.season.units), 2 * len(self.season.games)
        where = self.season.sides.unit[chosen], self.team_game[chosen]
        by_game = (self.players @ sparse.csc_array((values[chosen], where), shape)).toarray()
        shared = self.pair_games.tocoo()
        first, second = (
            np.bincount(shared.row, by_game[players[shared.row], shared.col], len(players)).astype(float)
            for players in self.pair_members.T
        )
        return first, second
