"""Data frames to and from the columns of `store.db.codec`."""

from typing import Any

import numpy as np
import pandas as pd

from store.columns import TEXT, DeclaredColumn
from store.db import codec
from store.db.codec import Columns, PackedColumn


def frame_to_blob(frame: pd.DataFrame) -> bytes:
    """The columns, without the index: numbers, flags, categories and text."""
    return codec.encode_table({str(name): _column(series) for name, series in frame.items()})


def blob_to_frame(blob: bytes) -> pd.DataFrame:
    """Raises ValueError if the blob is damaged."""
    try:
        arrays = {name: _array(column) for name, column in codec.decode_table(blob).items()}
    except TypeError as error:  # a dtype that does not exist
        raise ValueError(str(error)) from error
    return pd.DataFrame(arrays, copy=False)


def join_games(games: list[Columns], declarations: list[DeclaredColumn]) -> pd.DataFrame:
    """The events or stints of game after game, with `game` as a position in `games`."""
    row_counts = [codec.row_count(game) for game in games]
    arrays: dict[str, Any] = {"game": np.repeat(np.arange(len(games), dtype="i4"), row_counts)}
    for declared in declarations:
        parts = [game[declared.name] for game in games]
        if declared.type_code == TEXT:
            arrays[declared.name] = _joined_categories(parts)
        else:
            data = b"".join(part.data for part in parts)
            arrays[declared.name] = np.frombuffer(data, codec.dtype_of(declared))
    return pd.DataFrame(arrays, copy=False)


def plain_values(series: pd.Series) -> list[Any]:
    """Python's own types, with None where unknown. SQLite would store NumPy's as blobs."""
    return series.astype(object).where(series.notna(), None).tolist()


def _column(series: pd.Series) -> PackedColumn:
    if isinstance(series.dtype, pd.CategoricalDtype):
        codes = series.cat.codes.to_numpy()
        return PackedColumn(codes.dtype.str, codes.tobytes(), categories=series.cat.categories.tolist())
    if isinstance(series.dtype, np.dtype) and series.dtype != object:
        return PackedColumn(series.dtype.str, series.to_numpy().tobytes())
    return PackedColumn(str(series.dtype), values=plain_values(series))


def _array(column: PackedColumn) -> Any:
    if column.values is not None:
        return pd.Series(column.values, dtype=column.dtype).array
    numbers = np.frombuffer(column.data, column.dtype)
    return numbers if column.categories is None else _categorical(numbers, column.categories)


def _joined_categories(parts: list[PackedColumn]) -> pd.Categorical:
    categories = sorted({word for part in parts for word in part.categories or ()})
    joined_code = {word: code for code, word in enumerate(categories)}
    codes = [np.zeros(0, "i4")]
    for part in parts:
        recoded = np.array([joined_code[word] for word in part.categories or ()], "i4")
        codes.append(recoded[np.frombuffer(part.data, part.dtype)])
    return _categorical(np.concatenate(codes), categories)


def _categorical(codes: np.ndarray, categories: list[str]) -> pd.Categorical:
    return pd.Categorical.from_codes(codes, pd.Index(categories, dtype="str"))
