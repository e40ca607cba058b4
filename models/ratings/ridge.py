"""Ridge regression of rates, read as a Gaussian posterior.

A row's total is y ~ N(hours · x·β, hours · noise), so the penalty on a coefficient is noise / its
prior variance. There are K coefficients.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy import linalg

_STEP = np.log(1.5)  # between the spreads that are tried
_MAX_STEPS = 6
_DOUBT = np.log(1.25)  # the standard deviation of a season's log spread around the expected one


class Prior(NamedTuple):
    """Independent normals. Arrays of shape (K,)."""

    mean: np.ndarray
    variance: np.ndarray


class Posterior:
    """β given the normal equations (divided by the noise), and a prior with the mean μ.

    With D the prior variances, Σ = (Gram + D⁻¹)⁻¹ and the mean is μ + Σ·(moment - Gram·μ).
    """

    def __init__(self, gram: np.ndarray, moment: np.ndarray, prior: Prior) -> None:
        precision = gram.copy()
        precision.flat[:: len(gram) + 1] += 1 / prior.variance
        # NumPy's lets other threads run, and SciPy's does not. The transpose is in LAPACK's own order.
        self._factor = np.linalg.cholesky(precision.T, upper=True).T
        surprise = moment - gram @ prior.mean
        shift = self.solve(surprise)
        self.mean = prior.mean + shift
        log_determinant = 2 * np.log(self._factor.diagonal()).sum() + np.log(prior.variance).sum()
        # Up to a constant that does not depend on the variances.
        self.log_evidence = float(surprise @ shift - log_determinant) / 2

    def solve(self, vectors: np.ndarray) -> np.ndarray:
        """Σ·vectors, for (K, ...)."""
        return linalg.cho_solve((self._factor, True), vectors, check_finite=False)

    def root(self) -> np.ndarray:
        """(K, K) a B with Σ = B·Bᵀ. A·β has the root A·B, and `variances` of that need no more of Σ."""
        return linalg.lapack.dtrtri(self._factor, lower=True)[0].T

    def covariance(self) -> np.ndarray:
        root = self.root()
        return root @ root.T


def variances(root: np.ndarray) -> np.ndarray:
    """(n,) the diagonal of B·Bᵀ, for a `root` B of shape (n, K)."""
    return np.vecdot(root, root)


def log_evidence_of(gram: np.ndarray, moment: np.ndarray) -> Callable[[Prior], float]:
    """`Posterior.log_evidence` for any prior. Coefficients without data add nothing, and are left out."""
    seen = np.flatnonzero(gram.diagonal())
    seen_gram = gram[seen].take(seen, axis=1)
    return lambda prior: (
        Posterior(seen_gram, moment[seen], Prior(prior.mean[seen], prior.variance[seen])).log_evidence
    )


def likeliest_spread(log_evidence: Callable[[float], float], expected: float) -> float:
    """The spread of talent that best explains the games. Where they say little, it stays near `expected`."""

    @cache
    def score(step: int) -> float:
        return log_evidence(expected * np.exp(step * _STEP)) - (step * _STEP / _DOUBT) ** 2 / 2

    best = 0
    while (better := max(best, best - 1, best + 1, key=score)) != best:
        best = better
        if abs(best) == _MAX_STEPS:
            return float(expected * np.exp(best * _STEP))
    below, peak, above = (score(best + step) for step in (-1, 0, 1))
    vertex = (above - below) / (2 * max(2 * peak - below - above, 1e-12))
    return float(expected * np.exp((best + vertex) * _STEP))
