"""Who is in the box, and until when, worked out from the penalties and goals so far.

It uses the standard library alone, since the reader of a feed without manpower imports it too.
"""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import NamedTuple

MINOR, DOUBLE_MINOR, MAJOR = 2, 4, 5  # minutes
SEATS = 2  # a third penalty waits for one of the first two to end


class _Call(NamedTuple):
    side: int  # 0 for the visitor, and 1 for the home team
    offender: Hashable  # a player, or a number of its own where there is none
    minutes: int


@dataclass(frozen=True)
class _Sentence:
    """One player's penalties. They are served one after the other, any major first."""

    side: int
    offender: Hashable
    minors_from: float
    ends: float


def minutes_short(minutes: int) -> int:
    """A misconduct's tens leave nobody short, so 12 is a minor, and 15 or 25 a major."""
    return minutes % 10 if minutes % 10 in (MINOR, DOUBLE_MINOR, MAJOR) else 0


def _uncancelled(calls: list[_Call]) -> list[_Call]:
    """Of one whistle's calls. Minors cancel one for one, and so do majors, leaving fewest players off."""
    terms = []
    for call in calls:
        terms += [call._replace(minutes=MINOR)] * 2 if call.minutes == DOUBLE_MINOR else [call]
    load = Counter(term.offender for term in terms)
    terms.sort(key=lambda term: (-term.minutes, -load[term.offender]))
    surplus = Counter((term.side, term.minutes) for term in terms)
    surplus -= Counter((1 - term.side, term.minutes) for term in terms)
    kept = []
    for term in terms:
        if surplus[term.side, term.minutes] > 0:
            surplus[term.side, term.minutes] -= 1
            kept.append(term)
    return kept


def _with_call(box: list[_Sentence], call: _Call, now: float) -> list[_Sentence]:
    others = [one for one in box if one.offender != call.offender]
    seats_free = _seats_free(others, call.side)
    empty = _Sentence(call.side, call.offender, max(seats_free[0], now), max(seats_free[0], now))
    own = next((one for one in box if one.offender == call.offender), empty)
    minors_from = own.minors_from + 60 * MAJOR * (call.minutes == MAJOR)
    return [*others, replace(own, minors_from=minors_from, ends=own.ends + 60 * call.minutes)]


def _after_a_goal(box: list[_Sentence], side: int, now: float) -> list[_Sentence]:
    """If the side is short-handed, the first of the minors that it is serving ends."""
    own = [one for one in box if one.side == side]
    on_a_minor = [one for one in own if one.minors_from <= now]
    if not on_a_minor or min(len(own), SEATS) <= min(len(box) - len(own), SEATS):
        return box

    def left_of_minor(sentence: _Sentence) -> float:
        return (sentence.ends - now) % (60 * MINOR) or 60 * MINOR

    first = min(on_a_minor, key=left_of_minor)
    return [replace(one, ends=one.ends - left_of_minor(one)) if one is first else one for one in box]


def _seats_free(box: list[_Sentence], side: int) -> list[float]:
    return ([0.0] * SEATS + sorted(one.ends for one in box if one.side == side))[-SEATS:]


class PenaltyBox:
    """One game's. Times are seconds since its opening faceoff, and must come in order."""

    def __init__(self, short_handed_goal_ends_a_minor: bool = False) -> None:
        self._any_goal_frees = short_handed_goal_ends_a_minor
        self._whistle = 0.0
        self._before: list[_Sentence] = []  # the sentences of earlier whistles
        self._calls: list[_Call] = []  # of this whistle, which may yet cancel one another
        self._sentences: list[_Sentence] = []

    def call(self, now: float, side: int, offender: Hashable, minutes: int) -> None:
        self._move_to(now)
        self._calls.append(_Call(side, offender, minutes))
        self._settle()

    def goal(self, now: float, scoring_side: int) -> None:
        self._move_to(now)
        boxed = Counter(one.side for one in self._before)
        is_short = boxed[scoring_side] > boxed[1 - scoring_side]
        freed = scoring_side if is_short and self._any_goal_frees else 1 - scoring_side
        self._before = [one for one in _after_a_goal(self._before, freed, now) if one.ends > now]
        self._settle()

    def seats_free(self, side: int) -> list[float]:
        """When each of a side's seats empties. A time in the past means that it is empty."""
        return _seats_free(self._sentences, side)

    def _move_to(self, now: float) -> None:
        if now != self._whistle:
            self._before = [one for one in self._sentences if one.ends > now]
            self._calls = []
            self._whistle = now

    def _settle(self) -> None:
        self._sentences = self._before
        for call in _uncancelled(self._calls):
            self._sentences = _with_call(self._sentences, call, self._whistle)
