"""Correlations and their 95% intervals."""

from typing import NamedTuple

import numpy as np
import pandas as pd

_Z = 1.959964  # the normal distribution's 97.5th percentile
_RESAMPLES = 1000
_FEWEST_CLUSTERS = 4


class Interval(NamedTuple):
    low: float
    high: float


class FittedLine(NamedTuple):
    slope: float
    intercept: float


def correlate_columns(x: np.ndarray, y: np.ndarray, method: str = "pearson") -> pd.DataFrame:
    """r, r_low, r_high and n for each column of x and y, which broadcast to (N, K).

    Each uses the rows where both are known. r is NaN under three of them, or if either side is constant.
    The interval is Fisher's, with Bonett and Wright's variance for Spearman.
    """
    known = np.isfinite(x) & np.isfinite(y)
    n = known.sum(axis=0)

    def centred(values: np.ndarray) -> np.ndarray:
        values = np.where(known, values, np.nan)
        if method == "spearman":
            values = pd.DataFrame(values).rank().to_numpy()
        # From the least value first, so that a constant comes out as exactly 0.
        values = values - np.fmin.reduce(values, axis=0, initial=np.inf)
        return np.nan_to_num(values - np.nansum(values, axis=0) / n)

    with np.errstate(divide="ignore", invalid="ignore"):
        x = centred(x)
        y = centred(y)
        r = np.clip((x * y).sum(axis=0) / np.sqrt((x * x).sum(axis=0) * (y * y).sum(axis=0)), -1, 1)
        r = np.where(n >= 3, r, np.nan)
        # tanh(artanh r ± z·√v), with v = 1 / (n - 3), times 1 + r²/2 for Spearman.
        inflation = 1 + r * r / 2 if method == "spearman" else 1
        variance = inflation / np.where(n > 3, n - 3, np.nan)
        margin = _Z * np.sqrt(variance)
        low = np.tanh(np.arctanh(r) - margin)
        high = np.tanh(np.arctanh(r) + margin)
    return pd.DataFrame({"r": r, "r_low": low, "r_high": high, "n": n})


def pearson(x: np.ndarray, y: np.ndarray) -> float:
    return float(correlate_columns(x[:, None], y[:, None])["r"].iloc[0])


def resampled_correlations(x: np.ndarray, y: np.ndarray, cluster: np.ndarray) -> np.ndarray:
    """Pearson's r in bootstrap samples of whole clusters; empty if they are too few.

    The draws depend on the clusters alone, so two calls are paired and can be subtracted.
    """
    names, member = np.unique(cluster, return_inverse=True)
    if len(names) < _FEWEST_CLUSTERS:
        return np.zeros(0)
    known = np.isfinite(x) & np.isfinite(y)
    x = x[known]
    y = y[known]
    member = member[known]
    terms = np.ones(len(x)), x, y, x * x, y * y, x * y
    sums = np.column_stack([np.bincount(member, term, len(names)) for term in terms])
    equal_chances = np.full(len(names), 1 / len(names))
    draws = np.random.default_rng(0).multinomial(len(names), equal_chances, _RESAMPLES)  # of each cluster
    n, sx, sy, sxx, syy, sxy = (draws @ sums).T
    with np.errstate(divide="ignore", invalid="ignore"):
        return (n * sxy - sx * sy) / np.sqrt((n * sxx - sx * sx) * (n * syy - sy * sy))


def middle_95(samples: np.ndarray) -> Interval:
    """The 2.5th and 97.5th percentiles of the finite samples; NaN without any."""
    samples = samples[np.isfinite(samples)]
    if not len(samples):
        return Interval(np.nan, np.nan)
    low, high = np.quantile(samples, [0.025, 0.975])
    return Interval(float(low), float(high))


def straight_line(x: np.ndarray, y: np.ndarray) -> FittedLine:
    """The least-squares line through the known points; NaN if x is constant."""
    known = np.isfinite(x) & np.isfinite(y)
    x = x[known]
    y = y[known]
    if len(x) < 2 or np.ptp(x) == 0:
        return FittedLine(np.nan, np.nan)
    slope, intercept = np.polyfit(x, y, deg=1)
    return FittedLine(float(slope), float(intercept))
