"""Who makes the playoffs, and who meets whom. `merit` (N, T) ranks the teams of N seasons, best highest."""

from dataclasses import dataclass

import numpy as np

_AHEAD = 1 << 60  # more than any merit
BYE = -1  # in a bracket's slot


@dataclass(frozen=True, eq=False)
class Places:
    """Each pool has `count` places, of which each of its divisions is sure of `per_division`."""

    pool: np.ndarray  # (T,) numbered from 0
    division: np.ndarray  # (T,)
    count: int
    per_division: int = 0
    fixed_bracket: bool = False

    def has_one(self, merit: np.ndarray, team: int) -> np.ndarray:
        """(N,) whether the team is among its division's first, or too few of the rest are above it."""
        rivals = self.pool == self.pool[team]
        divisions = np.unique(self.division[rivals])
        is_above = merit[:, rivals] > merit[:, [team]]
        above = is_above.astype("f4") @ (self.division[rivals, None] == divisions).astype("f4")
        is_sure = above[:, divisions.searchsorted(self.division[team])] < self.per_division
        wild_cards = self.count - self.per_division * len(divisions)
        return is_sure | (np.maximum(above - self.per_division, 0).sum(axis=1) < wild_cards)

    def taken(self, merit: np.ndarray) -> np.ndarray:
        """(N, T)."""
        return np.column_stack([self.has_one(merit, team) for team in range(len(self.pool))])

    def in_division(self, merit: np.ndarray) -> np.ndarray:
        """(N, T) each team's place there, from 0."""
        places = np.zeros(merit.shape, int)
        for division in np.unique(self.division):
            members = self.division == division
            places[:, members] = (-merit[:, members]).argsort(axis=1).argsort(axis=1)
        return places

    def precedence(self, merit: np.ndarray) -> np.ndarray:
        """(N, T) for seeds and home ice within a pool. Division winners lead, and wild cards come last."""
        leading = self.per_division if self.fixed_bracket else min(self.per_division, 1)
        return merit + _AHEAD * (self.in_division(merit) < leading)

    def bracket(self, merit: np.ndarray, taken: np.ndarray) -> np.ndarray:
        """(N, pools, slots) the teams that are `taken` (N, T). In a fixed bracket, neighbours meet."""
        precedence = np.where(taken, self.precedence(merit), -1)
        pools = []
        for pool in np.unique(self.pool):
            members = np.flatnonzero(self.pool == pool)
            seeds = members[(-precedence[:, members]).argsort(axis=1)[:, : self.count]]
            pools.append(self._wild_card_order(seeds) if self.fixed_bracket else with_byes(seeds, self.count))
        return np.stack(pools, axis=1)

    def _wild_card_order(self, seeds: np.ndarray) -> np.ndarray:
        """The best team meets the second wild card. Second meets third in each division."""
        leaders = seeds[:, :6]
        in_other = self.division[leaders] != self.division[leaders[:, :1]]
        by_division = np.take_along_axis(leaders, in_other.argsort(axis=1, kind="stable"), axis=1)
        return np.hstack([by_division, seeds[:, 6:]])[:, [0, 7, 1, 2, 3, 6, 4, 5]]


def with_byes(teams: np.ndarray, count: int) -> np.ndarray:
    """(N, n) filled to the power of two that holds `count`."""
    slots = 1 << (count - 1).bit_length()
    return np.pad(teams, [(0, 0), (0, slots - teams.shape[1])], constant_values=BYE)
