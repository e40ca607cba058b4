"""Shifts from a play-by-play that has a row for each line change."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from store.record import Person, Shift

SIDES = {True: "home", False: "away"}


class Change(NamedTuple):
    """Who comes on and who goes off at one row. A play has neither, but shows how far the period ran."""

    period: int
    second: float | None
    coming: list[str]
    going: list[str]


def shifts_from_changes(changes: Iterable[Change], people: dict[str, Person]) -> list[Shift]:
    """From the row that brings a player on to the one that takes him off, or to the period's end."""
    moves: dict[tuple[str, int], dict[float, int]] = defaultdict(Counter)
    period_ends: dict[int, float] = {}
    for period, second, coming, going in sorted(changes, key=lambda change: change.second or 0):
        if second is None:
            continue
        period_ends[period] = second
        for player in coming:
            moves[player, period][second] += 1
        for player in going:
            moves[player, period][second] -= 1
    shifts = []
    for (player, period), steps in sorted(moves.items()):
        home = people[player].home if player in people else None
        team = "" if home is None else SIDES[home]
        open_shifts = 0  # overlapping shifts bring a player on twice
        start = 0.0
        for second, step in steps.items():
            if open_shifts and second > start:
                shifts.append(Shift(team, player, period, start, second))
            open_shifts = max(open_shifts + step, 0)
            start = second
        if open_shifts and period_ends[period] > start:
            shifts.append(Shift(team, player, period, start, period_ends[period]))
    return shifts


def untimed_rows(changes: list[Change]) -> list[int]:
    """The changes that cannot be used, for want of a period or a clock."""
    return [
        row
        for row, change in enumerate(changes)
        if (change.coming or change.going) and (change.second is None or not change.period)
    ]
