"""Reads a user's CSV or workbook of salaries: a column of salaries, and one of ids or names."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from store.errors import ReadError
from store.files.tables import cells, money
from store.files.tables.side_files import read_side_file
from store.files.tables.text_grid import TextGrid
from store.labels import season_start_year

# Each column's spellings, as `cells.key` leaves them, in order of preference.
_COLUMNS = {
    "salary": ("salary", "caphit", "aav", "totalsalary", "basesalary", "pay", "salaries", "wage"),
    "player_id": ("playerid", "nhlid", "id"),
    "name": ("name", "player", "playername", "fullname", "skater", "players"),
    "first": ("firstname", "first"),
    "last": ("lastname", "last", "surname"),
    "team": ("team", "tm", "club"),
    "position": ("position", "pos"),
    "season": ("season", "year"),
    "start": ("contractstart", "startyear", "startseason", "firstseason", "start", "from"),
    "end": ("expiryyear", "contractend", "endyear", "endseason", "lastseason", "end", "expiry", "to"),
}
_YEAR = re.compile(r"(19|20)\d\d")
_SUMMARY = re.compile(r"\b((sub)?totals?|totalt|sum|summa|average|mean|median|payroll)\b", re.IGNORECASE)


class Salary(NamedTuple):
    line: int
    player_id: str
    name: str
    team: str
    position: str
    season: str
    salary: float | None
    term: range  # the years in which the seasons of its contract start; all, where the file does not say


def read_salaries(path: Path) -> list[Salary]:
    """Raises ReadError, naming the file and the line."""
    return read_side_file(path, "salaries", _is_header, "`salary`, and `player_id` or `name`", _salaries)


def _is_header(row: Sequence[str]) -> bool:
    places = _places(row)
    return "salary" in places and bool(places.keys() & {"player_id", "name", "last"})


def _places(header: Sequence[str]) -> dict[str, int]:
    keys = [cells.key(cell) for cell in header]
    places = {}
    for name, spellings in _COLUMNS.items():
        written = [money.without_units(key) for key in keys] if name == "salary" else keys
        if found := [written.index(spelling) for spelling in spellings if spelling in written]:
            places[name] = found[0]
    return places


def _players(grid: TextGrid) -> Iterator[tuple[int, dict[str, str]]]:
    """Each player's line, with its cells under our names. Totals, notes and headers are left out."""
    places = _places(grid.header)
    for line, row in grid.rows:
        if "".join(row[len(grid.header) :]).strip():
            raise ReadError(f"line {line} has more cells than the header; quote any with a separator")
        if not "".join(row).strip() or list(row) == list(grid.header):
            continue
        named = dict.fromkeys(_COLUMNS, "")
        named |= {name: cells.tidy(row[at]) for name, at in places.items() if at < len(row)}
        named["name"] = named["name"] or f"{named['first']} {named['last']}".strip()
        if not cells.key(named["name"] + named["player_id"]) and not re.search("[1-9]", named["salary"]):
            continue  # a note, or a row of units
        label = named["name"] or " ".join(row)
        if named["player_id"].isdigit() or not _SUMMARY.search(label):
            yield line, named


def _salaries(grid: TextGrid) -> list[Salary]:
    rows = dict(_players(grid))
    heading = grid.header[_places(grid.header)["salary"]]
    amounts = money.read_amounts(heading, {line: row["salary"] for line, row in rows.items()})
    sheet_season = grid.sheet if season_start_year(grid.sheet) else ""
    salaries = []
    for line, row in rows.items():
        try:
            player_id = cells.identifier(row["player_id"]) or ""
        except ValueError as error:
            raise ReadError(f"line {line}: {row['player_id']!r} {error}") from error
        season = row["season"].removesuffix(".0") or sheet_season
        who = player_id, row["name"], row["team"], row["position"]
        salaries.append(Salary(line, *who, season, amounts[line], _term(row["start"], row["end"])))
    return salaries


def _term(start: str, end: str) -> range:
    """A contract from 2025 to 2033, or from 2025-26 to 2032-33, has eight seasons."""
    first, last = (_YEAR.search(cell) for cell in (start, end))
    stop = int(last[0]) + (season_start_year(end) is not None) if last else 9999
    return range(int(first[0]) if first else 0, stop)
