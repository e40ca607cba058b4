"""Ridge regression of rates, read as a Gaussian posterior, with its penalty validated on games.

A row's total is y ~ N(hours · x·β, hours · noise), so the penalty on a coefficient is noise / its
prior variance. K coefficients, N rows, F folds.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy import linalg, sparse

_STEP = np.log(1.5)  # between the spreads that are tried
_MAX_STEPS = 6
_DOUBT = np.log(1.5)  # the standard deviation of a league's log spread around the usual one


class Prior(NamedTuple):
    """Independent normals. Arrays of shape (K,)."""

    mean: np.ndarray
    sd: np.ndarray
    scaled: np.ndarray  # whether `sd` is a multiple of the spread that validation chooses

    def variance(self, spread: float) -> np.ndarray:
        return (self.sd * np.where(self.scaled, spread, 1)) ** 2


class Evidence(NamedTuple):
    """The normal equations of each fold, divided by the noise."""

    grams: np.ndarray  # (F, K, K) Xᵀ·diag(hours)·X
    moments: np.ndarray  # (F, K) Xᵀ·y

    def pooled(self) -> "Evidence":
        return Evidence(self.grams.sum(axis=0, keepdims=True), self.moments.sum(axis=0, keepdims=True))


class Design(NamedTuple):
    """X = terms · expansion. Rows name two units rather than ten skaters, which makes XᵀX far cheaper."""

    terms: sparse.csr_array  # (N, T)
    expansion: sparse.csr_array  # (T, K)

    def predict(self, coefficients: np.ndarray) -> np.ndarray:
        return self.terms @ (self.expansion @ coefficients)

    def moment(self, totals: np.ndarray) -> np.ndarray:
        return self.expansion.T @ (self.terms.T @ totals)


def gather(design: Design, hours: np.ndarray, totals: np.ndarray, noise: float, fold: np.ndarray) -> Evidence:
    """Three (N,) -> the evidence of each value of `fold`."""
    grams = []
    moments = []
    contraction = design.expansion.T.tocsr()
    for number in np.unique(fold):
        rows = np.flatnonzero(fold == number)
        part = design.terms[rows]
        transposed = part.T.tocsr()
        part.data *= np.repeat(hours[rows] / noise, np.diff(part.indptr))
        grams.append((contraction @ ((transposed @ part) @ design.expansion)).toarray())
        moments.append(contraction @ (transposed @ totals[rows]) / noise)
    return Evidence(np.array(grams), np.array(moments))


def _factor(gram: np.ndarray, variance: np.ndarray) -> tuple[np.ndarray, bool]:
    precision = gram.copy()
    precision.flat[:: len(gram) + 1] += 1 / variance
    # The transpose of a symmetric matrix is itself, in the order that LAPACK works on without a copy.
    return linalg.cho_factor(precision.T, lower=True, overwrite_a=True, check_finite=False)


def posterior(evidence: Evidence, prior: Prior, spread: float) -> tuple[np.ndarray, np.ndarray]:
    """Mean (K,) and covariance (K, K): Σ = (Gram + D⁻¹)⁻¹ and Σ·(moment + D⁻¹·μ)."""
    variance = prior.variance(spread)
    lower = np.tril(linalg.lapack.dpotri(_factor(evidence.grams.sum(axis=0), variance)[0], lower=True)[0])
    covariance = lower + np.tril(lower, -1).T
    return covariance @ (evidence.moments.sum(axis=0) + prior.mean / variance), covariance


def validated_spread(evidence: Evidence, prior: Prior, usual: float) -> float:
    """The prior spread that best predicts held-out folds. Where they say little, it stays near `usual`."""
    if len(evidence.grams) < 2:
        return usual
    all_grams = evidence.grams.sum(axis=0)
    all_moments = evidence.moments.sum(axis=0)

    @cache
    def score(step: int) -> float:
        variance = prior.variance(usual * np.exp(step * _STEP))
        log_likelihood = 0.0
        for gram, moment in zip(*evidence, strict=True):
            target = all_moments - moment + prior.mean / variance
            fitted = linalg.cho_solve(_factor(all_grams - gram, variance), target, check_finite=False)
            log_likelihood += fitted @ moment - fitted @ gram @ fitted / 2
        # Halved, as every two folds meet twice: each is used once to predict the other.
        return log_likelihood / 2 - (step * _STEP / _DOUBT) ** 2 / 2

    best = 0
    while (better := max(best, best - 1, best + 1, key=score)) != best:
        best = better
        if abs(best) == _MAX_STEPS:
            return float(usual * np.exp(best * _STEP))
    below = score(best - 1)
    peak = score(best)
    above = score(best + 1)
    vertex = (above - below) / (2 * max(2 * peak - below - above, 1e-12))
    return float(usual * np.exp((best + vertex) * _STEP))
