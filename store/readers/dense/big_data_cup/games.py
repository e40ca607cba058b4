"""What the files of events and of shifts must agree on: a game's id, its sides and its clock."""

import re
from collections.abc import Iterable
from datetime import date

from store.files.tables import cells
from store.files.tables.dates import read_date
from store.files.tables.rows import Rows
from store.labels import PERIOD_SECONDS, season_label, season_start
from store.record import REGULATION_PERIODS, GameRecord

LEAGUE = "Big Data Cup"
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_OVERTIMES = (300, 600, PERIOD_SECONDS)
_EARLY_START = 2  # seconds by which a shift may begin before its period


def team_name(cell: str) -> str:
    """`Canada` for `Olympic (Women) - Canada`, and for `Women - Canada`."""
    return cells.text(cell).rpartition(" - ")[2]


def home_and_away(rows: Rows) -> tuple[str, str]:
    return rows.needed("Home Team", team_name), rows.needed("Away Team", team_name)


def new_record(rows: Rows, source: str, home: str, away: str) -> GameRecord:
    day = _game_date(rows)
    if day is None:
        raise rows.error(0, "game_date", "leaves the game unknown")
    record = GameRecord(source, f"{day} {away} at {home}", date=day.isoformat(), home=home, away=away)
    record.default_league = LEAGUE
    record.default_season = season_label(rows.single("season_year", cells.whole) or season_start(day, False))
    return record


def _game_date(rows: Rows) -> date | None:
    """The files of 2025 write 11/3/2024, month first. The game's name, or the file's, settles such a date."""
    spelled = _ISO_DATE.search(f"{rows.raw('game_name')[0]} {rows.table.file}")

    def read(cell: str) -> date | None:
        for day_first in (True, False):
            day = read_date(cell, day_first)
            if spelled and str(day) == spelled[0]:
                return day
        return read_date(cell, rows.table.day_first)

    return rows.single("game_date", read)


def read_sides(rows: Rows, column: str, record: GameRecord) -> list[bool]:
    """Whether each row is the home team's."""

    def is_home(cell: str) -> bool:
        team = team_name(cell).casefold()
        if team not in (record.home.casefold(), record.away.casefold()):
            raise ValueError(f"is neither {record.home} nor {record.away}")
        return team == record.home.casefold()

    return rows.read(column, is_home)


def period_lengths(clocks: Iterable[tuple[int, float | None]]) -> dict[int, int]:
    """Seconds in each period, from (period, time left). Overtime lasts as long as the tournament says."""
    most_left: dict[int, float] = {}
    for period, left in clocks:
        most_left[period] = max(most_left.get(period, 0), left or 0)
    lengths = dict.fromkeys(most_left, PERIOD_SECONDS)
    for period, left in most_left.items():
        if period > REGULATION_PERIODS:
            long_enough = (length for length in _OVERTIMES if left <= length + _EARLY_START)
            lengths[period] = next(long_enough, PERIOD_SECONDS)
    return lengths
