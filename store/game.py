"""The one checked game format. Rows are in the column order of the tables that hold them."""

from typing import NamedTuple

from msgspec import Struct

# A line-up is one 64-bit integer, with a bit for each player's slot in the game.
MAX_PLAYERS = 63
UNKNOWN = -1


class Appearance(NamedTuple):
    slot: int
    player_id: str
    name: str
    home: bool
    position: str
    number: int | None
    shoots: str
    shifts: int | None
    birth_date: str = ""
    starter: bool = False  # started in goal


class Event(Struct, array_like=True, gc=False):
    """Players are slots, and UNKNOWN where there is none. Score and manpower are those before the event."""

    seq: int
    period: int
    second: float
    type: str
    home: int  # 1, 0 or UNKNOWN
    player: int
    other: int
    assist1: int
    assist2: int
    goalie: int
    x: float | None  # the acting team attacks towards x = +89
    y: float | None
    detail: str
    minutes: int
    home_lead: int
    home_skaters: int
    away_skaters: int
    home_goalie: int  # 1 in net, 0 pulled
    away_goalie: int
    penalty_shot: int
    goal_strength: str
    stint: int
    receiver: int = UNKNOWN
    target_x: float | None = None
    target_y: float | None = None
    completed: int = UNKNOWN  # of a pass: 1 or 0
    no_shot: int = 0  # a goal that counts as no shot on goal


class Stint(Struct, array_like=True, gc=False):
    """A stretch of play without a change, a faceoff or a goal."""

    seq: int
    period: int
    start: float
    seconds: float
    on_ice: int  # bit i is set if slot i is on the ice
    home_goalie: int
    away_goalie: int
    home_lead: int
    goalie_presumed: int = 0  # a goalie's shift is missing, and no play confirms that he was in net


class Game(Struct, gc=False):
    date: str | None
    home: str
    away: str
    sources: str
    status: str  # complete, partial or skipped
    reason: str  # what is missing, and why
    repairs: dict[str, int] = {}
    has_shifts: bool = False
    toi_source: str = ""  # shifts, estimated or none at all
    manpower_checked: int = 0  # plays at which both the shifts and the source give the manpower
    manpower_agreed: int = 0
    home_goals: int | None = None
    away_goals: int | None = None
    winner: str = ""  # home or away; neither after a tie, or where it is not known
    decided_in: str = ""  # regulation, overtime or shootout
    appearances: list[Appearance] = []
    events: list[Event] = []
    stints: list[Stint] = []
