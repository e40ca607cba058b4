"""Spreadsheet workbooks (.xlsx, .xls, .ods), as rows of text like those of a CSV file."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, time, timedelta
from functools import partial
from itertools import chain, islice

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum

from store.errors import LimitError, ReadError, UnrecognisedFile
from store.files import limits
from store.files.tables.layout import Layout, MatchedTable, match_header
from store.files.tables.text_grid import TITLE_LINES, HeaderTest, TextGrid, as_table

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d+)"[^>]*(?<!/)>')
_ERROR_CELL = re.compile(rb'(<c [^>]*)t="e"')
_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError, RuntimeError)


def is_workbook(data: bytes) -> bool:
    """The first bytes are enough, since `store.files.archives` has unpacked every other kind of zip."""
    return data.startswith((_ZIP, _OLD_OFFICE))


def open_workbook(data: bytes, layouts: Sequence[Layout]) -> Iterator[MatchedTable]:
    """A table for each sheet with a header that we know."""
    found = False
    for grid in workbook_grids(data, partial(match_header, layouts=layouts)):
        found = True
        yield as_table(grid, layouts)
    if not found:
        raise UnrecognisedFile("a workbook with no sheet of hockey data in a format that hockeytui reads")


def workbook_grids(data: bytes, is_header: HeaderTest) -> Iterator[TextGrid]:
    """Each sheet that has the header and rows under it. A faulty header is raised after the sound sheets."""
    refusals = []
    other_tools: list[UnrecognisedFile] = []
    without_rows = []
    found = False
    book = _open(data)
    names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    for name in names:
        with _damage_as_read_error():
            rows = _rows(book.get_sheet_by_name(name, load_merged_cells=False))
        try:
            header = next((row for _, row in islice(rows, TITLE_LINES) if is_header(row)), None)
        except ReadError as error:
            refusals.append(f"sheet {name} {error}")
            continue
        except UnrecognisedFile as other_tool:
            other_tools.append(other_tool)
            continue
        if header and (first := next(rows, None)):
            found = True
            yield TextGrid(header, chain([first], rows), sheet=name if len(names) > 1 else "")
        elif header:
            without_rows.append(name)
    if refusals:
        raise ReadError("; ".join(refusals))
    if other_tools and not found:
        raise other_tools[0]
    if without_rows and not found:
        raise ReadError(f"sheet {without_rows[0]} has a header, but no rows")


def _open(data: bytes) -> CalamineWorkbook:
    if data.startswith(_ZIP):
        with _damage_as_read_error():
            _check_size(data)
            return CalamineWorkbook.from_filelike(io.BytesIO(_with_error_marks_as_text(data)))
    try:
        return CalamineWorkbook.from_filelike(io.BytesIO(data))
    except _DAMAGE as error:  # a .doc file and Windows's Thumbs.db start as an .xls file does
        raise UnrecognisedFile("an office file that is no workbook, or one locked by a password") from error


def _rows(sheet: CalamineSheet) -> Iterator[tuple[int, list[str]]]:
    if sheet.start is None:
        return
    for line, row in enumerate(sheet.iter_rows(), 1):
        yield line, list(map(_as_text, row))


def _as_text(cell: object) -> str:
    """What the spreadsheet would write to a CSV file."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float):
        return f"{cell:.15g}"  # a spreadsheet's own precision
    if isinstance(cell, time):
        cell = datetime.combine(datetime.min, cell) - datetime.min
    if isinstance(cell, timedelta):
        minutes, seconds = divmod(round(cell.total_seconds(), 2), 60)
        hours, minutes = divmod(int(minutes), 60)
        return f"{hours:02d}:{minutes:02d}:{seconds:05.2f}".removesuffix(".00")
    return str(cell)


def _check_size(data: bytes) -> None:
    """A sheet is held in memory as a full rectangle, so one stray cell far away could exhaust it."""
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        if sum(member.file_size for member in book.infolist()) > limits.WHOLE_FILE_BYTES:
            limit = limits.size_text(limits.WHOLE_FILE_BYTES)
            raise LimitError(f"it unpacks to more than the limit of {limit} for a workbook; save it as CSV")
        for name in filter(_is_sheet, book.namelist()):
            last_row = 0
            columns = {b"A"}
            for cell in _FILLED_CELL.finditer(book.read(name)):
                columns.add(cell[1])
                last_row = max(last_row, int(cell[2]))
            if last_row * max(map(_column_number, columns)) > limits.SHEET_CELLS:
                raise LimitError(
                    f"a sheet spans more than the limit of {limits.SHEET_CELLS:,} cells; "
                    "delete stray cells far from the table, or save it as CSV"
                )


def _with_error_marks_as_text(data: bytes) -> bytes:
    """calamine reads `#REF!` as a blank, which would pass for a value that was left out."""
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        if not any(b't="e"' in book.read(name) for name in filter(_is_sheet, book.namelist())):
            return data
        mended = io.BytesIO()
        with zipfile.ZipFile(mended, "w") as copy:
            for name in book.namelist():
                part = book.read(name)
                copy.writestr(name, _ERROR_CELL.sub(rb'\1t="str"', part) if _is_sheet(name) else part)
    return mended.getvalue()


def _is_sheet(member: str) -> bool:
    return member.startswith("xl/worksheets/") and member.endswith(".xml")


def _column_number(letters: bytes) -> int:
    """1 for A, 27 for AA."""
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number


@contextmanager
def _damage_as_read_error() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise ReadError(f"not a workbook that opens: it may be damaged or locked ({error})") from error
