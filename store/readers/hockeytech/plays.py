"""A game's play-by-play. It has no missed shots, no manpower, and neither its id nor its teams' sides."""

import math
import re
from statistics import mode

from msgspec import Struct, field

from store import record as kinds
from store.errors import ReadError
from store.labels import clock_seconds
from store.readers.hockeytech.common import Player, decode
from store.readers.hockeytech.manpower import NET_EMPTIED, NET_FILLED, with_manpower
from store.readers.nhl.common import report_unknown_play
from store.record import GameRecord, Person, Play

_TYPES = {
    "goal": kinds.GOAL,
    "shot": kinds.SHOT,
    "blocked_shot": kinds.BLOCKED_SHOT,
    "faceoff": kinds.FACEOFF,
    "hit": kinds.HIT,
    "penalty": kinds.PENALTY,
    "penaltyshot": kinds.SHOT,
    "shootout": kinds.SHOT,
}
_SHOT_TYPES = {"default": "", "tip": "tip-in"}
_WIDTH, _HEIGHT = 600, 300  # of the scorer's picture of the rink
_SHOOTOUT_PERIOD = 5
_NOBODY = ""  # in goal. The shot of an empty-net goal names the goalie on the bench


class _Numbered(Struct):
    id: str | int


class _Ruling(Struct, rename="camel"):
    is_power_play: bool = False
    is_short_handed: bool = False
    is_penalty_shot: bool = False
    is_empty_net: bool = False


class _Details(Struct, rename="camel"):
    period: _Numbered | None = None
    time: str | None = None
    x_location: float | None = None
    y_location: float | None = None
    # Each kind of play has its own names for its team and its players.
    team: _Numbered | None = None
    against_team: _Numbered | None = None
    shooter_team: _Numbered | None = None
    penalty_shot_team: _Numbered | None = field(default=None, name="shooter_team")
    shooter_team_id: str | int | None = None
    team_id: str | int | None = None
    goalie_team_id: str | int | None = field(default=None, name="team_id")
    shooter: Player | None = None
    scored_by: Player | None = None
    taken_by: Player | None = None
    player: Player | None = None
    blocker: Player | None = None
    on_player: Player | None = None
    home_player: Player | None = None
    visiting_player: Player | None = None
    goalie: Player | None = None
    goalie_coming_in: Player | None = None
    assists: list[Player] = []
    home_win: bool = False
    is_goal: bool = False
    is_bench: bool = False
    shot_type: str | None = None
    description: str | None = None
    minutes: float = 0
    properties: _Ruling | None = None

    @property
    def acting_team(self) -> str:
        named = self.team or self.against_team or self.shooter_team or self.penalty_shot_team
        return str(named.id if named else self.shooter_team_id or self.team_id or self.goalie_team_id or "")


class _Event(Struct):
    event: str
    details: _Details


def fill(data: bytes, record: GameRecord, roster: list[Person]) -> None:
    events = decode(data, list[_Event])
    home_team = _home_team(events, roster)
    plays = []
    for one in events:
        play = _play(one, home_team)
        if one.event in _TYPES or one.event == "goalie_change":
            plays.append(play)
        else:
            report_unknown_play(
                record, one.event, play.period, one.details.time, bool(one.details.acting_team)
            )
    record.plays = with_manpower(_one_row_a_goal(plays), record.rules)


def _home_team(events: list[_Event], roster: list[Person]) -> str:
    """That of the shooters who are on the home roster, or take its faceoffs. Empty if there are none."""
    at_home = {person.id for person in roster if person.home} | {
        _key(one.details.home_player) for one in events
    }
    shots = [one.details for one in events if _key(one.details.shooter)]
    return mode([shot.acting_team for shot in shots if _key(shot.shooter) in at_home] or [""])


def _key(*players: Player | None) -> str | None:
    return next((player.key for player in players if player), None)


def _period(name: str) -> int:
    """The first overtime is 4, or in some plays OT1."""
    if name == "SO":
        return _SHOOTOUT_PERIOD
    if match := re.fullmatch(r"(OT)?(\d{0,2})", name):
        return int(match[2] or 1) + (kinds.REGULATION_PERIODS if match[1] else 0)
    raise ReadError(f"not in the shape that HockeyTech is known to use: there is a period {name!r}")


def _play(event: _Event, home_team: str) -> Play:
    about = event.details
    play = Play(
        period=_period(str(about.period.id) if about.period else "SO"),
        second=clock_seconds(about.time or "0:00"),
        type=_TYPES.get(event.event) or (NET_FILLED if about.goalie_coming_in else NET_EMPTIED),
        home=about.acting_team == home_team if home_team else None,
        player=_key(about.shooter, about.scored_by, about.taken_by, about.player),
        other=_key(about.blocker, about.on_player),
        goalie=_key(about.goalie),
        assists=tuple(player.key for player in about.assists if player.key),
        penalty_shot=event.event == "penaltyshot",
        shootout=event.event == "shootout",
    )
    if about.x_location is not None and about.y_location is not None:
        play.x = round(200 * (0.5 - about.x_location / _WIDTH), 1)
        play.y = round(85 * (about.y_location / _HEIGHT - 0.5), 1)
    detail = (about.shot_type or about.description or "").lower()
    play.detail = _SHOT_TYPES.get(detail, detail)
    if about.is_goal:
        play.type = kinds.GOAL
    elif play.type == kinds.FACEOFF:
        _settle_faceoff(play, about)
    elif play.type == kinds.PENALTY:
        play.minutes = round(about.minutes)
        play.severity = kinds.BENCH_MINOR if about.is_bench else ""
    elif ruling := about.properties:
        play.goal_strength = "pp" if ruling.is_power_play else "sh" if ruling.is_short_handed else "even"
        play.penalty_shot = ruling.is_penalty_shot
        play.goalie = _NOBODY if ruling.is_empty_net else None
    return play


def _settle_faceoff(play: Play, about: _Details) -> None:
    """The feed's places are up to 15 feet from the dots."""
    both = _key(about.home_player), _key(about.visiting_player)
    play.home = about.home_win
    play.player, play.other = both if about.home_win else both[::-1]
    if play.x and play.y is not None:
        play.x = math.copysign(69 if abs(play.x) > 45 else 20, play.x)
        play.y = math.copysign(22, play.y)


def _one_row_a_goal(plays: list[Play]) -> list[Play]:
    """A goal is also listed as a shot, which alone has its type and its goalie."""
    ruled = {(play.period, play.second, play.home): play for play in plays if play.goal_strength}
    kept = []
    for play in plays:
        goal = ruled.get((play.period, play.second, play.home))
        if goal and goal is not play and play.type == kinds.GOAL:
            goal.detail = play.detail or goal.detail
            goal.goalie = play.goalie if goal.goalie is None else goal.goalie
        else:
            kept.append(play)
    return kept
