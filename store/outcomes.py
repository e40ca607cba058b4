"""The words in which a tracker says what became of a shot."""

import re

from store.files.tables.cells import key
from store.record import BLOCKED_SHOT, GOAL, MISSED_SHOT, SHOT

_WORDS = {
    SHOT: "saved save sog shotongoal ongoal onnet ontarget stopped",
    MISSED_SHOT: "missed miss missedshot missednet wide high post hitpost goalpost crossbar offtarget offnet "
    "overnet wideofnet",
    BLOCKED_SHOT: "blocked block blockedshot",
    GOAL: "goal scored score",
}
_OUTCOMES = {word: attempt for attempt, words in _WORDS.items() for word in words.split()}
_PLAIN = ("saved", "missed", "wide", "blocked")  # the others mean less in `high slot` or `goal line`


def attempt_with(outcome: str) -> str | None:
    """The type of an attempt with this outcome, which may stand beside other words, as in `wrist, wide`."""
    plain = [word for word in re.findall(r"[a-z]+", outcome.lower()) if word in _PLAIN]
    return _OUTCOMES.get(key(outcome)) or (_OUTCOMES[plain[0]] if plain else None)
