"""Data frames as bytes that load in milliseconds. Nothing in them is executed, unlike a pickle."""

import zlib
from typing import Any

import msgspec
import numpy as np
import pandas as pd


def frame_to_blob(frame: pd.DataFrame) -> bytes:
    """The columns, without the index: numbers, flags, categories and text."""
    columns: dict[str, dict[str, Any]] = {}
    for name, column in frame.items():
        if isinstance(column.dtype, pd.CategoricalDtype):
            columns[name] = _numbers(column.cat.codes) | {"categories": column.cat.categories.tolist()}
        elif isinstance(column.dtype, np.dtype) and column.dtype != object:
            columns[name] = _numbers(column)
        else:
            columns[name] = {"dtype": str(column.dtype), "values": plain_values(column)}
    return msgspec.msgpack.encode(columns)


def plain_values(column: pd.Series) -> list[Any]:
    """Python's own types, with None where unknown. SQLite would store NumPy's as blobs."""
    return column.astype(object).where(column.notna(), None).tolist()


def _numbers(column: pd.Series) -> dict[str, Any]:
    values = column.to_numpy()
    # The checksum catches damage inside a blob, which SQLite cannot see.
    data = values.tobytes()
    return {"dtype": values.dtype.str, "data": data, "crc": zlib.crc32(data)}


def blob_to_frame(blob: bytes) -> pd.DataFrame:
    """Raises ValueError if the blob is damaged."""
    columns = {}
    try:
        for name, column in msgspec.msgpack.decode(blob).items():
            if "values" in column:
                columns[name] = pd.array(column["values"], dtype=column["dtype"])
                continue
            if zlib.crc32(column["data"]) != column["crc"]:
                raise ValueError(f"the checksum of {name} is wrong")
            values = np.frombuffer(column["data"], column["dtype"])
            if "categories" in column:
                values = pd.Categorical.from_codes(values, pd.Index(column["categories"], dtype="str"))
            columns[name] = values
    except (msgspec.DecodeError, AttributeError, KeyError, TypeError) as error:
        raise ValueError(str(error)) from error
    return pd.DataFrame(columns, copy=False)
