"""The best split of skaters into lines, as a set-packing problem that is solved exactly."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy import sparse

from models.ratings.result import Z90, Ratings

_COST_SCALE = 1e4  # the solver stops within an absolute 1e-6 of the best, which must be far below any gain


class Deployment(NamedTuple):
    """Forward lines, or defence pairs, and how much each plays."""

    lines: np.ndarray  # (slots, size) players
    shares: np.ndarray  # (slots,) of the team's time


Contest = tuple[Sequence[Deployment], Sequence[Deployment]]


class Estimate(NamedTuple):
    """Goals per 60 at 5v5."""

    mean: float
    sd: float

    @property
    def low(self) -> float:
        return self.mean - Z90 * self.sd

    @property
    def high(self) -> float:
        return self.mean + Z90 * self.sd

    @property
    def is_sure_gain(self) -> bool:
        """Whether it is above its own doubt."""
        return self.low > 0


def ranks_of(shares: np.ndarray) -> np.ndarray:
    """(slots,) 0 for the line that plays most, 1 for the next, and so on."""
    return np.argsort(np.argsort(-shares, kind="stable"))


def promoted_whole(former: np.ndarray, rank: np.ndarray) -> np.ndarray:
    """(...) whether skaters of the `former` (..., size) ranks are a line that is merely moved up to `rank`.

    Spares have the former rank -1.
    """
    return (former == former[..., :1]).all(axis=-1) & (former[..., 0] > rank)


def all_lines(players: Sequence[int], size: int) -> np.ndarray:
    """(n, size) every set of `size` players."""
    return np.array(list(combinations(players, size)), int).reshape(-1, size)


def respects_pins(lines: np.ndarray, pins: Sequence[Sequence[int]]) -> np.ndarray:
    """(n,) whether a line has all or none of each pinned group."""
    allowed = np.ones(len(lines), bool)
    for pin in pins:
        allowed &= np.isin(np.isin(lines, pin).sum(axis=1), [0, len(pin)])
    return allowed


def best_lines(
    lines: np.ndarray,
    values: np.ndarray,
    shares: Sequence[float] | np.ndarray,
    required: Sequence[int] = (),
    faults: np.ndarray | None = None,
    barred: np.ndarray | None = None,
) -> np.ndarray | None:
    """The row of `lines` (n, size) for each slot, maximising Σ share · value; None if there is no way.

    Nobody plays twice, and the `required` players all play. The fewest `faults` come before any value;
    they are (n,), or (slots, n). No line takes a slot from which it is `barred` (slots, n).
    """
    from scipy.optimize import Bounds, LinearConstraint, milp

    players, member = np.unique(lines, return_inverse=True)
    if len(players) < len(shares) * lines.shape[1] or not np.isin(required, players).all():
        return None
    n = len(lines)
    slots = len(shares)
    cost = -np.outer(shares, values)
    if faults is not None:
        cost += faults * (1 + sum(shares) * np.ptp(values))
    line = np.repeat(np.arange(n), lines.shape[1])
    plays = sparse.csr_array((np.ones(lines.size), (member.ravel(), line)), (len(players), n))
    constraints = [
        LinearConstraint(sparse.hstack([plays] * slots), np.isin(players, required).astype(float), 1),
        LinearConstraint(sparse.kron(sparse.eye_array(slots), np.ones((1, n))), 1, 1),
    ]
    # Presolve takes longer than the search does: the relaxation is nearly always whole already.
    result = milp(
        _COST_SCALE * cost.ravel(),
        constraints=constraints,
        integrality=1,
        bounds=Bounds(0, 1 if barred is None else 1.0 - barred.ravel()),
        options={"mip_rel_gap": 0, "presolve": False},
    )
    return result.x.reshape(slots, n).argmax(axis=1) if result.success else None


def off_side(sides: np.ndarray) -> np.ndarray:
    """(n,) how many in each line (n, size) of L, R or other must play on their wrong side."""
    left = (sides == "L").sum(axis=1)
    right = (sides == "R").sum(axis=1)
    return np.maximum(left - 1, 0) + np.maximum(right - 1, 0)


def line_values(ratings: Ratings, lines: np.ndarray) -> np.ndarray:
    """(n,) the ratings and the chemistry of each line (n, size), in goals per 60."""
    chemistry, _ = ratings.chemistry_within(lines)
    return np.nan_to_num(ratings.net)[lines].sum(axis=1) + chemistry


def advantage(ratings: Ratings, first: Sequence[Deployment], second: Sequence[Deployment]) -> Estimate:
    """Σ share · value of the `first` lines, minus that of the `second`."""
    [estimate] = advantages(ratings, [(first, second)])
    return estimate


def advantages(ratings: Ratings, contests: Sequence[Contest]) -> list[Estimate]:
    """The `advantage` in each of many contests among the same few players.

    Only differences in a player's or a pair's share of the ice count, so what both have in common cancels.
    """
    everyone = [one.lines.ravel() for first, second in contests for one in (*first, *second)]
    players = np.unique(np.concatenate(everyone))
    differences = np.array(
        [_shares_of_ice(players, first) - _shares_of_ice(players, second) for first, second in contests]
    )
    one, other = np.triu_indices(len(players), 1)
    of_players = differences.diagonal(axis1=1, axis2=2)  # (contests, players)
    of_pairs = differences[:, one, other]  # (contests, pairs)
    chemistry, chemistry_variance = ratings.chemistry_of(players[one], players[other])
    mean = of_players @ np.nan_to_num(ratings.net[players]) + of_pairs @ chemistry
    variance = ((of_players @ ratings.covariance[np.ix_(players, players)]) * of_players).sum(axis=1)
    variance += of_pairs**2 @ chemistry_variance
    return list(map(Estimate, mean.tolist(), np.sqrt(np.maximum(variance, 0)).tolist()))


def _shares_of_ice(players: np.ndarray, deployments: Sequence[Deployment]) -> np.ndarray:
    """(n, n) for sorted `players` (n,): each one's share on the diagonal, and each pair's beside it."""
    shares = np.zeros((len(players), len(players)))
    for deployment in deployments:
        for line, share in zip(np.searchsorted(players, deployment.lines), deployment.shares, strict=True):
            shares[line[:, None], line] += share
    return shares
