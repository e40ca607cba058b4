"""Parquet files, as rows of text like those of a CSV file."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from store.errors import ReadError, UnrecognisedFile
from store.files.tables.layout import Layout, MatchedTable, match_header

MAGIC = b"PAR1"
_BATCH_ROWS = 10_000


def open_parquet(data: bytes, layouts: Sequence[Layout]) -> MatchedTable:
    try:
        from pyarrow.parquet import ParquetFile
    except ImportError as error:
        raise ReadError(
            "Parquet needs an extra: in your clone of hockeytui, run pip install '.[parquet]'"
        ) from error
    with _damage_as_read_error():
        file = ParquetFile(io.BytesIO(data))
        header = file.schema_arrow.names
    match = match_header(header, layouts)
    if match is None:
        raise UnrecognisedFile("a Parquet table that is not hockey data in a format that hockeytui reads")
    layout, columns = match
    rows = enumerate(_rows(file, [header[index] for index in columns.values()]), 1)
    return MatchedTable(layout, {name: index for index, name in enumerate(columns)}, len(columns), rows)


def _rows(file: Any, names: list[str]) -> Iterator[Sequence[str]]:
    with _damage_as_read_error():
        for batch in file.iter_batches(_BATCH_ROWS, columns=names):
            yield from zip(
                *(batch[name].cast("string").fill_null("").to_pylist() for name in names), strict=True
            )


@contextmanager
def _damage_as_read_error() -> Iterator[None]:
    from pyarrow import ArrowException

    try:
        yield
    except (ArrowException, OSError, ValueError, KeyError) as error:
        raise ReadError(f"damaged Parquet ({error})") from error
