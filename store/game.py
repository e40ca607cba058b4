"""The one checked game format. Rows' fields are named as the columns of the tables that hold them."""

from typing import NamedTuple

from msgspec import Struct

from store.columns import BitMask, Flag, Int, Number, OptionalNumber, Slot, SmallInt, Word, declared_columns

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


class EventDetails(Struct, array_like=True, gc=False, kw_only=True):
    """What passes unchanged from a reader's `Play` to its `Event`, the table `events` and the frames.

    Declare a new field here: last, and with the default that older records and blobs should have.
    """

    no_shot: Flag = 0  # a goal that counts as no shot on goal, such as an own goal


class Event(EventDetails, array_like=True, gc=False):
    """Players are slots, and UNKNOWN where there is none. Score and manpower are those before the event."""

    seq: int
    period: SmallInt
    second: Number
    type: Word
    home: SmallInt  # 1, 0 or UNKNOWN
    player: Slot
    other: Slot
    assist1: Slot
    assist2: Slot
    goalie: Slot
    x: OptionalNumber  # the acting team attacks towards x = +89
    y: OptionalNumber
    detail: Word
    minutes: SmallInt
    home_lead: SmallInt
    home_skaters: SmallInt
    away_skaters: SmallInt
    home_goalie: Flag  # 1 in net, 0 pulled
    away_goalie: Flag
    penalty_shot: Flag
    goal_strength: Word
    stint: Int
    receiver: Slot = UNKNOWN
    target_x: OptionalNumber = None
    target_y: OptionalNumber = None
    completed: SmallInt = UNKNOWN  # of a pass: 1 or 0


class Stint(Struct, array_like=True, gc=False):
    """A stretch of play without a change, a faceoff or a goal."""

    seq: int
    period: SmallInt
    start: Number
    seconds: Number
    on_ice: BitMask  # bit i is set if slot i is on the ice
    home_goalie: Flag
    away_goalie: Flag
    home_lead: SmallInt
    goalie_presumed: Flag = 0  # a goalie's shift is missing, and no play confirms that he was in net
    false_advantage: Flag = 0  # a side is short, though no penalty of its own can still be running


EVENT_COLUMNS = declared_columns(Event)
STINT_COLUMNS = declared_columns(Stint)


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
