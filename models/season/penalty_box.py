"""Who is in the box after each play, and until when, worked out from the penalties and goals so far."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from models.season import DOUBLE_MINOR, MAJOR, MINOR, Season

SEATS = 2  # a third penalty waits for one of the first two to end


class _Call(NamedTuple):
    side: int  # 0 for the visitor, and 1 for the home team
    offender: int  # a player, or a negative number of its own where there is none
    minutes: int


@dataclass(frozen=True)
class _Sentence:
    """One player's penalties. They are served one after the other, any major first."""

    side: int
    offender: int
    minors_from: float
    ends: float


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


def _after_a_goal(box: list[_Sentence], conceding: int, now: float) -> list[_Sentence]:
    """A goal against a short-handed side ends the first of the minors that it is serving."""
    own = [one for one in box if one.side == conceding]
    on_a_minor = [one for one in own if one.minors_from <= now]
    if not on_a_minor or min(len(own), SEATS) <= min(len(box) - len(own), SEATS):
        return box

    def left_of_minor(sentence: _Sentence) -> float:
        return (sentence.ends - now) % (60 * MINOR) or 60 * MINOR

    first = min(on_a_minor, key=left_of_minor)
    return [replace(one, ends=one.ends - left_of_minor(one)) if one is first else one for one in box]


def _seats_free(box: list[_Sentence], side: int) -> list[float]:
    return ([0.0] * SEATS + sorted(one.ends for one in box if one.side == side))[-SEATS:]


def penalty_ends(season: Season) -> np.ndarray:
    """(E, 2, 2) after each play, for the visitor and the home team: when each seat in the box empties.

    Times are seconds since the opening faceoff, and one in the past means an empty seat.
    """
    events = season.events
    game = events["game"].to_numpy()
    scored = season.is_type("goal") & ~events["penalty_shot"].to_numpy() & season.is_action
    changes = scored | (season.minutes_short > 0)
    rows = np.flatnonzero(changes)
    offender = np.where(events["player"] >= 0, events["player"], -1 - np.arange(len(events)))
    columns = game, season.elapsed, events["home"].to_numpy(), offender, season.minutes_short
    ends = [[_seats_free([], side) for side in (0, 1)]]
    box: list[_Sentence] = []
    whistle = (-1, 0.0)  # a game and a time
    for number, now, side, player, minutes in zip(*(one[rows].tolist() for one in columns), strict=True):
        if (number, now) != whistle:
            before = [one for one in box if one.ends > now and number == whistle[0]]
            calls: list[_Call] = []
            whistle = number, now
        if minutes:
            calls.append(_Call(side, player, minutes))
        else:
            before = [one for one in _after_a_goal(before, 1 - side, now) if one.ends > now]
        box = before
        for call in _uncancelled(calls):
            box = _with_call(box, call, now)
        ends.append([_seats_free(box, side) for side in (0, 1)])
    latest = np.cumsum(changes)
    same_game = np.concatenate([[-1], game[rows]])[latest] == game
    return np.array(ends)[latest * same_game]


def advantage_by_penalties(season: Season, rows: np.ndarray) -> np.ndarray:
    """Just before each of these plays: the visitors in the box, less the home players."""
    game = season.events["game"].to_numpy()
    before = np.maximum(rows - 1, 0)
    boxed = (penalty_ends(season)[before] > season.elapsed[rows, None, None]).sum(axis=2)
    return (boxed[:, 0] - boxed[:, 1]) * (game[before] == game[rows])
