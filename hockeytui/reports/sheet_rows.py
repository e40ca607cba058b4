"""Puts the rows into a workbook that has only its headings.

XlsxWriter takes some 8 microseconds a cell, and a season's pairs are a million cells. A column at a time,
the same XML takes a tenth of that.
"""

import io
import re
import zipfile
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple
from xml.sax.saxutils import escape

import msgspec
from xlsxwriter.utility import xl_col_to_name, xl_range

from hockeytui.core.text import printable
from hockeytui.reports.cells import ReportColumn

# Excel reads `_x0041_` as the letter A, unless its underscore is written in the same way.
_LOOKS_ESCAPED = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
_NOT_XML = re.compile("[\ufffe\uffff]")
_LONGEST_TEXT = 32_767
_FIRST_ROW = 2  # under the headings
_BLOCK = 256  # rows whose pieces are in memory at once


class SheetColumn(NamedTuple):
    """A column. Each cell's XML is its reference, the opening, its value and the closing."""

    opening: str
    closing: str
    values: Sequence[Any]  # None for an empty cell
    as_xml: Callable[[Sequence[Any]], Sequence[str]]


def number_cells(values: Sequence[float | None], style: int) -> SheetColumn:
    return SheetColumn(f' s="{style}"><v>', "</v></c>", values, _digits)


def flag_cells(column: ReportColumn) -> SheetColumn:
    bits = column.mapped(lambda flag: None if flag is None else int(flag))
    return SheetColumn(' t="b"><v>', "</v></c>", bits, _digits)


def text_cells(column: ReportColumn) -> SheetColumn:
    """Inline strings, which no spreadsheet takes for formulas or numbers."""
    texts = column.mapped(lambda text: None if text is None else _escaped(printable(text)))
    return SheetColumn(' t="inlineStr"><is><t xml:space="preserve">', "</t></is></c>", texts, list)


def _digits(numbers: Sequence[float | None]) -> list[str]:
    """JSON's numbers are valid in a sheet, and are written several times as fast as Python's."""
    return msgspec.json.encode(numbers).decode().strip("[]").split(",")


def _escaped(text: str) -> str:
    return escape(_LOOKS_ESCAPED.sub("_x005F_", _NOT_XML.sub("\ufffd", text[:_LONGEST_TEXT])))


def with_rows(workbook: bytes, sheets: list[list[SheetColumn]]) -> bytes:
    """For each sheet in order, its columns of cells."""
    columns_of = {f"xl/worksheets/sheet{number}.xml": columns for number, columns in enumerate(sheets, 1)}
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as source, zipfile.ZipFile(output, "w") as target:
        for member in source.infolist():
            content = source.read(member)
            if columns := columns_of.get(member.filename):
                content = _filled(content, columns)
            target.writestr(member, content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return output.getvalue()


def _filled(sheet: bytes, columns: list[SheetColumn]) -> bytes:
    count = len(columns[0].values)
    extent = f'<dimension ref="{xl_range(0, 0, count, len(columns) - 1)}"/>'
    sheet = re.sub(rb"<dimension [^>]*/>", extent.encode(), sheet, count=1)
    before, end, after = sheet.partition(b"</sheetData>")
    blocks = [range(count)[start : start + _BLOCK] for start in range(0, count, _BLOCK)]
    return b"".join([before, *(_rows(columns, block).encode() for block in blocks), end, after])


def _rows(columns: list[SheetColumn], rows: range) -> str:
    numbers = [str(row + _FIRST_ROW) for row in rows]
    placed = []
    for place, (opening, closing, all_values, as_xml) in enumerate(columns):
        letter = xl_col_to_name(place)
        values = all_values[rows.start : rows.stop]
        placed.append(
            [
                "" if value is None else f'<c r="{letter}{number}"{opening}{xml}{closing}'
                for number, value, xml in zip(numbers, values, as_xml(values), strict=True)
            ]
        )
    by_row = zip(numbers, map("".join, zip(*placed, strict=True)), strict=True)
    return "".join(f'<row r="{number}">{cells}</row>' for number, cells in by_row)
