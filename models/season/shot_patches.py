"""Where attempts come from. The rink is cut into square patches, as the shooting team sees it."""

import numpy as np

PATCH_FEET = 5
PATCH_X = np.arange(-97.5, 100, PATCH_FEET)  # (X,) their centres; the net is at 89
PATCH_Y = np.arange(-40.0, 41, PATCH_FEET)  # (Y,) the shooter's left is positive
UNPLACED = len(PATCH_X) * len(PATCH_Y)  # the patch of an attempt without a recorded place

_SMOOTHING_FEET = 7.5
# Teams' true rates from one place differ by about a fifth, and a count of n by 1/√n: alike at n = 25.
_HALF_TRUSTED_COUNT = 25


def patch_of(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """(n,) from places in feet: an index into (X, Y) flattened, or else UNPLACED."""
    along = np.digitize(x, PATCH_X[1:] - PATCH_FEET / 2)
    across = np.digitize(y, PATCH_Y[1:] - PATCH_FEET / 2)
    return np.where(np.isnan(x + y), UNPLACED, along * len(PATCH_Y) + across)


def _kernel(places: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """(places, centres) Gaussian weights. Each row adds up to 1, so the boards cast no shadow."""
    weights = np.exp(-0.5 * (np.subtract.outer(places, centres) / _SMOOTHING_FEET) ** 2)
    return weights / weights.sum(axis=1, keepdims=True)


def smooth_excess(counts: np.ndarray, expected: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """(len(x), len(y)) how far `counts` (X, Y) exceed `expected`, as a share of the busiest place's.

    With c and e the two smoothed, it is (c - e) / max(e) × n / (n + 25). Here n is the count to expect
    within the kernel's reach, so that the last factor, a gamma prior's shrinkage, fades what rests on little.
    """
    along = _kernel(x, PATCH_X)
    across = _kernel(y, PATCH_Y).T
    usual = along @ expected @ across
    excess = along @ counts @ across - usual
    within_reach = usual * 4 * np.pi * (_SMOOTHING_FEET / PATCH_FEET) ** 2
    return excess / usual.max() * within_reach / (within_reach + _HALF_TRUSTED_COUNT)
