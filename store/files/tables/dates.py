"""Dates in the spellings that people and spreadsheets use."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta

from dateutil.parser import parse

from store.files.tables.cells import identifier, tidy

_YEAR_FIRST = re.compile(r"(\d{4})([-/.]?)(\d\d?)\2(\d\d?)(?:[ T].*)?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?:,? .*)?")
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_NO_DATE = "is not a date, such as 2024-01-31"


def day_comes_first(column: Iterable[str]) -> bool | None:
    """What dates such as 14/2/2022 say about those such as 8/2/2022; None if nothing, or both."""
    matches = [match for cell in column if (match := _YEAR_LAST.fullmatch(tidy(cell)))]
    day_first = any(int(match[1]) > 12 for match in matches)
    month_first = any(int(match[3]) > 12 for match in matches)
    return None if day_first == month_first else day_first


def read_date(cell: str, day_first: bool | None) -> date | None:
    value = identifier(cell)
    if value is None:
        return None
    if re.fullmatch(r"[1-6]\d{4}", value):
        return _SPREADSHEET_EPOCH + timedelta(int(value))
    if match := _YEAR_FIRST.fullmatch(value):
        return _date(int(match[1]), int(match[3]), int(match[4]))
    if match := _YEAR_LAST.fullmatch(value):
        first = int(match[1])
        second = int(match[3])
        year = int(match[4])
        if max(first, second) > 12 or first == second:
            day_first = first > 12
        elif day_first is None and match[2] != ".":
            raise ValueError("may have the day or the month first; write dates as 2024-01-31")
        day, month = (second, first) if day_first is False else (first, second)
        return _date(year if year > 99 else year + (2000 if year < 70 else 1900), month, day)
    return _with_month_name(value)


def _date(year: int, month: int, day: int) -> date:
    try:
        return date(year if 1900 < year < 2100 else 0, month, day)
    except ValueError:
        raise ValueError(_NO_DATE) from None


def _with_month_name(value: str) -> date:
    try:
        # The parser fills in what is missing; two defaults show whether it had to.
        [found] = {
            parse(value, default=default, dayfirst=True, ignoretz=True).date()
            for default in (datetime(2001, 1, 1), datetime(2002, 3, 3))
        }
    except (ValueError, ArithmeticError):
        raise ValueError(_NO_DATE) from None
    if not re.search("[A-Za-z]{3}", value):
        raise ValueError(_NO_DATE)
    return _date(found.year, found.month, found.day)
