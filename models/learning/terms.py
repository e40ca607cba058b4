"""Terms of an additive model: named columns, of which each row touches only a few."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse

_BLOCK = 4096  # rows, few enough for the processor's cache


class FeatureBlock(NamedTuple):
    """C columns over N rows, with K entries in each row. Its weights start as Normal(mean, spread²)."""

    names: list[str]  # (C,)
    columns: np.ndarray  # (N, K) index into names
    values: np.ndarray  # (N, K)
    spread: float
    mean: float = 0.0


class Design(NamedTuple):
    """Terms side by side, as F columns."""

    names: pd.Index  # (F,)
    matrix: sparse.csr_array  # (N, F)
    mean: np.ndarray  # (F,) of each weight, before any data
    spread: np.ndarray  # (F,)


def line(name: str, values: ArrayLike, spread: float = 1.0, mean: float = 0.0) -> FeatureBlock:
    """One weight, times the (N,) values."""
    column = np.asarray(values, float)[:, None]
    return FeatureBlock([name], np.zeros(column.shape, "i4"), column, spread, mean)


def levels(name: str, labels: pd.Series, spread: float = 1.0) -> FeatureBlock:
    """A weight for each distinct one of the (N,) labels, and one for a missing label."""
    codes, distinct = pd.factorize(labels, sort=True)
    names = [f"{name}={label}" for label in ("", *distinct)]
    return FeatureBlock(names, codes[:, None] + 1, np.ones((len(codes), 1)), spread)


def curve(name: str, values: pd.Series, knots: Sequence[float], spread: float = 1.0) -> FeatureBlock:
    """A linear spline of the (N,) values: a weight at each knot, and level beyond the outer two."""
    position = np.interp(values, knots, np.arange(len(knots)))
    left = np.minimum(position.astype("i4"), len(knots) - 2)
    share = position - left
    names = [f"{name}={knot}" for knot in knots]
    return FeatureBlock(names, np.column_stack([left, left + 1]), np.column_stack([1 - share, share]), spread)


def product(first: FeatureBlock, second: FeatureBlock, spread: float) -> FeatureBlock:
    """The interaction: every column of one term times every column of the other."""
    names = [f"{one} & {other}" for one in first.names for other in second.names]
    shape = len(first.columns), first.columns.shape[1] * second.columns.shape[1]
    columns = first.columns[:, :, None].astype("i4") * len(second.names) + second.columns[:, None, :]
    values = first.values[:, :, None] * second.values[:, None, :]
    return FeatureBlock(names, columns.reshape(shape), values.reshape(shape), spread)


def _rows_of(terms: Sequence[FeatureBlock], offsets: np.ndarray, rows: slice) -> sparse.csr_array:
    """Some rows of the terms side by side. `offsets` has each term's first column, and then F."""
    columns = np.hstack(
        [term.columns[rows] + start for term, start in zip(terms, offsets, strict=False)], dtype="i4"
    )
    values = np.hstack([term.values[rows] for term in terms], dtype=float)
    row_starts = np.arange(len(columns) + 1, dtype="i4") * columns.shape[1]
    matrix = sparse.csr_array((values.ravel(), columns.ravel(), row_starts), (len(columns), offsets[-1]))
    matrix.eliminate_zeros()
    return matrix


def design_of(terms: Sequence[FeatureBlock]) -> Design:
    widths = [len(term.names) for term in terms]
    offsets = np.cumsum([0, *widths], dtype="i4")
    starts = range(0, max(len(terms[0].values), 1), _BLOCK)
    matrix = sparse.vstack(
        [_rows_of(terms, offsets, slice(start, start + _BLOCK)) for start in starts], "csr"
    )
    return Design(
        names=pd.Index([name for term in terms for name in term.names], dtype="str"),
        matrix=matrix,
        mean=np.repeat([term.mean for term in terms], widths),
        spread=np.repeat([term.spread for term in terms], widths),
    )
