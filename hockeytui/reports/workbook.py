"""The tables as one Excel workbook: a sheet for each, then what the report and its columns are."""

import io
import re
from collections.abc import Mapping
from datetime import date, datetime
from typing import Any

import pandas as pd
import xlsxwriter

from hockeytui.core.errors import QueryError
from hockeytui.core.text import printable
from hockeytui.reports.about import About
from hockeytui.reports.cells import ReportColumn, report_columns
from hockeytui.reports.files import safe_names
from hockeytui.reports.sheet_rows import SheetColumn, flag_cells, number_cells, text_cells, with_rows

_NAME_LENGTH = 31
_MAX_ROWS = 1_048_575
_NARROWEST = 7
_WIDEST = 100
_DAY_ZERO = date(1899, 12, 30)
_NAMES_A_ROW = ("name", "player2", "game_id")  # columns up to one of these stay in view
_NO_DATE = datetime(1980, 1, 1)  # instead of the time of writing, so that the bytes repeat


def to_workbook(tables: Mapping[str, pd.DataFrame], about: About) -> bytes:
    sheets: dict[str, list[ReportColumn]] = {}
    # Excel keeps the name History for itself.
    names = safe_names(tables, _NAME_LENGTH, taken=("about", "columns", "history"))
    for name, frame in zip(names, tables.values(), strict=True):
        if len(frame) > _MAX_ROWS:
            raise QueryError(f"{name} has more rows than a sheet holds. Filter it, or use --format csv.")
        sheets[name] = report_columns(frame)
    meanings = {one.name: one.term.meaning for sheet in sheets.values() for one in sheet if one.term.meaning}
    facts = [("Report", f"{about.title} · {about.subtitle}"), *(("Note", note) for note in about.notices)]
    sheets["about"] = report_columns(pd.DataFrame(facts + about.facts, columns=["item", "value"]))
    sheets["columns"] = report_columns(pd.DataFrame(meanings.items(), columns=["column", "meaning"]))

    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        book.set_properties({"title": about.title, "created": _NO_DATE})
        cells = [_add_sheet(book, name, columns) for name, columns in sheets.items()]
    return with_rows(output.getvalue(), cells)


def _add_sheet(book: Any, name: str, columns: list[ReportColumn]) -> list[SheetColumn]:
    """Adds its headings and layout, and returns its cells."""
    sheet = book.add_worksheet(name)
    heading = book.add_format({"bold": True, "bottom": 1, "bg_color": "#E8EDF2"})
    for place, column in enumerate(columns):
        # XlsxWriter would pass text within <r> and </r> through as XML.
        title = f"{column.name} " if column.name.endswith("</r>") else column.name
        sheet.write_string(0, place, printable(title), heading)
        sheet.set_column(place, place, _width(column))
    frozen = next((place for place, column in enumerate(columns[:8], 1) if column.name in _NAMES_A_ROW), 0)
    sheet.freeze_panes(1, frozen)
    if columns:
        sheet.autofilter(0, 0, len(columns[0].values), len(columns) - 1)
    return [_cells(book, column) for column in columns]


def _width(column: ReportColumn) -> int:
    longest = max(map(len, filter(None, column.values)), default=0) if column.kind == "text" else 0
    return min(max(longest, len(column.name) + 2, _NARROWEST) + 2, _WIDEST)


def _cells(book: Any, column: ReportColumn) -> SheetColumn:
    def style(number_format: str) -> int:
        # This is the one way to a format's number, which the cells refer to.
        return int(book.add_format({"num_format": number_format})._get_xf_index())

    if dates := _dates(column):
        days = [None if day is None else (day - _DAY_ZERO).days for day in dates]
        return number_cells(days, style("yyyy-mm-dd"))
    if column.kind == "text":
        return text_cells(column)
    if column.kind == "flag":
        return flag_cells(column)
    return number_cells(column.values, style(_number_format(column)))


def _dates(column: ReportColumn) -> list[date | None] | None:
    if column.name != "date" or column.kind != "text":
        return None
    try:
        return column.mapped(lambda text: text and date.fromisoformat(text))
    except ValueError:
        return None


def _number_format(column: ReportColumn) -> str:
    """As many decimals as on screen. The cell keeps them all."""
    if column.kind == "integer" or column.term.format == "minutes":
        return "0"
    if column.term.format == "chance":
        return "0.0000"  # so that no chance is rounded to a certainty
    if column.term.format == "thousandths":
        return "0.0"  # the cell holds the percent
    decimals = re.search(r"\.(\d)f", column.term.format)
    return f"{0:.{decimals[1]}f}" if decimals else "General"
