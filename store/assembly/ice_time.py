"""Chooses, among a game's sources, the best account of who was on the ice."""

from collections import Counter
from typing import NamedTuple

from store.assembly.plays import ordered_plays
from store.assembly.roster import add_players_of_plays
from store.assembly.shifts import Spells, spells_from_lists, spells_from_shifts
from store.assembly.shootout import split_shootout
from store.labels import PERIOD_SECONDS
from store.record import MARKERS, PENALTY, GameRecord, Person, Play

SHIFTS = "shifts"
ESTIMATED = "estimated"
_ENOUGH_TO_JUDGE = 20
_PLAYS_TO_TRY = 80
# Whoever acts is nearly always on the ice by his own game's shifts; by another's, a third of the time.
_LEAST_FIT = 0.6
# Shifts are exact, so an estimate replaces them only where they are far shorter.
_MUCH_SHORTER = 0.8


class _Chart(NamedTuple):
    spells: Spells
    repairs: Counter[str]  # these count only if the chart is used


class _TeamShifts(NamedTuple):
    chart: int
    spells: Spells


def best_ice_time(
    main: GameRecord,
    records: list[GameRecord],
    teams: tuple[str, str],
    plays: list[Play],
    people: dict[str, Person],
    repairs: Counter[str],
) -> tuple[Spells, str]:
    """Each side's shifts from its fullest source, or else an estimate from on-ice lists; and which it is."""
    ends = {play.period: float(PERIOD_SECONDS) for play in plays if play.type not in MARKERS}
    if 4 in ends and (overtime := main.rules.overtime_seconds):
        ends[4] = min(ends[4], overtime)  # some charts run the last shifts on to 20:00
    charts = []
    for record in records:
        if record.shifts:
            mended = Counter(record.repairs if record is not main else None)
            charts.append(_Chart(spells_from_shifts(record.shifts, people, teams, ends, mended), mended))
    charted = [chart.spells for chart in charts]
    home = _best_side(charted, True, plays, people, repairs)
    away = _best_side(charted, False, plays, people, repairs)
    estimate = _estimate(main, records, plays, people, ends)
    if home and away:
        spells = home.spells | away.spells
        if not estimate or _seconds(spells) >= _MUCH_SHORTER * _seconds(estimate):
            for index in {home.chart, away.chart}:
                repairs.update(charts[index].repairs)
            return spells, SHIFTS
    return (estimate, ESTIMATED) if estimate else ({}, "")


def _estimate(
    main: GameRecord,
    records: list[GameRecord],
    plays: list[Play],
    people: dict[str, Person],
    ends: dict[int, float],
) -> Spells:
    with_lists = [record for record in records if any(play.home_on_ice for play in record.plays)]
    if not with_lists:
        return {}
    listed = max(with_lists, key=lambda record: len(record.plays))
    if listed is not main:
        plays = ordered_plays(split_shootout(listed)[0], Counter())
        add_players_of_plays(people, plays, Counter())
    return {key: spans for key, spans in spells_from_lists(plays).items() if key[1] in ends}


def _seconds(spells: Spells) -> float:
    return sum(end - start for spans in spells.values() for start, end in spans)


def _best_side(
    charts: list[Spells], home: bool, plays: list[Play], people: dict[str, Person], repairs: Counter[str]
) -> _TeamShifts | None:
    """The first chart whose time for this side is within 1% of the longest, and that side's part of it."""
    sides = [{key: spans for key, spans in chart.items() if people[key[0]].home == home} for chart in charts]
    for side in sides:
        if side and not _fits(side, home, plays):
            repairs["a team's shifts dropped, as they do not fit the plays"] += 1
            side.clear()
    seconds = list(map(_seconds, sides))
    enough = 0.99 * max(seconds, default=0)
    for index, time in enumerate(seconds):
        if time and time >= enough:
            return _TeamShifts(index, sides[index])
    return None


def _fits(side: Spells, home: bool, plays: list[Play]) -> bool:
    """Whether these can be this game's shifts, judged on the time that they cover."""
    covered: dict[int, float] = {}
    for (_, period), spans in side.items():
        covered[period] = max(covered.get(period, 0), spans[-1][1])
    own = [
        (play.player, play.period, play.second or 0)
        for play in plays
        if play.home == home and play.player and play.type != PENALTY
    ]
    on_ice = [
        any(start <= second <= end for start, end in side.get((player, period), ()))
        for player, period, second in own[:: 1 + len(own) // _PLAYS_TO_TRY]
        if second <= covered.get(period, -1)
    ]
    return len(on_ice) < _ENOUGH_TO_JUDGE or sum(on_ice) >= _LEAST_FIT * len(on_ice)
