"""The tables as one Excel workbook: a sheet for each, then what the report and its columns are."""

import io
import re
from collections.abc import Mapping
from datetime import date, datetime
from functools import cache, partial
from typing import Any

import pandas as pd
import xlsxwriter

from hockeytui.core.errors import QueryError
from hockeytui.core.text import printable
from hockeytui.reports.about import About
from hockeytui.reports.cells import Column, columns_of
from hockeytui.reports.files import safe_names

_NAME_LENGTH = 31
_MAX_ROWS = 1_048_575
_WIDEST = 100
_NAMES_A_ROW = ("name", "player2", "game_id")  # columns up to one of these stay in view
_NO_DATE = datetime(1980, 1, 1)  # instead of the time of writing, so that the bytes repeat


def to_workbook(tables: Mapping[str, pd.DataFrame], about: About) -> bytes:
    output = io.BytesIO()
    meanings: dict[str, str] = {}
    book = xlsxwriter.Workbook(output, {"in_memory": True})
    book.set_properties({"title": about.title, "created": _NO_DATE})
    # Excel keeps the name History for itself.
    names = safe_names(tables, _NAME_LENGTH, taken=("about", "columns", "history"))
    for name, frame in zip(names, tables.values(), strict=True):
        if len(frame) > _MAX_ROWS:
            raise QueryError(f"{name} has more rows than a sheet holds. Filter it, or use --format csv.")
        columns = columns_of(frame)
        meanings |= {column.name: column.term.meaning for column in columns if column.term.meaning}
        _add_sheet(book, name, columns)
    facts = [("Report", f"{about.title} · {about.subtitle}"), *(("Note", note) for note in about.notices)]
    _add_sheet(book, "about", columns_of(pd.DataFrame(facts + about.facts, columns=["item", "value"])))
    _add_sheet(book, "columns", columns_of(pd.DataFrame(meanings.items(), columns=["column", "meaning"])))
    book.close()
    return output.getvalue()


def _add_sheet(book: Any, name: str, columns: list[Column]) -> None:
    sheet = book.add_worksheet(name)
    heading = book.add_format({"bold": True, "bottom": 1, "bg_color": "#E8EDF2"})
    number_style = cache(lambda code: book.add_format({"num_format": code}))
    for place, column in enumerate(columns):
        _write_text(sheet, 0, place, column.name, heading)
        values = column.values
        style = None
        width = 0
        if dates := _dates(column):
            values = dates
            write = sheet.write_datetime
            style = number_style("yyyy-mm-dd")
            width = 10
        elif column.kind == "text":
            write = partial(_write_text, sheet)
            width = max(map(len, filter(None, values)), default=0)
        elif column.kind == "flag":
            write = sheet.write_boolean
        else:
            write = sheet.write_number
            style = number_style(_number_format(column))
        sheet.set_column(place, place, min(max(width, len(column.name) + 2, 7) + 2, _WIDEST))
        for row, value in enumerate(values, 1):
            if value is not None:
                write(row, place, value, style)
    frozen = next((place for place, column in enumerate(columns[:8], 1) if column.name in _NAMES_A_ROW), 0)
    sheet.freeze_panes(1, frozen)
    if columns:
        sheet.autofilter(0, 0, len(columns[0].values), len(columns) - 1)


def _write_text(sheet: Any, row: int, place: int, text: str, style: Any) -> None:
    # XlsxWriter would pass text within <r> and </r> through as XML.
    sheet.write_string(row, place, printable(f"{text} " if text.endswith("</r>") else text), style)


def _dates(column: Column) -> list[date | None] | None:
    if column.name != "date" or column.kind != "text":
        return None
    try:
        return column.mapped(lambda text: text and date.fromisoformat(text))
    except ValueError:
        return None


def _number_format(column: Column) -> str:
    """As many decimals as on screen. The cell keeps them all."""
    if column.kind == "integer" or column.term.format == "minutes":
        return "0"
    decimals = re.search(r"\.(\d)f", column.term.format)
    return f"{0:.{decimals[1]}f}" if decimals else "General"
