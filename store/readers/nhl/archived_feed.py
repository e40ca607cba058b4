"""The NHL's game feed as it was served until 2023."""

from datetime import date, datetime, timedelta

from msgspec import Struct, field

from store import record as kinds
from store.labels import clock_seconds
from store.readers.nhl.common import (
    POSITIONS,
    decode_json,
    nhl_record,
    report_unknown_play,
    require_shooters,
    shot_type,
)
from store.record import BoxLine, GameRecord, Person, Play

SOURCE = "nhl-archived-feed"
TYPES = {
    "GOAL": kinds.GOAL,
    "SHOT": kinds.SHOT,
    "MISSED_SHOT": kinds.MISSED_SHOT,
    "BLOCKED_SHOT": kinds.BLOCKED_SHOT,
    "FACEOFF": kinds.FACEOFF,
    "HIT": kinds.HIT,
    "GIVEAWAY": kinds.GIVEAWAY,
    "TAKEAWAY": kinds.TAKEAWAY,
    "PENALTY": kinds.PENALTY,
    "STOP": kinds.STOPPAGE,
    "PERIOD_START": kinds.PERIOD_START,
    "PERIOD_END": kinds.PERIOD_END,
}
ACTOR_ROLES = frozenset({"Scorer", "Shooter", "Winner", "Hitter", "PenaltyOn", "PlayerID"})
OTHER_ROLES = frozenset({"Blocker", "Loser", "Hittee", "DrewBy"})
_SEVERITIES = {
    "Bench Minor": kinds.BENCH_MINOR,
    "Penalty Shot": kinds.PENALTY_SHOT,
    "Match": kinds.MATCH_PENALTY,
}
_GOAL_STRENGTHS = {"EVEN": "even", "PPG": "pp", "SHG": "sh"}
# Start times are in UTC. Eight hours back is the local date in North America and in Europe alike.
_TO_LOCAL_DATE = timedelta(hours=8)


class _Json(Struct, rename="camel", gc=False):
    pass


class _Named(_Json):
    id: int | None = None
    full_name: str = ""
    abbreviation: str = ""
    tri_code: str = ""
    shoots_catches: str | None = None


class _Code(_Json):
    code: str = ""


class _Role(_Json):
    player: _Named
    player_type: str = ""


class _Result(_Json):
    event_type_id: str
    secondary_type: str | None = None
    penalty_severity: str | None = None
    penalty_minutes: int | None = None
    strength: _Code | None = None


class _About(_Json):
    period: int
    period_time: str | None
    period_type: str = "REGULAR"


class _Point(_Json):
    x: float | None = None
    y: float | None = None


class _Play(_Json):
    result: _Result
    about: _About
    coordinates: _Point | None = None
    team: _Named | None = None
    players: list[_Role] = []


class _Plays(_Json):
    all_plays: list[_Play]


class _Stats(_Json):
    time_on_ice: str | None = None
    power_play_time_on_ice: str | None = None
    short_handed_time_on_ice: str | None = None
    power_play_goals: int | None = None
    shots: int | None = None
    saves: int | None = None


class _BoxPlayer(_Json):
    person: _Named
    position: _Code = field(default_factory=_Code)
    jersey_number: str | int | None = None
    stats: dict[str, _Stats] = {}


class _BoxTeam(_Json):
    players: dict[str, _BoxPlayer] = {}


class _Boxscore(_Json):
    teams: dict[str, _BoxTeam] = {}


class _TeamScore(_Json):
    goals: int | None = None


class _Linescore(_Json):
    teams: dict[str, _TeamScore] = {}
    current_period: int = 0
    has_shootout: bool = False


class _LiveData(_Json):
    plays: _Plays
    linescore: _Linescore = field(default_factory=_Linescore)
    boxscore: _Boxscore = field(default_factory=_Boxscore)


class _Teams(_Json):
    home: _Named
    away: _Named


class _Status(_Json):
    abstract_game_state: str = "Final"


class _Start(_Json):
    date_time: datetime | None = None


class _Biography(_Json):
    birth_date: str | None = None
    shoots_catches: str | None = None


class _GameData(_Json):
    teams: _Teams
    players: dict[str, _Biography] = {}
    status: _Status = field(default_factory=_Status)
    start: _Start = field(default_factory=_Start, name="datetime")


class _Feed(_Json):
    game_pk: int
    game_data: _GameData
    live_data: _LiveData


