"""When each player was on the ice: cleaned from shifts, or estimated from on-ice lists."""

from collections import Counter, defaultdict
from itertools import groupby
from operator import attrgetter

from store.assembly.roster import sides_of_teams
from store.labels import PERIOD_SECONDS
from store.record import Person, Play, Shift

# (player id, period) -> (start, end) in order, never overlapping
Spells = dict[tuple[str, int], list[tuple[float, float]]]
_FEWEST_ON_ICE = 3


def spells_from_shifts(
    shifts: list[Shift],
    people: dict[str, Person],
    teams: tuple[str, str],
    period_ends: dict[int, float],
    repairs: Counter[str],
) -> Spells:
    """Clean a chart. `teams` is (home, away); players whom no roster places are added to `people`.

    Periods that `period_ends` lacks have no plays, and their shifts are left out.
    """
    sides = sides_of_teams(shifts, people, *teams)
    by_sweater = {(person.home, person.number): person.id for person in people.values()}
    placed = {person.id for person in people.values() if person.home is not None}
    spells: Spells = defaultdict(list)
    for shift in shifts:
        home = sides.get(shift.team)
        if home is None:
            repairs["shifts of another game dropped"] += 1
            continue
        player = shift.player
        if player is None and shift.number is not None:
            player = by_sweater.get((home, shift.number))
        if player is None:
            repairs["shifts of an unknown player dropped"] += 1
            continue
        start = shift.start
        end = shift.end
        last = period_ends.get(shift.period, 0)
        # Nearly every shift needs no repair, and shifts are most of an import's rows.
        if start is not None and end is not None and 0 <= start < end <= last and player in placed:
            spells[player, shift.period].append((start, end))
            continue
        span = _span(shift, repairs)
        if span and span[1] > last > 0:
            span = span[0], last
            repairs["shifts cut at the end of their period"] += 1
        if span and span[0] < last:
            person = people.setdefault(player, Person(player))
            if person.home is None:
                person.home = home
            spells[player, shift.period].append(span)
    return {key: _merge_overlaps(spans, repairs) for key, spans in spells.items()}


def _span(shift: Shift, repairs: Counter[str]) -> tuple[float, float] | None:
    start = shift.start
    end = shift.end
    if start is None or not 0 <= start <= PERIOD_SECONDS:
        repairs["shifts without a start dropped"] += 1
        return None
    # Charts end a goalie's overtime at 0:00, as the clock then shows.
    if end is None or not start <= end <= PERIOD_SECONDS or (end == 0 and shift.duration):
        if shift.duration is None or not shift.duration > 0:
            repairs["shifts without an end dropped"] += 1
            return None
        end = min(start + shift.duration, PERIOD_SECONDS)
        repairs["shift ends taken from the duration"] += 1
    if end == start:
        repairs["zero-length shifts dropped"] += 1
        return None
    return start, end


def _merge_overlaps(spans: list[tuple[float, float]], repairs: Counter[str]) -> list[tuple[float, float]]:
    spans.sort()
    merged = spans[:1]
    for start, end in spans[1:]:
        if start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
            repairs["repeated or overlapping shifts merged"] += 1
        else:
            merged.append((start, end))
    return merged


def spells_from_lists(plays: list[Play]) -> Spells:
    """Give half of each gap between ordered plays to the line-up at either end."""
    spells: Spells = defaultdict(list)
    listed = filter(_has_line_ups, plays)
    for period, group in groupby(listed, attrgetter("period")):
        before, *rest = group
        since = dict.fromkeys(before.home_on_ice + before.away_on_ice, 0.0)
        for play in rest:
            if play.home_on_ice != before.home_on_ice or play.away_on_ice != before.away_on_ice:
                middle = ((before.second or 0) + (play.second or 0)) / 2
                staying = {
                    player: since.pop(player, middle) for player in {*play.home_on_ice, *play.away_on_ice}
                }
                _end_spells(spells, since, period, middle)
                since = staying
            before = play
        _end_spells(spells, since, period, before.second or 0)
    return dict(spells)


def _has_line_ups(play: Play) -> bool:
    return min(len(play.home_on_ice), len(play.away_on_ice)) >= _FEWEST_ON_ICE and not play.penalty_shot


def _end_spells(spells: Spells, since: dict[str, float], period: int, end: float) -> None:
    for player, start in since.items():
        if start < end:
            spans = spells[player, period]
            if spans and spans[-1][1] == start:
                start, _ = spans.pop()  # he never left the ice
            spans.append((start, end))
