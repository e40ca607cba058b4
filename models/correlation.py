"""Correlations and their 95% intervals."""

from typing import NamedTuple

import numpy as np
import pandas as pd

METHODS = ("pearson", "spearman")
_Z = 1.959964
_RESAMPLES = 1000
_FEWEST_CLUSTERS = 4


class Correlation(NamedTuple):
    r: float  # NaN with under three points, or if either side is constant
    low: float
    high: float
    n: int


def correlate(x: np.ndarray, y: np.ndarray, method: str = "pearson") -> Correlation:
    """Over the points where both are known, with Fisher's interval (Bonett and Wright's for Spearman)."""
    known = np.isfinite(x) & np.isfinite(y)
    x, y, n = x[known], y[known], int(known.sum())
    if n < 3 or np.ptp(x) == 0 or np.ptp(y) == 0:
        return Correlation(np.nan, np.nan, np.nan, n)
    if method == "spearman":
        x, y = pd.Series(x).rank().to_numpy(), pd.Series(y).rank().to_numpy()
    x, y = x - x.mean(), y - y.mean()
    r = float(np.clip(x @ y / np.sqrt((x @ x) * (y @ y)), -1, 1))
    if n == 3:
        return Correlation(r, np.nan, np.nan, n)
    reach = np.tanh(_Z * np.sqrt((1 + r * r / 2 * (method == "spearman")) / (n - 3)))
    return Correlation(r, float((r - reach) / (1 - r * reach)), float((r + reach) / (1 + r * reach)), n)


def resampled_correlations(x: np.ndarray, y: np.ndarray, cluster: np.ndarray) -> np.ndarray:
    """Pearson's r in bootstrap samples of whole clusters; empty if they are too few.

    The draws depend on the clusters alone, so two calls are paired and can be subtracted.
    """
    names, member = np.unique(cluster, return_inverse=True)
    if len(names) < _FEWEST_CLUSTERS:
        return np.zeros(0)
    known = np.isfinite(x) & np.isfinite(y)
    x, y, member = x[known], y[known], member[known]
    terms = np.ones(len(x)), x, y, x * x, y * y, x * y
    sums = np.column_stack([np.bincount(member, term, len(names)) for term in terms])
    draws = np.random.default_rng(0).multinomial(len(names), np.full(len(names), 1 / len(names)), _RESAMPLES)
    n, sx, sy, sxx, syy, sxy = (draws @ sums).T
    with np.errstate(divide="ignore", invalid="ignore"):
        return (n * sxy - sx * sy) / np.sqrt((n * sxx - sx * sx) * (n * syy - sy * sy))


def middle_95(samples: np.ndarray) -> tuple[float, float]:
    samples = samples[np.isfinite(samples)]
    low, high = np.quantile(samples, [0.025, 0.975]) if len(samples) else (np.nan, np.nan)
    return float(low), float(high)


def straight_line(x: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    """Slope and intercept of the least-squares line through the known points; NaN if x is constant."""
    known = np.isfinite(x) & np.isfinite(y)
    x, y = x[known], y[known]
    if len(x) < 2 or np.ptp(x) == 0:
        return np.nan, np.nan
    centred = x - x.mean()
    slope = float(centred @ y / (centred @ centred))
    return slope, float(y.mean() - slope * x.mean())
