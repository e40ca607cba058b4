"""Logistic regression with a Gaussian prior, and Laplace's Gaussian approximation of its posterior."""

from typing import NamedTuple

import numpy as np
from scipy import linalg, sparse
from scipy.optimize import minimize
from scipy.special import expit

_TOLERANCE = 0.02  # on the gradient, in posterior standard deviations
_SAMPLED_ROWS = 8000
_BLOCK = 8192  # rows, few enough for the processor's cache


class Gaussian(NamedTuple):
    mean: np.ndarray  # (F,)
    precision: np.ndarray  # (F, F)


def information(matrix: sparse.csr_array, weights: np.ndarray) -> np.ndarray:
    """(F, F) Xᵀ·diag(p(1 - p))·X for the (N, F) matrix X, where p = expit(X·weights)."""
    chance = expit(matrix @ weights)
    weighted = sparse.diags_array(chance * (1 - chance)) @ matrix
    total = np.zeros((len(weights), len(weights)))
    for start in range(0, len(chance), _BLOCK):
        rows = slice(start, start + _BLOCK)
        total += (matrix[rows].T @ weighted[rows]).toarray()
    return total


def rough_information(matrix: sparse.csr_array, weights: np.ndarray) -> np.ndarray:
    """`information`, estimated from a few thousand evenly spaced rows."""
    step = matrix.shape[0] // _SAMPLED_ROWS + 1
    return step * information(matrix[::step], weights)


def most_likely_weights(
    matrix: sparse.csr_array, outcome: np.ndarray, prior: Gaussian, scale: np.ndarray
) -> np.ndarray:
    """(F,) the w that minimises Σ [log(1 + exp(x·w)) - y·x·w] + ½ (w - m)ᵀ P (w - m).

    `scale` (F, F) is roughly the information in the rows. It only shapes the space that L-BFGS searches,
    which then needs a handful of steps, each far cheaper than one of Newton's method.
    """
    root = linalg.cholesky(prior.precision + scale)

    def loss_and_gradient(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        change = linalg.solve_triangular(root, scaled)
        logit = matrix @ (prior.mean + change)
        pull = prior.precision @ change
        softplus = np.maximum(logit, 0) + np.log1p(np.exp(-np.abs(logit)))
        loss = softplus.sum() - logit @ outcome + change @ pull / 2
        gradient = (expit(logit) - outcome) @ matrix + pull
        return loss, linalg.solve_triangular(root, gradient, trans="T")

    start = np.zeros(len(prior.mean))
    best = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", options={"gtol": _TOLERANCE})
    return prior.mean + linalg.solve_triangular(root, best.x)
