"""A small CSV file or workbook that a user names beside the database, such as salaries."""

import csv
import io
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from store.errors import ReadError, StoreError
from store.files.decoding import HEAD_BYTES
from store.files.limits import MB, size_text
from store.files.tables.delimited import delimited_grid
from store.files.tables.sheets import is_workbook, workbook_grids
from store.files.tables.text_grid import HeaderTest, TextGrid

T = TypeVar("T")
_LARGEST_FILE = 16 * MB


def read_side_file(
    path: Path, subject: str, is_header: HeaderTest, columns: str, read: Callable[[TextGrid], Iterable[T]]
) -> list[T]:
    """What `read` makes of each of its tables. Raises ReadError, naming the `subject` and the file.

    `columns` says in words what the header needs.
    """
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
        if len(data) > _LARGEST_FILE:
            raise ReadError(f"it is over {size_text(_LARGEST_FILE)}")
        grids = _grids(data, is_header)
        if not grids:
            raise ReadError(f"it needs a header with {columns}")
        return [row for grid in grids for row in read(grid)]
    except (OSError, StoreError, csv.Error, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise ReadError(f"Cannot read {subject} from {path}: {cause}.") from error


def _grids(data: bytes, is_header: HeaderTest) -> list[TextGrid]:
    if is_workbook(data):
        return list(workbook_grids(data, is_header))
    grid = delimited_grid(io.BytesIO(data), data[:HEAD_BYTES], is_header)
    return [grid] if grid else []
