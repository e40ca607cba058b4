"""The rows of an on-ice regression, and the sums over them that are all it needs of any set of games."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from models.ratings.stints import COUNTS, HOURS, Skaters
from models.season.on_ice import OnIce

# Ordinary hockey, which counts as this many hours more, so that a few plays give a sane noise.
_USUAL_HOURS = 2
_USUAL_SQUARES = np.array([[0, 0, 0, 0], [0, 100, 4.5, 4.5], [0, 4.5, 0.6, 0.6], [0, 4.5, 0.6, 4.5]])
_BLOCK = 4096  # rows, few enough for the processor's cache


@dataclass(frozen=True, eq=False)
class Evidence:
    """What some games say in one regression, for each of the four `stints.COUNTS`. Games add up."""

    gram: np.ndarray  # (K, K) Xᵀ·diag(hours)·X
    moments: np.ndarray  # (K, 4) Xᵀ·counts
    totals: np.ndarray  # (4,)
    squares: np.ndarray  # (4, 4) Σ c·cᵀ over each skater's counts c in each game, per skater on the ice

    def __add__(self, other: "Evidence") -> "Evidence":
        return Evidence(**{name: value + getattr(other, name) for name, value in vars(self).items()})

    def noise(self, worth: np.ndarray) -> float:
        """The variance per hour of counts·worth.

        Shots come in flurries, so it is measured on each skater's whole game rather than on stints.
        """
        surplus = worth.copy()
        surplus[HOURS] = -self.totals @ worth / max(self.totals[HOURS], 1e-9)
        squares = surplus @ (self.squares + _USUAL_HOURS * _USUAL_SQUARES) @ surplus
        return float(squares / (self.totals[HOURS] + _USUAL_HOURS))


class ContextColumn(NamedTuple):
    """One column of the context."""

    value: np.ndarray | float  # (R,)
    sd: float  # of the prior


class TeamTerm(NamedTuple):
    """A column of the context for each team. It is 1 for one of them throughout a side's game."""

    team: np.ndarray  # (2G,) by team game, as in `OnIce.player_games`
    sd: float


class SideSkaters(NamedTuple):
    """The skaters of one side of each row, whose effects count with this sign."""

    skaters: Skaters
    sign: int = 1


