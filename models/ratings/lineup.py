"""The best split of skaters into lines, as a set-packing problem that is solved exactly."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from scipy import sparse

from models.ratings.result import Ratings
from models.season.on_ice import OnIce

_COST_SCALE = 1e4  # the solver stops within an absolute 1e-6 of the best, which must be far below any gain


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
    shares: Sequence[float],
    required: Sequence[int] = (),
    faults: np.ndarray | None = None,
) -> np.ndarray | None:
    """The row of `lines` (n, size) for each slot, maximising Σ share · value; None if there is no way.

    Nobody plays twice, and the `required` players all play. The fewest `faults` (n,) come before any value.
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
        bounds=Bounds(0, 1),
        options={"mip_rel_gap": 0, "presolve": False},
    )
    return result.x.reshape(slots, n).argmax(axis=1) if result.success else None


def off_side(sides: np.ndarray) -> np.ndarray:
    """(n,) how many in each line (n, size) of L, R or other must play on their wrong side."""
    return sum(np.maximum((sides == side).sum(axis=1) - 1, 0) for side in "LR")  # type: ignore[return-value]


def left_to_right(line: np.ndarray, sides: np.ndarray, claim: np.ndarray) -> list[int]:
    """A line by `sides` (P,) of L, R or other. Of three, the highest `claim` (P,) is in the middle."""
    middle = [line[claim[line].argmax()]] if len(line) == 3 else []
    left, right = sorted(set(line) - set(middle), key=lambda row: ({"L": 0, "R": 2}.get(sides[row], 1), row))
    return [left, *middle, right]


def seconds_together(on_ice: OnIce, lines: np.ndarray, unit_seconds: np.ndarray) -> np.ndarray:
    """(n,) the sum of `unit_seconds` (U,) over the units that hold each whole line (n, size)."""
    players, member = np.unique(lines, return_inverse=True)
    in_units = on_ice.players.tocsr()[players]
    units = np.intersect1d(in_units.indices, np.flatnonzero(unit_seconds))
    present = in_units[:, units].toarray().astype(bool)
    return present[member.reshape(lines.shape)].all(axis=1) @ unit_seconds[units]


def lineup_gain(
    ratings: Ratings, new: Sequence[np.ndarray], old: Sequence[np.ndarray], shares: Sequence[Sequence[float]]
) -> tuple[float, float]:
    """Mean and standard deviation of new - old, each a list of (slots, size) lines, in goals per 60.

    Only changes in a player's or a pair's share of the ice count, so what both have in common cancels.
    """
    change = np.zeros(ratings.covariance.shape)  # players on the diagonal, pairs above it
    for sign, lineup in ((1, new), (-1, old)):
        for lines, line_shares in zip(lineup, shares, strict=True):
            for line, share in zip(lines, line_shares, strict=True):
                change[np.ix_(line, line)] += sign * share
    players = change.diagonal()
    (first, second) = np.nonzero(np.triu(change, 1))
    pairs = change[first, second]
    (chemistry, chemistry_variance) = ratings.chemistry_of(first, second)
    variance = players @ ratings.covariance @ players + pairs**2 @ chemistry_variance
    return float(players @ np.nan_to_num(ratings.net) + pairs @ chemistry), float(np.sqrt(max(variance, 0)))
