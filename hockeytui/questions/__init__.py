"""Each question is declared once. Its command, page, Python card and screen derive from that.

`NAME_question.py` defines one as `QUESTION`. This file loads no library, so that `--help` is instant.
"""

from enum import Enum, auto
from typing import NamedTuple

COMMANDS = {
    "game": "review one game: the chance of winning, swings, lines, head to head and shots",
    "lineup": "show a team's lines, the few changes that would help most, and its best line-up",
    "matchup": "prepare for a game: the chance to win, lines, who faces whom, special teams, form and shots",
    "outlook": "show the playoff race, or one team's chances and the games that matter most to it",
    "pair": "show two to five skaters with and without each other, their shots and form, at 5v5 by default",
    "player": "print a skater's or a goalie's card: the latest season, career, projection and comparables",
    "team": "print one team's card: lines, special teams, goalies, skaters and recent games",
    "trade": "estimate what each side gains from a trade, or rank the players whom one team could get",
}


class Kind(Enum):
    """What an argument holds. The first four stand by position, and the others are flags."""

    NAME = auto()
    OPTIONAL_NAME = auto()
    MORE_NAMES = auto()  # any number of them
    WORDS = auto()  # a name that needs no quotes around it
    VALUE = auto()
    OPTIONAL_VALUE = auto()  # the flag can stand alone
    NAMES = auto()  # the flag can be repeated
    COUNT = auto()
    NUMBERS = auto()
    SWITCH = auto()


class Argument(NamedTuple):
    name: str  # the keyword in Python, and with hyphens the flag
    kind: Kind
    metavar: str
    help: str

    @property
    def is_positional(self) -> bool:
        return self.kind in (Kind.NAME, Kind.OPTIONAL_NAME, Kind.MORE_NAMES, Kind.WORDS)
