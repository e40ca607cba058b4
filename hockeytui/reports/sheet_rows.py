"""Puts the rows into a workbook that has only its headings.

XlsxWriter takes some 8 microseconds a cell, and a season's pairs are a million cells. A column at a time,
the same XML takes a tenth of that.
"""

import io
import re
import zipfile
from collections.abc import Sequence
from xml.sax.saxutils import escape

from xlsxwriter.utility import xl_col_to_name, xl_range

# Excel reads `_x0041_` as the letter A, unless its underscore is written in the same way.
_LOOKS_ESCAPED = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
_NOT_XML = re.compile("[\ufffe\uffff]")
_LONGEST_TEXT = 32_767


Cells = list[str | None]  # each cell's XML after its reference; None for an empty cell


def number_cells(values: Sequence[float | None], style: int) -> Cells:
    return [None if value is None else f' s="{style}"><v>{value:.16G}</v>' for value in values]


def flag_cell(value: bool | None) -> str | None:
    return None if value is None else f' t="b"><v>{value:d}</v>'


def text_cell(text: str) -> str:
    """An inline string, which no spreadsheet takes for a formula or a number."""
    safe = escape(_LOOKS_ESCAPED.sub("_x005F_", _NOT_XML.sub("\ufffd", text[:_LONGEST_TEXT])))
    return f' t="inlineStr"><is><t xml:space="preserve">{safe}</t></is>'


def with_rows(workbook: bytes, sheets: list[list[Cells]]) -> bytes:
    """For each sheet in order, its columns of cells."""
    columns_of = {f"xl/worksheets/sheet{number}.xml": columns for number, columns in enumerate(sheets, 1)}
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as source, zipfile.ZipFile(output, "w") as target:
        for member in source.infolist():
            content = source.read(member)
            if columns := columns_of.get(member.filename):
                content = _filled(content.decode(), columns).encode()
            target.writestr(member, content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return output.getvalue()


def _filled(sheet: str, columns: list[Cells]) -> str:
    count = len(columns[0])
    numbers = [str(row) for row in range(2, count + 2)]
    placed = []
    for place, cells in enumerate(columns):
        letter = xl_col_to_name(place)
        placed.append(
            [
                f'<c r="{letter}{row}"{cell}</c>' if cell else ""
                for row, cell in zip(numbers, cells, strict=True)
            ]
        )
    rows = "".join(
        f'<row r="{row}">{"".join(cells)}</row>' for row, *cells in zip(numbers, *placed, strict=True)
    )
    extent = f'<dimension ref="{xl_range(0, 0, count, len(columns) - 1)}"/>'
    return re.sub(r"<dimension [^>]*/>", extent, sheet, count=1).replace(
        "</sheetData>", f"{rows}</sheetData>", 1
    )