class Observations:
    """R rows. The K coefficients are the P players', and then the context: n situations, and T teams or none.

    X is never built. The rows are summed by appearance once, and any set of games is a sum of those.
    """

    def __init__(
        self,
        on_ice: OnIce,
        sides: list[SideSkaters],
        counts: np.ndarray,
        situations: list[ContextColumn],
        teams: TeamTerm | None = None,
    ) -> None:
        """`counts` is (R, 4), with hours above 0. A row has its first side's team game."""
        season = on_ice.season
        self.counts = counts
        self.hours = counts[:, HOURS]
        self._situations = [np.broadcast_to(term.value, len(counts)) for term in situations]
        self._signed_units = [(side.sign, side.skaters.unit) for side in sides]
        self._members = on_ice.players
        self._team_game = sides[0].skaters.team_game
        self.game = self._team_game // 2

        # (2G, T) 1 for the team of each team game's column.
        self._teams = np.zeros((2 * len(season.games), 0))
        if teams:
            self._teams = (teams.team[:, None] == np.arange(len(on_ice.teams))).astype(float)
        team_sd = np.full(self._teams.shape[1], teams.sd if teams else 0.0)
        self.context_sd = np.append([term.sd for term in situations], team_sd)

        dressed = season.appearances
        self._player = dressed["player"].to_numpy()
        self._appearance_game = dressed["game"].to_numpy()
        self._appearance_team_game = 2 * self._appearance_game + dressed["home"].to_numpy()
        rows = _rows(counts, self._situations)  # only their sums are kept: a season's take over 100 MB
        by_side = [side.skaters.appearances @ rows for side in sides]
        self._by_appearance = np.zeros_like(by_side[0])
        for side, sums in zip(sides, by_side, strict=True):
            self._by_appearance += side.sign * sums
        self._by_team_game = _grouping(self._team_game, len(self._teams)) @ rows
        self._by_game_and_situation = _weighted_sums(rows, self._situations, self.game, len(season.games))
        self._first_side_counts = by_side[0][:, : len(COUNTS)].copy()

    def of_units(self, effects: np.ndarray) -> np.ndarray:
        """(R,) the rates that the units' `effects` (U,) give."""
        return np.sum([sign * effects[unit] for sign, unit in self._signed_units], axis=0)

    def predict(self, effects: np.ndarray, context: np.ndarray) -> np.ndarray:
        """(R,) the rates that the players' `effects` (P,) and the `context` (C,) give."""
        of_situations, of_teams = np.split(context, [len(self._situations)])
        rates = self.of_units(self._members.T @ effects) + (self._teams @ of_teams)[self._team_game]
        for effect, value in zip(of_situations, self._situations, strict=True):
            rates += effect * value
        return rates

    def moment(self, totals: np.ndarray) -> np.ndarray:
        """(K,) Xᵀ·totals."""
        n_units = self._members.shape[1]
        by_unit = sum(sign * np.bincount(unit, totals, n_units) for sign, unit in self._signed_units)
        by_situation = [totals @ value for value in self._situations]
        by_team = np.bincount(self._team_game, totals, len(self._teams)) @ self._teams
        return np.concatenate([self._members @ by_unit, by_situation, by_team])

    def evidence(self, games: np.ndarray, players_gram: np.ndarray) -> Evidence:
        """Of the games where `games` (G,) holds, given the players' corner (P, P) of their gram."""
        dressed = np.flatnonzero(games[self._appearance_game])
        by_player = _grouping(self._player[dressed], len(players_gram))
        sums = self._by_appearance[dressed]
        player_counts, player_situations = _counts_and_situations(by_player @ sums)
        team_hours = sparse.csr_array(self._teams)[self._appearance_team_game[dressed]] * sums[:, [HOURS]]
        player_teams = (by_player @ team_hours).toarray()

        team_games = np.repeat(games, 2)
        sums = self._by_team_game[team_games]
        team_counts, team_situations = _counts_and_situations(self._teams[team_games].T @ sums)

        by_situation = self._by_game_and_situation[games].sum(axis=0)
        situation_counts, situation_gram = _counts_and_situations(by_situation)
        gram = np.block(
            [
                [players_gram, player_situations, player_teams],
                [player_situations.T, situation_gram, team_situations.T],
                [player_teams.T, team_situations, np.diag(team_counts[:, HOURS])],
            ]
        )
        moments = np.vstack([player_counts, situation_counts, team_counts])
        return Evidence(gram, moments, sums[:, : len(COUNTS)].sum(axis=0), self._squares(dressed))

    def _squares(self, dressed: np.ndarray) -> np.ndarray:
        """(4, 4) `Evidence.squares` of whole games, given their appearances."""
        game = self._appearance_game[dressed]
        counts = self._first_side_counts[dressed]
        hours = self._by_team_game[:, HOURS].reshape(-1, 2).sum(axis=1)
        share = hours / np.maximum(np.bincount(game, counts[:, HOURS], len(hours)), 1e-9)
        return (counts.T * share[game]) @ counts


def _rows(counts: np.ndarray, situations: list[np.ndarray]) -> np.ndarray:
    """(R, 4 + n) the counts, and then the hours times each situation. So are all sums of rows."""
    rows = np.empty((len(counts), len(COUNTS) + len(situations)))
    for start in range(0, len(rows), _BLOCK):
        block = slice(start, start + _BLOCK)
        rows[block, : len(COUNTS)] = counts[block]
        for column, value in enumerate(situations, len(COUNTS)):
            rows[block, column] = counts[block, HOURS] * value[block]
    return rows


def _weighted_sums(rows: np.ndarray, weights: list[np.ndarray], game: np.ndarray, n_games: int) -> np.ndarray:
    """(G, n, m) each game's sum of its `rows` (R, m), under each of n `weights` (R,)."""
    sums = []
    for weight in weights:
        used = np.flatnonzero(weight)
        in_game = sparse.coo_array((weight[used].astype(float), (game[used], used)), (n_games, len(rows)))
        sums.append(in_game @ rows)
    return np.stack(sums, axis=1)


def _counts_and_situations(sums: np.ndarray) -> list[np.ndarray]:
    """(m, 4 + n) -> (m, 4) and (m, n)."""
    return np.hsplit(sums, [len(COUNTS)])


def _grouping(group: np.ndarray, n_groups: int) -> sparse.csc_array:
    """(n_groups, n) 1 in the row of each of n things' `group`."""
    return sparse.csc_array((np.ones(len(group)), group, np.arange(len(group) + 1)), (n_groups, len(group)))
