"""The NHL's play-by-play as it is served today."""

from functools import lru_cache
from itertools import pairwise

from msgspec import Struct, field

from store import record as kinds
from store.errors import ReadError
from store.files.tables.dates import read_date
from store.labels import NHL, clock_seconds
from store.readers.nhl.common import (
    POSITIONS,
    decode_json,
    nhl_record,
    player_id,
    report_unknown_play,
    require_shooters,
    shot_type,
)
from store.record import GameRecord, Manpower, Person, Play

SOURCE = "nhl-play-by-play"
UNFINISHED = "the game was not finished when it was saved"
_FINISHED = ("FINAL", "OFF")
_PENALTY_SHOT_CODES = ("1010", "0101")
_DECIDED_IN = {"REG": kinds.REGULATION, "OT": kinds.OVERTIME, "SO": kinds.SHOOTOUT}
_SEVERITIES = {"BEN": kinds.BENCH_MINOR, "PS": kinds.PENALTY_SHOT, "MAT": kinds.MATCH_PENALTY}
_TYPES = {
    "goal": kinds.GOAL,
    "shot-on-goal": kinds.SHOT,
    "missed-shot": kinds.MISSED_SHOT,
    "blocked-shot": kinds.BLOCKED_SHOT,
    "faceoff": kinds.FACEOFF,
    "hit": kinds.HIT,
    "giveaway": kinds.GIVEAWAY,
    "takeaway": kinds.TAKEAWAY,
    "penalty": kinds.PENALTY,
    "stoppage": kinds.STOPPAGE,
    "period-start": kinds.PERIOD_START,
    "period-end": kinds.PERIOD_END,
}


class _Json(Struct, rename="camel", gc=False):
    pass


class _Text(_Json):
    default: str = ""


class _Team(_Json):
    id: int
    abbrev: str = ""
    score: int | None = None


class _Outcome(_Json):
    last_period_type: str = ""


class _Spot(_Json):
    team_id: int
    player_id: int
    first_name: _Text = field(default_factory=_Text)
    last_name: _Text = field(default_factory=_Text)
    sweater_number: int | None = None
    position_code: str | None = None
    shoots_catches: str | None = None


class _Period(_Json):
    number: int
    period_type: str = "REG"


class _Details(_Json):
    event_owner_team_id: int | None = None
    x_coord: float | None = None
    y_coord: float | None = None
    shot_type: str | None = None
    duration: int | None = None
    type_code: str | None = None
    scoring_player_id: int | None = None
    shooting_player_id: int | None = None
    winning_player_id: int | None = None
    hitting_player_id: int | None = None
    committed_by_player_id: int | None = None
    player_id: int | None = None
    blocking_player_id: int | None = None
    losing_player_id: int | None = None
    hittee_player_id: int | None = None
    drawn_by_player_id: int | None = None
    assist1_player_id: int | None = None
    assist2_player_id: int | None = None
    goalie_in_net_id: int | None = None


class _Play(_Json):
    period_descriptor: _Period
    type_desc_key: str
    time_in_period: str | None = None
    home_team_defending_side: str | None = None
    situation_code: str | int | None = None
    details: _Details | None = None


class _Game(_Json):
    id: int
    home_team: _Team
    away_team: _Team
    plays: list[_Play]
    roster_spots: list[_Spot]
    game_date: str | None = None
    game_state: str = "OFF"
    game_outcome: _Outcome = field(default_factory=_Outcome)
    league: str = NHL  # our own addition, by which a simulated league keeps itself apart


_NO_DETAILS = _Details()


def read(data: bytes) -> GameRecord:
    game = decode_json(data, _Game)
    record = nhl_record(SOURCE, game.id, priority=30)
    record.league = game.league
    record.date = _iso_date(game.game_date)
    record.home = game.home_team.abbrev
    record.away = game.away_team.abbrev
    if game.game_state not in _FINISHED:
        record.problem = f"{UNFINISHED} (state {game.game_state})"
        return record
    sides: dict[int | None, bool] = {game.home_team.id: True, game.away_team.id: False}
    record.roster = [
        Person(
            str(spot.player_id),
            f"{spot.first_name.default} {spot.last_name.default}".strip(),
            sides.get(spot.team_id),
            spot.position_code if spot.position_code in POSITIONS and spot.position_code else "",
            spot.sweater_number,
            spot.shoots_catches or "",
        )
        for spot in game.roster_spots
    ]
    record.plays = [_play(play, sides) for play in game.plays if play.type_desc_key in _TYPES]
    for play in game.plays:
        if play.type_desc_key not in _TYPES:
            by_a_team = (play.details or _NO_DETAILS).event_owner_team_id is not None
            period = play.period_descriptor.number
            report_unknown_play(record, play.type_desc_key, period, play.time_in_period, by_a_team)
    record.home_goals = game.home_team.score
    record.away_goals = game.away_team.score
    record.decided_in = _DECIDED_IN.get(game.game_outcome.last_period_type, "")
    record.ends_changed = _ends_changed(game.plays)
    require_shooters(record.plays, "shootingPlayerId")
    if record.plays and not any(play.time_in_period for play in game.plays):
        record.problem = "no play has the field `timeInPeriod`; the NHL may have renamed it"
    return record


def _ends_changed(plays: list[_Play]) -> dict[int, float]:
    """For each period in which the home team's end changes, the first second at the new end."""
    changes: dict[int, float] = {}
    for before, after in pairwise(play for play in plays if play.home_team_defending_side):
        period = after.period_descriptor.number
        changed = before.home_team_defending_side != after.home_team_defending_side
        if changed and before.period_descriptor.number == period:
            changes.setdefault(period, clock_seconds(after.time_in_period) or 0)
    return changes


def _iso_date(text: str | None) -> str | None:
    try:
        day = read_date(text or "", None)
    except ValueError as error:
        raise ReadError(f"the field `gameDate` {error}") from error
    return day.isoformat() if day else None


def _play(play: _Play, sides: dict[int | None, bool]) -> Play:
    details = play.details or _NO_DETAILS
    kind = _TYPES[play.type_desc_key]
    code = str(play.situation_code or "").zfill(4)
    actor = (
        details.scoring_player_id
        or details.shooting_player_id
        or details.winning_player_id
        or details.hitting_player_id
        or details.committed_by_player_id
        or details.player_id
    )
    other = (
        details.blocking_player_id
        or details.losing_player_id
        or details.hittee_player_id
        or details.drawn_by_player_id
    )
    return Play(
        period=play.period_descriptor.number,
        second=clock_seconds(play.time_in_period),
        type=kind,
        home=sides.get(details.event_owner_team_id),
        player=player_id(actor),
        other=player_id(other),
        x=details.x_coord,
        y=details.y_coord,
        detail=shot_type(details.shot_type),
        assists=tuple(str(one) for one in (details.assist1_player_id, details.assist2_player_id) if one),
        minutes=details.duration or 0,
        manpower=_manpower(code),
        penalty_shot=code in _PENALTY_SHOT_CODES and kind in kinds.UNBLOCKED,
        goalie=player_id(details.goalie_in_net_id),
        shootout=play.period_descriptor.period_type == "SO",
        severity=_SEVERITIES.get(details.type_code or "", ""),
    )


@lru_cache(maxsize=256)
def _manpower(code: str) -> Manpower | None:
    """The code's digits are away goalie, away skaters, home skaters, home goalie."""
    if len(code) != 4 or not (code.isascii() and code.isdigit()) or code == "0000":
        return None
    return Manpower(int(code[2]), int(code[1]), code[3] != "0", code[0] != "0")
