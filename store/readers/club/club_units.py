"""The units of a club's clocks and locations, which its file need not state."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from store.files.tables import cells
from store.files.tables.rows import Rows
from store.labels import PERIOD_SECONDS
from store.record import UNBLOCKED, GameRecord, Play

_PERIOD_MINUTES = PERIOD_SECONDS / 60
_DOT_CLOCK = re.compile(r"(\d\d?)(?:[.,]([0-5]\d?))?")
_ENOUGH_CLOCKS = 30
_ENOUGH_FRACTIONS = 12  # that many decimal fractions all stay below .60 once in 500 times

_FEET_IN_A_METRE = 1 / 0.3048
_END_BOARDS = 105  # feet
_SIDE_BOARDS = 42.5
_END_BOARDS_METRES = 31
_SIDE_BOARDS_METRES = 15.5
_SLOT_METRES = 15
_FEW_SHOTS = 3
_MANY_SHOTS = 10
_OFF_CENTRE = 8
_IS_METRIC = {
    **dict.fromkeys(("m", "metre", "metres", "meter", "meters"), True),
    **dict.fromkeys(("ft", "foot", "feet"), False),
}


class Clocks(NamedTuple):
    """Seconds elapsed in the period, for each row."""

    starts: list[float | None]
    ends: list[float | None]


def read_clocks(rows: Rows, record: GameRecord) -> Clocks:
    written = map(cells.tidy, {*rows.raw("clock"), *rows.raw("end")})
    if not _are_dot_clocks(cell for cell in written if cells.key(cell) not in ("", "na")):
        return Clocks(rows.seconds("clock", like="end"), rows.seconds("end", like="clock"))
    record.notes.append("Clocks such as 12.34 are read as minutes and seconds, 12:34.")
    return Clocks(rows.read("clock", _dot_clock), rows.read("end", _dot_clock))


def _are_dot_clocks(written: Iterable[str]) -> bool:
    """A spreadsheet shortens 12.30 to 12.3, which only the other cells can tell from decimal minutes."""
    matches = []
    for cell in written:
        match = _DOT_CLOCK.fullmatch(cell)
        if match is None or int(match[1]) > _PERIOD_MINUTES:
            return False
        matches.append(match)
    in_full = [match for match in matches if len(match[2] or "") == 2]
    if len({match[2] for match in in_full}) >= _ENOUGH_FRACTIONS:
        return True
    return bool(in_full) and all(match in in_full or not match[2] for match in matches)


def _dot_clock(cell: str) -> float | None:
    match = _DOT_CLOCK.fullmatch(cells.text(cell))
    return None if match is None else 60.0 * int(match[1]) + int((match[2] or "").ljust(2, "0"))


def check_clock(rows: Rows, plays: list[Play]) -> None:
    """`plays` has one for each timed row, shifts included."""
    seconds = [play.second or 0 for play in plays]
    if 0 < max(seconds, default=0) <= _PERIOD_MINUTES:
        has_fractions = any(second % 1 for second in seconds)
        if len(plays) >= _ENOUGH_CLOCKS or (has_fractions and len({play.period for play in plays}) > 1):
            raise rows.error(0, "clock", "starts a clock in minutes; write 12:34, or 754 for seconds")


def check_direction_of_time(rows: Rows, plays: list[Play]) -> None:
    forwards = Counter(
        (after.second or 0) > (before.second or 0)
        for before, after in pairwise(plays)
        if before.period == after.period and before.second != after.second
    )
    if forwards[False] >= 3 and forwards[False] > 4 * forwards[True]:
        raise rows.error(0, "clock", "starts a countdown; give time elapsed, earliest first")


def settle_locations(rows: Rows, plays: list[Play], record: GameRecord) -> None:
    """Turn metres into feet, and find the frame. `plays` has one for each row."""
    shots = [play for play in plays if play.type in UNBLOCKED and play.x and not play.shootout]
    metric = next((unit for unit in rows.read_or_note("units", _is_metric) if unit is not None), None)
    if metric is None and _fit_a_rink_in_metres(plays, shots):
        metric = len(shots) >= _FEW_SHOTS
        reading = "metres" if metric else "feet, but may be metres"
        record.notes.append(
            f"Locations that all lie within 31 of centre ice are read as {reading}. "
            "A column `units` with `feet` or `metres` settles it."
        )
    for row, play in enumerate(plays):
        if metric:
            _convert_to_feet(play)
        if play.x and abs(play.x) > _END_BOARDS:
            raise rows.error(row, "x", "is off the rink; measure from centre ice")
    across = [shot.y for shot in shots if shot.y is not None]
    if len(across) >= _MANY_SHOTS and min(across) >= 0 and median(across) > _OFF_CENTRE:
        record.faults.append(f"{rows.table.file}: no shot has a negative y; measure from centre ice")
    leftwards = sum((shot.x or 0) < 0 for shot in shots)
    record.frame = "actor" if leftwards <= 0.1 * len(shots) else "rink"


def _is_metric(cell: str) -> bool | None:
    unit = cells.word(cell)
    if unit and unit not in _IS_METRIC:
        raise ValueError("is neither feet nor metres")
    return _IS_METRIC.get(unit)


def _fit_a_rink_in_metres(plays: list[Play], shots: list[Play]) -> bool:
    """Read as feet, such a game would never leave the middle of the neutral zone."""
    return any(abs(shot.x or 0) > _SLOT_METRES for shot in shots) and all(
        abs(play.x or 0) <= _END_BOARDS_METRES and abs(play.y or 0) <= _SIDE_BOARDS_METRES for play in plays
    )


def _convert_to_feet(play: Play) -> None:
    def along(metres: float | None) -> float | None:
        return metres and round(metres * _FEET_IN_A_METRE, 1)

    def across(metres: float | None) -> float | None:
        feet = along(metres)
        if feet and abs(feet) <= _SIDE_BOARDS_METRES * _FEET_IN_A_METRE:  # a wide rink's boards become ours
            return max(-_SIDE_BOARDS, min(feet, _SIDE_BOARDS))
        return feet

    play.x = along(play.x)
    play.y = across(play.y)
    play.target_x = along(play.target_x)
    play.target_y = across(play.target_y)
