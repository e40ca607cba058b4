"""Puts a game's plays in order, on the right team and in the right direction."""

from collections import Counter
from copy import copy

from store.labels import PERIOD_SECONDS
from store.record import BLOCKED_SHOT, MARKERS, UNBLOCKED, Person, Play

MAX_PERIOD = 20
_BLUE_LINE, _END_BOARDS, _SIDE_BOARDS = 25, 105, 47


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


def settle_teams(plays: list[Play], people: dict[str, Person], repairs: Counter[str]) -> None:
    """Take a blocked shot's team, and any missing team, from the player's roster entry."""
    for play in plays:
        if play.type == BLOCKED_SHOT or (play.home is None and play.type not in MARKERS):
            person = people.get(play.player or "")
            if person and person.home is not None and person.home != play.home:
                play.home = person.home
                repairs["teams taken from the roster"] += 1


def home_attack_signs(plays: list[Play]) -> dict[int, int]:
    """+1 for each period in which the home team attacks towards +x, else -1.

    Unblocked shots vote. A period without a majority follows the others, as teams change ends.
    """
    votes: Counter[int] = Counter()
    for play in plays:
        if play.type in UNBLOCKED and play.home is not None and play.x and abs(play.x) > _BLUE_LINE:
            votes[play.period] += 1 if (play.x > 0) == play.home else -1
    in_odd_periods = sum(vote if period % 2 else -vote for period, vote in votes.items())
    signs = {}
    for period in {play.period for play in plays}:
        vote = votes[period] or (in_odd_periods if period % 2 else -in_odd_periods)
        signs[period] = -1 if vote < 0 else 1
    return signs


def face_the_attack(plays: list[Play], frame: str, repairs: Counter[str]) -> None:
    """Rotate x and y together, so that the acting team attacks towards +x."""
    signs = home_attack_signs(plays) if frame == "rink" else {}
    for play in plays:
        if play.x is None or play.y is None or play.home is None:
            play.x = play.y = None
        elif not (abs(play.x) <= _END_BOARDS and abs(play.y) <= _SIDE_BOARDS):
            play.x = play.y = None
            repairs["locations off the rink dropped"] += 1
        elif frame != "actor" and (signs.get(play.period, 1) > 0) != play.home:
            play.x, play.y = 0.0 - play.x, 0.0 - play.y
