"""A table as plain arrays, for the queries that a keystroke waits for.

Each operation on a frame costs about as much as the arithmetic on a whole column, and a table has a hundred.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

Columns = dict[str, Any]  # arrays of one length: numpy's, or pandas' for text and whole numbers


def array_of(column: pd.Series) -> Any:
    return column.to_numpy() if isinstance(column.dtype, np.dtype) else column.array


def columns_of(frame: pd.DataFrame) -> Columns:
    return {str(name): array_of(column) for name, column in frame.items()}


def pick(columns: Columns, names: Iterable[str]) -> Columns:
    return {name: columns[name] for name in names}


def take(columns: Columns, rows: np.ndarray) -> Columns:
    """The rows at these positions."""
    chosen = rows if len(rows) else slice(0)  # pandas cannot join on Arrow text from which no row was taken
    return {name: values[chosen] for name, values in columns.items()}


def repeated(text: str, n_rows: int) -> Any:
    return pd.array([text], dtype="str").take(np.zeros(n_rows, int))


def row_with(frame: pd.DataFrame, column: str, value: str) -> pd.Series | None:
    """The first row with this value. To filter a wide frame first would take ten times as long."""
    rows = np.flatnonzero(frame[column] == value)
    return frame.iloc[rows[0]] if len(rows) else None
