"""CSV and JSON: every column, at full precision, for other programs."""

import re
from itertools import groupby

import msgspec
import numpy as np
import pandas as pd

from hockeytui.core.text import printable
from hockeytui.reports.cells import Column, columns_of

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"-\d+(\.\d+)?", re.ASCII)
_NEEDS_QUOTES = re.compile('[",;]')
# JSON escapes the other control characters itself.
_DRIVES_A_TERMINAL = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def to_csv(frame: pd.DataFrame) -> bytes:
    """Joined here because `DataFrame.to_csv` takes several times as long to print a season's floats."""
    columns = columns_of(frame)
    header = ",".join(_text_cell(column.name) for column in columns)
    runs: list[list[str]] = []
    for are_numbers, neighbours in groupby(columns, lambda column: column.kind in ("integer", "real")):
        run = list(neighbours)
        runs += [_numbers(run)] if are_numbers else map(_cells, run)
    rows = map(",".join, zip(*runs, strict=True))
    # Readers would skip a blank line, which is what one unknown cell makes.
    return "\n".join([header, *(row or '""' for row in rows), ""]).encode()


def _cells(column: Column) -> list[str]:
    if column.kind == "text":
        return column.mapped(_text_cell)
    return ["" if value is None else str(value) for value in column.values]


def _numbers(columns: list[Column]) -> list[str]:
    """Each row's cells in these columns, joined. JSON's numbers are the shortest that read back exactly."""
    rows = zip(*(column.values for column in columns), strict=True)
    text = msgspec.json.Encoder().encode_lines(rows).translate(None, b"[nul]").decode()
    return [_without_exponents(row) if "e" in row else row for row in text.splitlines()]


def _without_exponents(row: str) -> str:
    cells = row.split(",")
    return ",".join(np.format_float_positional(float(n), trim="0") if "e" in n else n for n in cells)


def _text_cell(value: str | None) -> str:
    """An apostrophe stops a spreadsheet from running the text as a formula."""
    text = printable(value or "")
    if _FORMULA.match(text) and not _NUMBER.fullmatch(text):
        text = f"'{text}"
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def to_json(frame: pd.DataFrame) -> bytes:
    """An array of objects, one to a line."""
    columns = columns_of(frame)
    names = [column.name for column in columns]
    rows = zip(*(one.values for one in columns), strict=True)
    lines = b",\n".join(msgspec.json.encode(dict(zip(names, row, strict=True))) for row in rows).decode()
    escaped = _DRIVES_A_TERMINAL.sub(lambda match: f"\\u{ord(match[0]):04x}", lines)
    return f"[\n{escaped}\n]\n".encode()
