"""The NHL's HTML shift reports: one for each team, with sweater numbers in place of ids.

Those of Canadian rinks can be bilingual, so a report is read by its structure and not by its words.
"""

import re
from datetime import date
from pathlib import PurePath
from typing import Any

from store.errors import ReadError, UnrecognisedFile
from store.files.tables.cells import key, tidy
from store.labels import PLAYOFFS, REGULAR_SEASON, clock_seconds, season_start
from store.readers.nhl.common import nhl_record
from store.record import GameRecord, Shift

_PRESEASON = 1
_MONTHS = (
    "january janvier jan janv", "february fevrier feb fev fevr", "march mars", "april avril apr avr",
    "may mai", "june juin jun", "july juillet jul juil", "august aout aug", "september septembre sep sept",
    "october octobre oct", "november novembre nov", "december decembre dec",
)  # fmt: skip
_MONTH_NUMBERS = {name: number for number, names in enumerate(_MONTHS, 1) for name in names.split()}
_SHIFT_CLOCK = re.compile(r"\d:\d\d(?:\s|&nbsp;)*/")  # elapsed / left
_GAME_NUMBER = re.compile(r"\D*\b(\d{4})")
_OVERTIME = re.compile(r"OT|PR", re.IGNORECASE)  # prolongation
_SHOOTOUT = re.compile(r"\b(SO|TB)\b", re.IGNORECASE)  # tirs de barrage
_FILE_NAME = re.compile(r"T[HV]0([123])(\d{4})", re.IGNORECASE)
_LONGEST_PLAYOFF_RUN = 30


def read(text: str, name: str) -> GameRecord:
    if "playerHeading" not in text or "teamHeading" not in text or not _SHIFT_CLOCK.search(text):
        raise UnrecognisedFile("a web page that is not an NHL shift report, or is one without shifts")
    from lxml import etree

    page = etree.fromstring(text.encode(), etree.HTMLParser(encoding="utf-8", no_network=True))
    if page is None:
        raise ReadError("a damaged shift report")
    file_name = PurePath(name).name
    banners = {"home": _cells(page, "Home"), "away": _cells(page, "Visitor")}
    side = _side(page, banners)
    info = _cells(page, "GameInfo")
    day = next(filter(None, map(_day, info)), None)
    numbers = [match[1] for cell in info if (match := _GAME_NUMBER.fullmatch(cell))]
    if side is None or day is None or not numbers:
        raise ReadError("the heading of this shift report does not give its team, date and game number")
    game_type = _game_type(file_name, numbers[-1], day, banners[side][-1])
    game_id = f"{season_start(day, game_type == PLAYOFFS)}0{game_type}{numbers[-1]}"
    record = nhl_record(f"nhl-html-shifts-{side}", game_id, priority=5)
    record.date = day.isoformat()
    _add_shifts(record, page, side)
    if not record.shifts:
        record.problem = "no shift could be read in the HTML report; the NHL may have changed its layout"
    elif "</html>" not in text[-2000:].lower():
        record.problem = f"the HTML report of the {side} team's shifts is cut short"
    return record


def _text(element: Any) -> str:
    return tidy(" ".join(element.itertext()))


def _cells(page: Any, table_id: str) -> list[str]:
    """The text of a table's innermost cells, without the blank ones."""
    return list(filter(None, map(_text, page.xpath(f"(//table[@id='{table_id}'])[1]//td[not(.//td)]"))))


def _words(text: str) -> set[str]:
    return set(map(key, re.findall(r"[^\W\d]+", text)))


def _side(page: Any, banners: dict[str, list[str]]) -> str | None:
    """Whose banner shares the most words with the team's heading. French puts them in another order."""
    headings = page.xpath("//td[contains(@class, 'teamHeading')]")
    team = _words(_text(headings[0])) if headings else set()
    shared = {side: len(team & _words(" ".join(banner))) for side, banner in banners.items()}
    if shared["home"] == shared["away"]:
        return None
    return "home" if shared["home"] > shared["away"] else "away"


def _day(cell: str) -> date | None:
    """From `Tuesday, October 10, 2023`, from `mardi 10 octobre 2023`, or from both together."""
    months = {_MONTH_NUMBERS[word] for word in _words(cell) if word in _MONTH_NUMBERS}
    year = re.search(r"\b(19|20)\d\d\b", cell)
    day = re.search(r"\b\d\d?(?!\d)", cell)
    if len(months) != 1 or year is None or day is None:
        return None
    try:
        return date(int(year[0]), months.pop(), int(day[0]))
    except ValueError:
        return None


def _game_type(file_name: str, number: str, day: date, banner: str) -> int:
    """Only the NHL's file name says it. Under another name, the date and the team's game count do."""
    if (named := _FILE_NAME.search(file_name)) and named[2] == number:
        return int(named[1])
    if day.month == 9 and day.year != 2020 and int(number) > 4:  # a few seasons open abroad in September
        return _PRESEASON
    played = re.search(r"(\d+)", banner)
    in_spring = 4 <= day.month <= 8 or (day.year, day.month) == (2020, 9)
    return PLAYOFFS if in_spring and played and int(played[1][:3]) <= _LONGEST_PLAYOFF_RUN else REGULAR_SEASON


def _add_shifts(record: GameRecord, page: Any, side: str) -> None:
    sweater = None
    previous = None
    in_shootout = 0
    for row in page.iter("tr"):
        columns = row.findall("td")
        if columns and "playerHeading" in columns[0].get("class", ""):
            heading = re.match(r"\s*(\d{1,3})\b", columns[0].text or "")
            sweater = int(heading[1]) if heading else None
            previous = None
        elif len(columns) == 6:
            _, period, *clocks, _ = (tidy(column.text or "") for column in columns)
            if not any(map(_SHIFT_CLOCK.search, clocks)):
                continue  # a heading
            if _SHOOTOUT.search(period):
                in_shootout += 1
                continue
            start, end, duration = (clock_seconds(cell.partition("/")[0]) for cell in clocks)
            previous = Shift(side, None, _period(period, start, previous), start, end, duration, sweater)
            record.shifts.append(previous)
    if in_shootout:
        record.repairs["shifts in a shootout left out"] = in_shootout


def _period(cell: str, start: float | None, previous: Shift | None) -> int:
    digits = re.search(r"\d{1,2}", cell)
    if _OVERTIME.search(cell):
        return 3 + (int(digits[0]) if digits else 1)
    if digits:
        return int(digits[0])
    if previous is None:
        return 1
    clock_restarted = (start or 0) < (previous.start or 0)
    return previous.period + 1 if clock_restarted else previous.period
