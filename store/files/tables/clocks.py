"""Game clocks, also after a spreadsheet has taken `12:34` for a time of day."""

import re
from collections.abc import Iterable

from store.files.tables.cells import CellError, text
from store.labels import PERIOD_SECONDS

_CLOCK = re.compile(
    r"(?:(?:1899|1900|1904|1970)-\d\d-\d\d[ T])?"  # the day on which a spreadsheet puts a bare time
    r"(\d{1,3}):([0-5]?\d(?:[.,]\d+)?)(?::([0-5]\d(?:[.,]\d+)?))? ?(?:([ap])\.?m\.?)?",
    re.IGNORECASE,
)
_DAY = 86_400


def read_clocks(column: Iterable[str]) -> dict[str, float | None]:
    """The seconds in each cell of a column of clocks."""
    seconds: dict[str, float | None] = {}
    long: dict[str, tuple[float, ...]] = {}
    for cell in column:
        parts = _parts(cell)
        if len(parts) == 3:
            long[cell] = parts
        else:
            seconds[cell] = parts[0] * 60 + parts[1] if parts else None
    with_hours = [cell for cell, parts in long.items() if parts[0]]
    with_seconds = [cell for cell, parts in long.items() if parts[2]]
    if with_hours and with_seconds:
        raise CellError(with_hours[0], "is not minutes and seconds, such as 12:34")
    if not with_hours and not with_seconds and (doubtful := [cell for cell in long if long[cell][1]]):
        raise CellError(
            doubtful[0], "may be minutes or seconds; write it as minutes and seconds, such as 12:34"
        )
    first = 0 if with_hours else 1  # 12:34:00, or 00:12:34
    return seconds | {cell: parts[first] * 60 + parts[first + 1] for cell, parts in long.items()}


def _parts(cell: str) -> tuple[float, ...]:
    try:
        clock = text(cell)
    except ValueError as error:
        raise CellError(cell, str(error)) from error
    if not clock:
        return ()
    match = _CLOCK.fullmatch(clock)
    if match is None:
        raise CellError(cell, "is not minutes and seconds, such as 12:34")
    first, *rest = (float(part.replace(",", ".")) for part in match.groups()[:3] if part)
    if match[4]:
        first = first % 12 + (12 if match[4].lower() == "p" else 0)
    return first, *rest


def from_fractions_of_a_day(values: list[float | None]) -> list[float | None]:
    """Seconds, where a spreadsheet has saved its times as numbers; any other column stays as it is."""
    latest = max(filter(None, values), default=0)
    if not 0 < latest < 1 or len(set(values)) < 5:
        return values
    scale = _DAY if latest * _DAY <= PERIOD_SECONDS + 0.5 else _DAY / 60
    return [value and round(value * scale, 1) for value in values]
