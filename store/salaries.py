"""Reads a user's CSV of salaries: a column of salaries, and one of ids or names."""

import csv
import io
import re
from pathlib import Path
from typing import NamedTuple

from store.errors import ReadError, StoreError
from store.limits import MB, size_text
from store.tables import cells
from store.text import decode

# Each column's spellings, as `cells.key` leaves them, in order of preference.
_COLUMNS = {
    "salary": ("salary", "caphit", "aav", "totalsalary", "basesalary", "pay"),
    "player_id": ("playerid", "nhlid", "id"),
    "name": ("name", "player", "playername", "fullname", "skater"),
    "first": ("firstname", "first"),
    "last": ("lastname", "last", "surname"),
    "team": ("team", "tm", "club"),
    "position": ("position", "pos"),
    "season": ("season",),
}
_UNITS = re.compile(r"(usd|cad|eur|m|millions?)+$")
_MONEY = re.compile(
    r"(?:[a-z]{0,3}\s*[$€£]|usd|cad|eur)?\s*(.*?)\s*(k|m|million)?\s*(?:[$€£]|usd|cad|eur)?", re.I
)
_SCALES = {"": 1.0, "k": 1e3, "m": 1e6, "million": 1e6}
_LARGEST_FILE, _TITLE_LINES = 16 * MB, 50
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,]\d{3})+")
_IN_MILLIONS = re.compile(r"\d\d?[.,]\d+|\d\d?")


class Salary(NamedTuple):
    line: int
    player_id: str
    name: str
    team: str
    position: str
    season: str
    salary: float | None


def read_salaries(path: Path) -> list[Salary]:
    """Raises ReadError, naming the file and the line."""
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
        if len(data) > _LARGEST_FILE:
            raise ReadError(f"it is over {size_text(_LARGEST_FILE)}")
        return _salaries(_rows(decode(data)))
    except (OSError, StoreError, csv.Error, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise ReadError(f"Cannot read salaries from {path}: {cause}.") from error


def _rows(text: str) -> dict[int, dict[str, str]]:
    """Each line's cells under our names."""
    lines = io.StringIO(text, newline="").readlines()
    for above, line in enumerate(lines[:_TITLE_LINES]):
        for separator in ",;\t|":
            header = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            places = _places(header)
            if "salary" not in places or not places.keys() & {"player_id", "name", "last"}:
                continue
            reader, rows = csv.reader(lines[above + 1 :], delimiter=separator, skipinitialspace=True), {}
            for row in reader:
                number = above + 1 + reader.line_num
                if "".join(row[len(header) :]).strip():
                    raise ReadError(
                        f"line {number} has more cells than the header; quote any with a separator"
                    )
                if any("\n" in cell and separator in cell.partition("\n")[2] for cell in row):
                    raise ReadError(f"a quotation mark before line {number} is never closed")
                if "".join(row).strip() and row != header:
                    rows[number] = {name: "".join(row[at : at + 1]) for name, at in places.items()}
            return rows
    raise ReadError("it needs a header with `salary`, and `player_id` or `name`")


def _places(header: list[str]) -> dict[str, int]:
    keys = [cells.key(cell) for cell in header]
    places = {}
    for name, spellings in _COLUMNS.items():
        written = [_UNITS.sub("", key) for key in keys] if name == "salary" else keys
        if found := [written.index(spelling) for spelling in spellings if spelling in written]:
            places[name] = found[0]
    return places


def _salaries(rows: dict[int, dict[str, str]]) -> list[Salary]:
    in_millions = _in_millions([row["salary"] for row in rows.values()])
    salaries = []
    for line, row in rows.items():
        column = "salary"
        try:
            salary = _money(row[column], in_millions)
            column = "player_id"
            player_id = cells.identifier(row.get(column, "")) or ""
        except ValueError as error:
            raise ReadError(f"line {line}: {row[column].strip()!r} {error}") from error
        name = row.get("name") or f"{row.get('first', '')} {row.get('last', '')}"
        team, position, season = (cells.tidy(row.get(key, "")) for key in ("team", "position", "season"))
        salaries.append(Salary(line, player_id, cells.tidy(name), team, position, season, salary))
    return salaries


def _in_millions(column: list[str]) -> bool:
    """Whether the amounts without a k or an M are all such as `0.925` and `7.25`."""
    found = (_MONEY.fullmatch(cells.tidy(cell)) for cell in column)
    amounts = [match[1] for match in found if match and not match[2] and re.search(r"\d", match[1])]
    small = all(map(_IN_MILLIONS.fullmatch, amounts))
    if small and amounts and all(map(_THOUSANDS.fullmatch, amounts)):
        raise ReadError(f"{amounts[0]!r} may be in millions or not; write salaries in full, such as 925000")
    return small


def _money(cell: str, in_millions: bool) -> float | None:
    """`$925,000`, `925.000 €`, `925k` and `0.925M` are the same."""
    match = _MONEY.fullmatch(cells.text(cell))
    digits, suffix = (match[1], (match[2] or "").lower()) if match else (cell, "")
    scale = _SCALES[suffix or ("m" if in_millions else "")]
    last_mark = "".join(re.findall("[.,]", digits)[-1:]) or "."
    grouped = scale < 1e6 and _THOUSANDS.fullmatch(digits)
    amount = cells.number(digits, {".": ",", ",": "."}[last_mark] if grouped else last_mark)
    if amount is not None and amount < 0:
        raise ValueError("is below zero")
    return amount and amount * scale
