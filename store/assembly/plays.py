"""Puts a game's plays in order and on the right team."""

from collections import Counter
from copy import copy

from store.labels import PERIOD_SECONDS
from store.outcomes import attempt_with
from store.record import BLOCKED_SHOT, MARKERS, MISSED_SHOT, SHOT, Person, Play

MAX_PERIOD = 20


def ordered_plays(plays: list[Play], repairs: Counter[str]) -> list[Play]:
    """By period and clock, then the feed's own order. A play without a usable clock stays where it was."""
    kept: list[Play] = []
    for play in plays:
        if not 1 <= play.period <= MAX_PERIOD:
            repairs["plays in an impossible period dropped"] += 1
            continue
        if play.second is None or not 0 <= play.second <= PERIOD_SECONDS:
            play = copy(play)
            play.second = kept[-1].second if kept and kept[-1].period == play.period else 0
            repairs["impossible clocks"] += 1
        kept.append(play)
    ordered = sorted(kept, key=lambda play: (play.period, play.second))
    if ordered != kept:
        repairs["plays out of order"] += 1
    return ordered


def settle_outcomes(plays: list[Play], repairs: Counter[str]) -> None:
    """A `shot` whose detail says that it went wide, or was blocked, was no shot on goal."""
    outcomes = {detail: attempt_with(detail) for detail in {play.detail for play in plays}}
    for play in plays:
        outcome = outcomes[play.detail]
        if play.type == SHOT and outcome in (MISSED_SHOT, BLOCKED_SHOT):
            play.type = outcome
            repairs["shots taken for missed or blocked, as their detail says"] += 1


def settle_teams(plays: list[Play], people: dict[str, Person], repairs: Counter[str]) -> None:
    """Take a blocked shot's team, and any missing team, from the player's roster entry."""
    for play in plays:
        if play.type == BLOCKED_SHOT or (play.home is None and play.type not in MARKERS):
            person = people.get(play.player or "")
            if person and person.home is not None and person.home != play.home:
                play.home = person.home
                repairs["teams taken from the roster"] += 1
