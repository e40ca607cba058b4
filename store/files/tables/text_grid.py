"""A header and the rows under it, as text: what a CSV file and a workbook's sheet have in common."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from store.files.tables.layout import Layout, MatchedTable, match_header

TITLE_LINES = 50  # a header is looked for this far down
HeaderTest = Callable[[Sequence[str]], object]  # truthy for the header that is wanted


class TextGrid(NamedTuple):
    header: Sequence[str]
    rows: Iterator[tuple[int, Sequence[str]]]  # with their line numbers
    comma_separated: bool = True
    sheet: str = ""  # its name, in a workbook of several sheets
    encoding: str = ""


def as_table(grid: TextGrid, layouts: Sequence[Layout]) -> MatchedTable:
    """For a grid whose header is that of one of the layouts."""
    match = match_header(grid.header, layouts)
    assert match is not None
    return MatchedTable(*match, len(grid.header), grid.rows, grid.comma_separated, grid.sheet, grid.encoding)
