"""Finds who started in goal, and goalies whose position is not given, whose nets would look empty."""

from collections import Counter

from store.assembly.shifts import Spells
from store.game import UNKNOWN, Appearance, Event, Stint
from store.labels import PERIOD_SECONDS
from store.record import Person, Play

_LONGER_THAN_ANY_SKATER = 240
# With its goalie a team averages nearly six players on the ice; without, just under five.
_PLAYERS_WITH_GOALIE = 5.4
_Spans = list[tuple[float, float]]


def find_goalies(people: dict[str, Person], spells: Spells, plays: list[Play], repairs: Counter[str]) -> None:
    """A goalie is whoever faces a shot, or else stays on for minutes while no other goalie does."""
    for player in {play.goalie for play in plays if play.goalie} & people.keys():
        people[player].position = people[player].position or "G"
    for home in (True, False):
        if all(person.position for person in people.values() if person.home == home):
            continue
        spans: dict[str, _Spans] = {}
        for (player, period), own in spells.items():
            if people[player].home == home:
                offset = period * PERIOD_SECONDS
                spans.setdefault(player, []).extend((offset + start, offset + end) for start, end in own)
        everyone = [span for own in spans.values() for span in own]
        if _length(everyone) < _PLAYERS_WITH_GOALIE * _covered(everyone):
            continue
        in_net = [span for player, own in spans.items() if people[player].position == "G" for span in own]
        longest = {player: max(end - start for start, end in own) for player, own in spans.items()}
        actions = Counter(play.player for play in plays)
        for player in sorted(spans, key=lambda player: (-longest[player], actions[player], player)):
            if people[player].position or longest[player] < _LONGER_THAN_ANY_SKATER:
                continue
            if _covered(in_net + spans[player]) - _covered(in_net) > 0.9 * _length(spans[player]):
                people[player].position = "G"
                in_net += spans[player]
                repairs["goalies told by their ice time"] += 1


def with_starters(
    appearances: list[Appearance], events: list[Event], stints: list[Stint]
) -> list[Appearance]:
    """Mark each side's starting goalie, unless the source has."""
    marked = list(appearances)
    for home in (True, False):
        goalies = [row for row in appearances if row.home == home and row.position == "G"]
        if not any(row.starter for row in goalies):
            slot = _first_in_net({row.slot for row in goalies}, events, stints)
            if slot != UNKNOWN:
                marked[slot] = marked[slot]._replace(starter=True)
    return marked


def _first_in_net(goalies: set[int], events: list[Event], stints: list[Stint]) -> int:
    """Whoever is on at the opening faceoff; else the first to face an attempt; else the only one dressed."""
    if stints and (stints[0].period, stints[0].start) == (1, 0):
        opening = [slot for slot in goalies if stints[0].on_ice >> slot & 1]
        if len(opening) == 1:
            return opening[0]
    only_one = min(goalies) if len(goalies) == 1 else UNKNOWN
    return next((event.goalie for event in events if event.goalie in goalies), only_one)


def _length(spans: _Spans) -> float:
    return sum(end - start for start, end in spans)


def _covered(spans: _Spans) -> float:
    """Seconds within at least one span."""
    total = reached = 0.0
    for start, end in sorted(spans):
        if end > reached:
            total = total + end - max(start, reached)
            reached = end
    return total
