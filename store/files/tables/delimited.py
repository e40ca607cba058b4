"""Finds the header and the separator of a CSV file, and streams its rows."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import IO

from store.errors import LimitError, ReadError, UnrecognisedFile
from store.files import limits
from store.files.decoding import decode, text_stream
from store.files.tables.layout import Layout, MatchedTable, match_header
from store.files.tables.text_grid import TITLE_LINES, HeaderTest, TextGrid, as_table

_SEPARATORS = ",;\t|"


def open_delimited(stream: IO[bytes], head: bytes, layouts: Sequence[Layout]) -> MatchedTable:
    grid = delimited_grid(stream, head, partial(match_header, layouts=layouts))
    if grid is None:
        raise UnrecognisedFile("not hockey data in a format that hockeytui reads")
    return as_table(grid, layouts)


def delimited_grid(stream: IO[bytes], head: bytes, is_header: HeaderTest) -> TextGrid | None:
    """The rows under the first line that, split at some separator, is the header."""
    for number, line in enumerate(islice(io.StringIO(decode(head), newline=""), TITLE_LINES), 1):
        for separator in _SEPARATORS:
            header = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            if is_header(header):
                text = text_stream(stream)
                lines = iter(partial(text.readline, limits.MB), "")
                rows = _rows(islice(lines, number, None), separator, number, len(header))
                return TextGrid(header, rows, separator == ",", encoding=text.encoding)
    return None


def _rows(lines: Iterable[str], separator: str, above: int, width: int) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = above + 1
    try:
        for row in reader:
            last = above + reader.line_num
            if last > line and any(_holds_a_row(cell, separator, width) for cell in row):
                raise ReadError(f"line {line}: a quotation mark is never closed, and swallows other rows")
            if len(row) > 10_000:
                raise LimitError(f"line {line} has more than the limit of 10,000 cells")
            yield line, row
            line = last + 1
    except UnicodeError as error:
        raise ReadError(f"from line {line} on, it mixes encodings or is damaged; save it as UTF-8") from error
    except csv.Error as error:
        raise ReadError(f"line {line}: not CSV, or a quotation mark is never closed ({error})") from error


def _holds_a_row(cell: str, separator: str, width: int) -> bool:
    return ("\n" in cell or "\r" in cell) and cell.count(separator) >= width - 1
