"""The units of a club's clocks and locations, which its file need not state."""

import re
from collections.abc import Iterable
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from store.files.tables import cells
from store.files.tables.rows import Rows
from store.labels import PERIOD_SECONDS
from store.readers.club.club_actions import ROSTER, SHIFT
from store.record import FACEOFF, PERIOD_START, REGULATION_PERIODS, UNBLOCKED, GameRecord, Play

_PERIOD_MINUTES = PERIOD_SECONDS / 60
_DOT_CLOCK = re.compile(r"(\d\d?)(?:[.,]([0-5]\d?))?")
_OPENINGS = (FACEOFF, PERIOD_START, SHIFT)
_SHORT_OVERTIME = 300
_MOSTLY = 4  # times as often as not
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


def settle_direction_of_time(
    rows: Rows, plays: list[Play], ends: list[float | None], record: GameRecord
) -> list[float | None]:
    """Turn a clock that counts down into time elapsed. Returns the `ends` of the rows, likewise."""
    timed = [play for play in plays if play.second is not None and not play.shootout and play.type != ROSTER]
    if not _counts_down(rows, timed, _spans(plays, ends)):
        return ends
    lengths = {period: _period_length(timed, period, record) for period in {play.period for play in timed}}
    turned = [
        None if end is None or play.period not in lengths else lengths[play.period] - end
        for play, end in zip(plays, ends, strict=True)
    ]
    for play in timed:
        play.second = lengths[play.period] - (play.second or 0)
    minutes = lengths[min(lengths)] / 60
    record.notes.append(f"The clock counts down, and is read as the time left of {minutes:g} minutes.")
    return turned


def _spans(plays: list[Play], ends: list[float | None]) -> list[float]:
    """Each shift's end minus its start."""
    shifts = [(play.second, end) for play, end in zip(plays, ends, strict=True) if play.type == SHIFT]
    return [end - start for start, end in shifts if start is not None and end is not None]


def _counts_down(rows: Rows, timed: list[Play], spans: list[float]) -> bool:
    """A clock that falls from row to row may also be time elapsed, with the latest play first."""
    if spans:
        return sum(span < 0 for span in spans) > max(_MOSTLY * sum(span > 0 for span in spans), 1)
    steps = list(pairwise(timed))
    ticks = [
        (after.second or 0) - (before.second or 0) for before, after in steps if before.period == after.period
    ]
    clock = _direction(ticks, least=_FEW_SHOTS)
    periods = _direction([after.period - before.period for before, after in steps], least=1)
    if periods or clock >= 0:
        return clock * periods < 0
    if timed[0].type in _OPENINGS and _is_whole_minutes(timed[0]):
        return True
    raise rows.error(
        0, "clock", "starts a countdown, or the latest play is first; give time elapsed, in order"
    )


def _direction(steps: list[float], least: int) -> int:
    """+1 if they nearly all rise, -1 if they nearly all fall, and otherwise 0."""
    rises = sum(step > 0 for step in steps)
    falls = sum(step < 0 for step in steps)
    if max(rises, falls) < least or max(rises, falls) <= _MOSTLY * min(rises, falls):
        return 0
    return 1 if rises > falls else -1


def _is_whole_minutes(play: Play) -> bool:
    return bool(play.second) and not (play.second or 0) % 60


def _period_length(timed: list[Play], period: int, record: GameRecord) -> float:
    """The clock at its opening faceoff, or else the usual length."""
    overtime = period > REGULATION_PERIODS
    alike = [play for play in timed if (play.period > REGULATION_PERIODS) == overtime]
    first = max(alike, key=lambda play: (play.second, play.type in _OPENINGS))
    if first.type in _OPENINGS and _is_whole_minutes(first):
        return first.second or 0
    is_short = overtime and not record.playoffs and (first.second or 0) <= _SHORT_OVERTIME
    return _SHORT_OVERTIME if is_short else PERIOD_SECONDS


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
