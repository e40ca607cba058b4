"""When each player was on the ice: cleaned from shifts, or estimated from on-ice lists."""

from collections import Counter, defaultdict
from itertools import pairwise

from store.assembly.roster import sides_of_teams
from store.labels import PERIOD_SECONDS
from store.record import Person, Play, Shift

# (player id, period) -> (start, end) in order, never overlapping
Spells = dict[tuple[str, int], list[tuple[float, float]]]


def spells_from_shifts(
    shifts: list[Shift],
    people: dict[str, Person],
    teams: tuple[str, str],
    periods: set[int],
    repairs: Counter[str],
) -> Spells:
    """Clean a chart. `teams` is (home, away); players whom no roster places are added to `people`."""
    sides = sides_of_teams(shifts, people, *teams)
    by_sweater = {(person.home, person.number): person.id for person in people.values()}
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
        span = _span(shift, repairs)
        if span and shift.period in periods:
            person = people.get(player) or people.setdefault(player, Person(player))
            if person.home is None:
                person.home = home
            spells[player, shift.period].append(span)
    return {key: _merge_overlaps(spans, repairs) for key, spans in spells.items()}


def _span(shift: Shift, repairs: Counter[str]) -> tuple[float, float] | None:
    start, end = shift.start, shift.end
    if start is None or not 0 <= start <= PERIOD_SECONDS:
        repairs["shifts without a start dropped"] += 1
        return None
    if end is None or not start <= end <= PERIOD_SECONDS:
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
    listed = [play for play in plays if play.home_on_ice and play.away_on_ice and not play.penalty_shot]
    spells: Spells = defaultdict(list)
    for before, after in pairwise(listed):
        start, end = before.second or 0, after.second or 0
        if before.period != after.period or start == end:
            continue
        middle = (start + end) / 2
        for play, span in ((before, (start, middle)), (after, (middle, end))):
            for player in {*play.home_on_ice, *play.away_on_ice}:
                spans = spells[player, play.period]
                if spans and spans[-1][1] == span[0]:
                    spans[-1] = spans[-1][0], span[1]
                else:
                    spans.append(span)
    return spells
