"""Reads a user's CSV or workbook of the betting market's chances. They only ever score forecasts."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from store.errors import ReadError
from store.files.tables import cells
from store.files.tables.dates import day_comes_first, read_date
from store.files.tables.side_files import read_side_file
from store.files.tables.text_grid import TextGrid

# Each column's spellings, as `cells.key` leaves them, in order of preference.
_COLUMNS = {
    "date": ("date", "gamedate"),
    "away": ("away", "awayteam", "visitor"),
    "home": ("home", "hometeam"),
    "home_probability": ("markethomeprobability", "homeprobability", "homewinprobability"),
}


class MarketChance(NamedTuple):
    date: str  # YYYY-MM-DD
    away: str
    home: str
    home_probability: float


def read_market(path: Path) -> list[MarketChance]:
    """The games that have a chance. Raises ReadError, naming the file and the line."""
    columns = "`date`, `away`, `home` and `market_home_probability`"
    return read_side_file(path, "the market", _places, columns, _chances)


def _places(header: Sequence[str]) -> list[int]:
    """Where each of the columns is; empty unless all are there."""
    keys = [cells.key(cell) for cell in header]
    found = [[keys.index(name) for name in spellings if name in keys] for spellings in _COLUMNS.values()]
    return [places[0] for places in found] if all(found) else []


def _rows(grid: TextGrid) -> Iterator[tuple[int, list[str]]]:
    """Each line with its cells in the order of the columns. Notes and repeated headers name no game."""
    places = _places(grid.header)
    for line, row in grid.rows:
        if "".join(row[len(grid.header) :]).strip():
            raise ReadError(f"line {line} has more cells than the header; quote any with a separator")
        day, away, home, chance = (cells.tidy(row[at]) if at < len(row) else "" for at in places)
        if away and home and list(row) != list(grid.header):
            yield line, [day, away, home, chance]


def _chances(grid: TextGrid) -> Iterator[MarketChance]:
    rows = dict(_rows(grid))
    day_first = day_comes_first(row[0] for row in rows.values())
    seen: dict[tuple[str, str, str], float] = {}
    for line, (day, away, home, written) in rows.items():
        cell = day
        try:
            played = read_date(cell, day_first)
            if played is None:
                raise ValueError("is not a date")
            cell = written
            chance = _probability(cell)
        except ValueError as error:
            raise ReadError(f"line {line}: {cell!r} {error}") from error
        if chance is None:
            continue
        game = played.isoformat(), away, home
        if seen.setdefault(game, chance) != chance:
            raise ReadError(f"line {line} gives {away} at {home} on {played} a second, different chance")
        yield MarketChance(*game, chance)


def _probability(cell: str) -> float | None:
    percent = cell.endswith("%")
    number = cells.number(cell.removesuffix("%").replace(",", "."))
    if number is None:
        return None
    chance = number / 100 if percent else number
    if not 0 < chance < 1:
        raise ValueError("is not a chance between 0 and 1, such as 0.55 or 55%")
    return chance