def read(data: bytes) -> GameRecord:
    feed = decode_json(data, _Feed)
    record = nhl_record(SOURCE, feed.game_pk, priority=20)
    home = feed.game_data.teams.home
    away = feed.game_data.teams.away
    record.home = home.abbreviation or home.tri_code
    record.away = away.abbreviation or away.tri_code
    if (start := feed.game_data.start.date_time) and start.year > 1:
        record.date = (start - _TO_LOCAL_DATE).date().isoformat()
    if (state := feed.game_data.status.abstract_game_state) != "Final":
        record.problem = f"the game was not finished when it was saved (state {state})"
        return record
    for side, team in feed.live_data.boxscore.teams.items():
        for player in team.players.values():
            if player.stats and player.person.id:  # scratches have no statistics
                record.roster.append(_person(player, side == "home", feed.game_data.players))
                record.box_score.append(_box_line(player))
    sides = {home.id: True, away.id: False}
    for entry in feed.live_data.plays.all_plays:
        kind = entry.result.event_type_id
        if kind in TYPES:
            record.plays.append(_play(entry, sides))
        else:
            report_unknown_play(record, kind, entry.about.period, entry.about.period_time, bool(entry.team))
    _add_result(record, feed.live_data.linescore)
    require_shooters(record.plays, "playerType")
    return record


def _add_result(record: GameRecord, linescore: _Linescore) -> None:
    if "home" not in linescore.teams or "away" not in linescore.teams:
        return
    record.home_goals = linescore.teams["home"].goals
    record.away_goals = linescore.teams["away"].goals
    if linescore.has_shootout:
        record.decided_in = kinds.SHOOTOUT
    elif linescore.current_period > kinds.REGULATION_PERIODS:
        record.decided_in = kinds.OVERTIME
    elif linescore.current_period:
        record.decided_in = kinds.REGULATION


def _person(player: _BoxPlayer, home: bool, biographies: dict[str, _Biography]) -> Person:
    biography = biographies.get(f"ID{player.person.id}") or _Biography()
    number = str(player.jersey_number)
    position = player.position.code
    return Person(
        str(player.person.id),
        player.person.full_name,
        home,
        position if position in POSITIONS else "",
        int(number) if number.isdecimal() and len(number) < 4 else None,
        player.person.shoots_catches or biography.shoots_catches or "",
        _iso_date(biography.birth_date),
    )


def _box_line(player: _BoxPlayer) -> BoxLine:
    [stats, *_] = player.stats.values()
    return BoxLine(
        str(player.person.id),
        clock_seconds(stats.time_on_ice),
        clock_seconds(stats.power_play_time_on_ice),
        clock_seconds(stats.short_handed_time_on_ice),
        stats.power_play_goals,
        None if stats.saves is None else stats.shots,
        None if stats.saves is None or stats.shots is None else stats.shots - stats.saves,
    )


def _iso_date(text: str | None) -> str:
    """A birth date is a detail, so an unreadable one is unknown and does not cost the game."""
    try:
        return date.fromisoformat(text or "").isoformat()
    except ValueError:
        return ""


def _play(entry: _Play, sides: dict[int | None, bool]) -> Play:
    result = entry.result
    play = Play(entry.about.period, clock_seconds(entry.about.period_time), TYPES[result.event_type_id])
    play.shootout = entry.about.period_type == "SHOOTOUT"
    if entry.team and (home := sides.get(entry.team.id)) is not None:
        # The feed gives a block to the blocker's team.
        play.home = not home if play.type == kinds.BLOCKED_SHOT else home
    if entry.coordinates:
        play.x = entry.coordinates.x
        play.y = entry.coordinates.y
    for role in entry.players:
        if role.player.id is None:
            continue
        if role.player_type in ACTOR_ROLES:
            play.player = str(role.player.id)
        elif role.player_type in OTHER_ROLES:
            play.other = str(role.player.id)
        elif role.player_type == "Assist":
            play.assists += (str(role.player.id),)
        elif role.player_type == "Goalie":
            play.goalie = str(role.player.id)
    if play.type in kinds.ATTEMPTS:
        play.detail = shot_type(result.secondary_type)
        play.goal_strength = _GOAL_STRENGTHS.get(result.strength.code, "") if result.strength else ""
    play.severity = _SEVERITIES.get(result.penalty_severity or "", "")
    play.minutes = result.penalty_minutes or 0
    return play
