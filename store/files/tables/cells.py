"""Reads single cells. Each function raises ValueError with the rest of a sentence about the cell."""

import math
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

_MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "<na>", "null", "none", "-"})
_TRUE = frozenset({"t", "true", "y", "yes", "1"})
_FALSE = frozenset({"f", "false", "n", "no", "0"})
_INVISIBLE = dict.fromkeys([*range(9), *range(14, 32), 127, 0xAD, 0x200B, 0x200E, 0x200F, 0xFEFF])
_PLAIN_PUNCTUATION = str.maketrans("‘’“”‐‑–—−", "''\"\"-----")
_SPREADSHEET_ERROR = re.compile(r"#(REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|#+)")
_GROUPED = re.compile(r"-?[1-9]\d{0,2}(?:([.,' ])\d{3})(?:\1\d{3})*")
_PADDED = re.compile(r"(.*\d)[.,]0{1,2}")
_SCIENTIFIC = re.compile(r"(\d[.,]\d+)[eE]\+?(\d\d?)")


class CellError(ValueError):
    """A column cannot be read, because of this cell."""

    def __init__(self, cell: str, cause: str) -> None:
        super().__init__(cause)
        self.cell = cell


def tidy(cell: str) -> str:
    """One spelling for text that looks the same."""
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFKC", cell).translate(_INVISIBLE | _PLAIN_PUNCTUATION)
    return " ".join(cell.split())


def text(cell: str) -> str:
    """Empty for each of the ways to write that a value is missing."""
    cell = tidy(cell)
    if _SPREADSHEET_ERROR.fullmatch(cell):
        raise ValueError("is a spreadsheet's error mark")
    return "" if cell.lower() in _MISSING else cell


@lru_cache(maxsize=8192)
def key(cell: str) -> str:
    """What is left of a label without case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", cell).casefold()))


def word(cell: str) -> str:
    """`zone_entry` for `Zone Entry`."""
    return "_".join(re.findall(r"[^\W_]+", text(cell).lower()))


@lru_cache(maxsize=16384)
def identifier(cell: str) -> str | None:
    """An id or a name. `8477503.0`, `8,477,503` and `8.477503E+06` are all 8477503."""
    cell = text(cell)
    if padded := _PADDED.fullmatch(cell):
        cell = padded[1] if padded[1].isdecimal() or _GROUPED.fullmatch(padded[1]) else cell
    if grouped := _GROUPED.fullmatch(cell):
        return cell.replace(grouped[1], "")
    if scientific := _SCIENTIFIC.fullmatch(cell):
        if len(scientific[1]) - 2 < int(scientific[2]):
            raise ValueError("is an id whose last digits a spreadsheet has dropped; use the original file")
        return str(int(Decimal(cell.replace(",", "."))))
    return cell or None


def whole(cell: str) -> int | None:
    value = number(cell)
    if value is not None and not (value.is_integer() and abs(value) < 1e9):
        raise ValueError("is not a whole number")
    return None if value is None else int(value)


def flag(cell: str) -> bool | None:
    value = (identifier(cell) or "").lower()
    if value and value not in _TRUE | _FALSE:
        raise ValueError("is neither true nor false")
    return value in _TRUE if value else None


def number(cell: str, decimal: str = ".") -> float | None:
    """`decimal` is the column's decimal mark; the other mark groups thousands where it can."""
    cell = text(cell)
    if not cell:
        return None
    if cell[0] == "(" and cell[-1] == ")":
        cell = f"-{cell[1:-1]}"
    elif cell[-1] == "-":
        cell = f"-{cell[:-1]}"
    before, mark, after = cell.partition(decimal)
    if grouped := _GROUPED.fullmatch(before):
        cell = before.replace(grouped[1], "") + mark + after
    try:
        value = float(cell.replace(",", "."))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise ValueError("is not a number")
    return value


def decimal_mark(column: Iterable[str], comma_separated: bool, largest: float) -> str:
    """Whether `1,200` and `1.200` are near one or above a thousand, going by the column's other cells."""
    doubtful = []
    for cell in map(tidy, column):
        marks = re.findall(r"[.,](?=\d)", cell)
        if not marks:
            continue
        if not _GROUPED.fullmatch(cell) or float(re.sub(r"\D", "", cell)) > largest:
            return marks[-1]
        doubtful.append(cell)
    if comma_separated or not doubtful:
        return "."
    if len(doubtful) < 3:
        raise CellError(doubtful[0], "may have decimals or thousands; save it without a thousands separator")
    return "," if "." in doubtful[0] else "."  # decimals would not all have three places and be so small
