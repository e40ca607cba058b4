"""The NHL's HTML shift reports: one for each team, with sweater numbers in place of ids."""

import re
from datetime import date
from pathlib import PurePath
from typing import Any

from store.errors import ReadError, UnrecognisedFile
from store.labels import PLAYOFFS, REGULAR_SEASON, clock_seconds
from store.readers.nhl_common import nhl_record, season_start
from store.record import GameRecord, Shift
from store.tables.cells import tidy
from store.tables.dates import read_date

_PRESEASON = 1
_DATE = re.compile(r"[A-Z][a-z]{2,8}\.? \d\d?, \d{4}")
_FILE_NAME = re.compile(r"T[HV]0([123])(\d{4})", re.IGNORECASE)
_LONGEST_PLAYOFF_RUN = 30


def read(text: str, name: str) -> GameRecord:
    if "playerHeading" not in text or "teamHeading" not in text or "Start of Shift" not in text:
        raise UnrecognisedFile("a web page that is not an NHL shift report, or is one without shifts")
    from lxml import etree

    page = etree.fromstring(text.encode(), etree.HTMLParser(encoding="utf-8", no_network=True))
    if page is None:
        raise ReadError("a damaged shift report")
    team = _text(page, "//td[contains(@class, 'teamHeading')]").casefold()
    banners = {
        side: _text(page, f"//table[@id='{table}']")
        for side, table in (("home", "Home"), ("away", "Visitor"))
    }
    sides = [side for side, banner in banners.items() if team and team in banner.casefold()]
    info = _text(page, "//table[@id='GameInfo']")
    number, day = re.search(r"Game (\d{4})\b", info), _day(info)
    if len(sides) != 1 or number is None or day is None:
        raise ReadError("the heading of this shift report does not give its team, date and game number")
    game_type = _game_type(PurePath(name).name, number[1], day, banners["home"])
    game_id = f"{season_start(day, game_type == PLAYOFFS)}0{game_type}{number[1]}"
    record = nhl_record(f"nhl-html-shifts-{sides[0]}", game_id, priority=5)
    record.date, record.shifts = day.isoformat(), _shifts(page, sides[0])
    if not record.shifts:
        record.problem = "no shift could be read in the HTML report; the NHL may have changed its layout"
    elif "</html>" not in text[-2000:].lower():
        record.problem = f"the HTML report of the {sides[0]} team's shifts is cut short"
    return record


def _text(page: Any, path: str) -> str:
    return tidy(" ".join(page.xpath(f"({path})[1]//text()")))


def _day(info: str) -> date | None:
    match = _DATE.search(info)
    try:
        return read_date(match[0], None) if match else None
    except ValueError:
        return None


def _game_type(file_name: str, number: str, day: date, banner: str) -> int:
    """Only the NHL's file name says it. Under another name, the date and the team's game count do."""
    if (named := _FILE_NAME.search(file_name)) and named[2] == number:
        return int(named[1])
    if day.month == 9 and day.year != 2020 and int(number) > 4:  # a few seasons open abroad in September
        return _PRESEASON
    played = re.search(r"Game (\d+)", banner)
    in_spring = 4 <= day.month <= 8 or (day.year, day.month) == (2020, 9)
    return PLAYOFFS if in_spring and played and int(played[1][:3]) <= _LONGEST_PLAYOFF_RUN else REGULAR_SEASON


def _shifts(page: Any, side: str) -> list[Shift]:
    shifts: list[Shift] = []
    sweater, previous = None, None
    for row in page.iter("tr"):
        columns = row.findall("td")
        if columns and "playerHeading" in columns[0].get("class", ""):
            heading = re.match(r"\s*(\d{1,3})\b", columns[0].text or "")
            sweater, previous = int(heading[1]) if heading else None, None
        elif len(columns) == 6:
            _, period, start, end, duration, _ = (tidy(column.text or "") for column in columns)
            if "/" in start:  # elapsed / left
                times = [clock_seconds(cell.partition("/")[0]) for cell in (start, end, duration)]
                previous = Shift(
                    side, None, _period(period, times[0], previous), times[0], times[1], times[2], sweater
                )
                shifts.append(previous)
    return shifts


def _period(cell: str, start: float | None, previous: Shift | None) -> int:
    digits = re.search(r"\d{1,2}", cell)
    if "OT" in cell.upper():
        return 3 + (int(digits[0]) if digits else 1)
    if digits:
        return int(digits[0])
    if previous is None:
        return 1
    return previous.period + ((start or 0) < (previous.start or 0))  # blank: the clock shows a new period
