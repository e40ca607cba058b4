"""A record: one source's account of one game, in our vocabulary but not yet checked.

Records are kept in the database, so that a game can be assembled again when another source for it
arrives. They are encoded by position: add fields at the end only, and with a default.
"""

from collections.abc import Callable
from typing import Literal

import msgspec
from msgspec import Struct

from store.compression import compress, decompress
from store.game import EventDetails
from store.labels import SeasonKey
from store.league_rules import Rules, rules_of

# Dense feeds add action names of their own, in lower case.
GOAL = "goal"
SHOT = "shot"
MISSED_SHOT = "missed_shot"
BLOCKED_SHOT = "blocked_shot"
FACEOFF = "faceoff"
HIT = "hit"
GIVEAWAY = "giveaway"
TAKEAWAY = "takeaway"
PENALTY = "penalty"
STOPPAGE = "stoppage"
PERIOD_START = "period_start"
PERIOD_END = "period_end"
UNBLOCKED = frozenset({GOAL, SHOT, MISSED_SHOT})
ATTEMPTS = UNBLOCKED | {BLOCKED_SHOT}
PASS = "pass"
BENCH_MINOR = "bench_minor"
PENALTY_SHOT = "penalty_shot"
MATCH_PENALTY = "match"
MARKERS = frozenset({STOPPAGE, PERIOD_START, PERIOD_END})
REGULATION = "regulation"
OVERTIME = "overtime"
SHOOTOUT = "shootout"
REGULATION_PERIODS = 3


class Person(Struct, array_like=True, gc=False):
    """A player dressed for the game."""

    id: str
    name: str = ""
    home: bool | None = None
    position: str = ""  # C, L, R, F, D, G or unknown
    number: int | None = None
    shoots: str = ""  # L, R or unknown
    birth_date: str = ""  # YYYY-MM-DD
    starter: bool = False  # the source says that he started in goal


class Manpower(Struct, array_like=True, gc=False, frozen=True):
    home_skaters: int
    away_skaters: int
    home_goalie: bool = True
    away_goalie: bool = True

    @property
    def advantage(self) -> int:
        """The home team's, in players. Goalies count, so pulling one gives none."""
        return self.home_skaters + self.home_goalie - self.away_skaters - self.away_goalie


class Play(EventDetails, array_like=True, gc=False):
    """One event. An attempt belongs to the shooter, also when it is blocked.

    A new field belongs in `EventDetails`, whose fields are encoded after these.
    """

    period: int
    second: float | None  # elapsed in the period
    type: str
    home: bool | None = None  # whose action it is
    player: str | None = None  # shooter, faceoff winner, hitter or offender
    other: str | None = None  # blocker, faceoff loser, player hit, or who drew the penalty
    x: float | None = None  # feet from centre ice, in the record's frame
    y: float | None = None
    detail: str = ""  # wrist, snap, slap, backhand, tip-in, deflected, wrap-around...
    assists: tuple[str, ...] = ()
    minutes: int = 0  # of a penalty
    manpower: Manpower | None = None  # as the source reports it
    penalty_shot: bool = False
    goalie: str | None = None  # who faced the attempt
    goal_strength: str = ""  # even, pp or sh, where the source rules on it
    home_on_ice: tuple[str, ...] = ()  # goalies included
    away_on_ice: tuple[str, ...] = ()
    receiver: str | None = None  # whom a pass was meant for
    target_x: float | None = None  # where a pass was aimed, in the same frame as x and y
    target_y: float | None = None
    completed: bool | None = None  # whether a pass arrived
    shootout: bool = False  # the source says that this attempt was in a shootout
    severity: str = ""  # BENCH_MINOR, PENALTY_SHOT or MATCH_PENALTY, where the source says so


class Shift(Struct, array_like=True, gc=False):
    team: str  # the team's code, or "home" or "away"
    player: str | None  # None where only the sweater number is known
    period: int
    start: float | None
    end: float | None
    duration: float | None = None
    number: int | None = None


class BoxLine(Struct, array_like=True, gc=False):
    """A player's figures in a box score. What it does not give is None."""

    player: str
    seconds: float | None = None
    power_play_seconds: float | None = None
    short_handed_seconds: float | None = None
    power_play_goals: int | None = None
    shots_against: int | None = None
    goals_against: int | None = None


class GameRecord(Struct, array_like=True, gc=False):
    source: str  # a game keeps one record from each source
    game_id: str
    league: str | None = None
    season: str | None = None
    playoffs: bool = False
    date: str | None = None  # YYYY-MM-DD
    home: str = ""
    away: str = ""
    roster: list[Person] = []
    plays: list[Play] = []
    shifts: list[Shift] = []
    # Towards which end x grows: "rink" is fixed to the building; otherwise that team attacks right.
    frame: Literal["rink", "home", "actor"] = "rink"
    priority: int = 0  # among equally complete sources, the highest supplies the plays or shifts
    repairs: dict[str, int] = {}  # what the reader mended or dropped, and how often
    problem: str = ""  # why this record cannot be used
    # Labels of last resort, for data from outside the NHL that neither the file nor the user labels.
    default_league: str = ""
    default_season: str = ""
    # The final score as the source states it. The NHL's counts a shootout as one goal for its winner.
    home_goals: int | None = None
    away_goals: int | None = None
    faults: list[str] = []  # what the reader could not mend, by line; each makes the game partial
    notes: list[str] = []  # what the user is told at import about a game that is still usable
    decided_in: str = ""  # REGULATION, OVERTIME or SHOOTOUT, where the source says
    ends_changed: dict[int, float] = {}  # period -> the second at which the source has teams swap ends
    keeps_overlaps: bool = False  # a brief seventh player stays on, so that ice time is as charted
    box_score: list[BoxLine] = []  # the official one. It is checked against, and never copied

    @property
    def rules(self) -> Rules:
        return rules_of(SeasonKey(self.league or "", self.season or "", self.playoffs))

    @property
    def size(self) -> int:
        return 0 if self.problem else len(self.plays) + len(self.shifts)

    def change_player_ids(self, new_id: Callable[[str], str]) -> None:
        """Wherever the record names a player."""
        for person in self.roster:
            person.id = new_id(person.id)
        for shift in self.shifts:
            shift.player = shift.player and new_id(shift.player)
        for play in self.plays:
            play.player = play.player and new_id(play.player)
            play.other = play.other and new_id(play.other)
            play.goalie = play.goalie and new_id(play.goalie)
            play.receiver = play.receiver and new_id(play.receiver)
            play.assists = tuple(map(new_id, play.assists))
            play.home_on_ice = tuple(map(new_id, play.home_on_ice))
            play.away_on_ice = tuple(map(new_id, play.away_on_ice))


_decoder = msgspec.msgpack.Decoder(GameRecord)


def encode(record: GameRecord) -> bytes:
    return compress(msgspec.msgpack.encode(record))


def decode(data: bytes) -> GameRecord:
    return _decoder.decode(decompress(data))
