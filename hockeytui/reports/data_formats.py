"""CSV and JSON: every column, at full precision, for other programs."""

import re

import msgspec
import numpy as np
import pandas as pd

from hockeytui.core.text import printable
from hockeytui.reports.cells import ReportColumn, report_columns

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"-\d+(\.\d+)?", re.ASCII)
_NEEDS_QUOTES = re.compile('[",;]')
# JSON escapes the other control characters itself.
_DRIVES_A_TERMINAL = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def to_csv(frame: pd.DataFrame) -> bytes:
    columns = report_columns(frame)
    header = [_text_cell(column.name) for column in columns]
    lines = map(",".join, [header, *zip(*map(_cells, columns), strict=True)])
    # Readers would skip a blank line, which is what one unknown cell makes.
    return "".join((line or '""') + "\n" for line in lines).encode()


def _cells(column: ReportColumn) -> list[str]:
    if column.kind == "text":
        return column.mapped(_text_cell)
    return ["" if value is None else _plain_cell(value) for value in column.values]


def _plain_cell(value: object) -> str:
    """A number has the fewest digits that read back exactly, and no exponent."""
    text = str(value)
    return np.format_float_positional(value, trim="0") if isinstance(value, float) and "e" in text else text


def _text_cell(value: str | None) -> str:
    """An apostrophe stops a spreadsheet from running the text as a formula."""
    text = printable(value or "")
    if _FORMULA.match(text) and not _NUMBER.fullmatch(text):
        text = f"'{text}"
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def to_json(frame: pd.DataFrame) -> bytes:
    """An array of objects, one to a line."""
    columns = report_columns(frame)
    names = [column.name for column in columns]
    rows = zip(*(one.values for one in columns), strict=True)
    lines = b",\n".join(msgspec.json.encode(dict(zip(names, row, strict=True))) for row in rows).decode()
    escaped = _DRIVES_A_TERMINAL.sub(lambda match: f"\\u{ord(match[0]):04x}", lines)
    return f"[\n{escaped}\n]\n".encode()
