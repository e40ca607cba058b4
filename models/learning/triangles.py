"""A symmetric matrix as its lower triangle, which takes half the room."""

from math import isqrt

import numpy as np


def lower_triangle(matrix: np.ndarray) -> np.ndarray:
    """(n, n) -> (n(n + 1)/2,) row by row."""
    return matrix[np.tri(len(matrix), dtype=bool)]


def symmetric_matrix(triangle: np.ndarray) -> np.ndarray:
    """(n(n + 1)/2,) -> (n, n) the matrix that has this `lower_triangle`."""
    size = isqrt(2 * len(triangle))
    lower = np.zeros((size, size))
    lower[np.tri(size, dtype=bool)] = triangle
    return lower + np.tril(lower, -1).T
