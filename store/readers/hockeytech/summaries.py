"""A game's two summaries, either of which says when it was, who dressed and how it ended."""

from msgspec import Struct, field

from store.errors import UnrecognisedFile
from store.labels import PWHL, SeasonKey, clock_seconds
from store.readers.club.club_csv import LEAGUE as CLUB
from store.readers.hockeytech.common import Player, Request, day_of, decode, season_of
from store.record import OVERTIME, REGULATION, SHOOTOUT, BoxLine, GameRecord


class _Figures(Struct, rename="camel"):
    toi: str | None = None
    time_on_ice: str | None = None  # a goalie's
    shots_against: int | None = None
    goals_against: int | None = None


class _Dressed(Struct):
    info: Player
    stats: _Figures
    starting: int = 0


class _TeamName(Struct, rename="camel"):
    abbreviation: str
    division_name: str | None = None


class _Totals(Struct):
    goals: int


class _Side(Struct):
    info: _TeamName
    stats: _Totals
    skaters: list[_Dressed]
    goalies: list[_Dressed]


class _Details(Struct, rename="camel"):
    id: int
    season_id: int
    status: str
    day: str = field(name="GameDateISO8601")


class _BoxScore(Struct, rename="camel"):
    details: _Details
    home_team: _Side
    visiting_team: _Side


class _Listed(Struct):
    player_id: str | int
    first_name: str = ""
    last_name: str = ""
    jersey_number: str | int | None = None
    position_str: str | None = None
    start: str | int | None = None


class _LineUp(Struct):
    players: list[_Listed] = []
    goalies: list[_Listed] = []


class _Team(Struct):
    code: str


class _Meta(Struct):
    id: int
    season_id: int
    date_played: str
    home_goal_count: int
    visiting_goal_count: int
    game_letter: str | None = None


class _Summary(Struct):
    meta: _Meta
    status_value: str
    home: _Team
    visitor: _Team
    home_team_lineup: _LineUp
    visitor_team_lineup: _LineUp


class _GameCentre(Struct, rename="pascal"):
    parameters: Request
    gamesummary: _Summary


class _Reply(Struct):
    centre: _GameCentre = field(name="GC")


def read_summary(data: bytes) -> GameRecord:
    """The reply of the feed `gc`, which names its league."""
    centre = decode(data, _Reply).centre
    game = centre.gamesummary
    day = day_of(game.meta.date_played)
    key = season_of(centre.parameters.league, game.meta.season_id, day, game.meta.game_letter or "")
    record = _finished("hockeytech-summary", game.meta.id, key, day, game.status_value)
    record.home, record.away = game.home.code, game.visitor.code
    record.home_goals, record.away_goals = game.meta.home_goal_count, game.meta.visiting_goal_count
    for home, line_up in ((True, game.home_team_lineup), (False, game.visitor_team_lineup)):
        for one in (*line_up.players, *line_up.goalies):
            player = Player(one.player_id, one.first_name, one.last_name, one.jersey_number, one.position_str)
            record.roster.append(player.person(home, str(one.start) == "1"))
    return record


def read_box_score(data: bytes, key: SeasonKey | None = None) -> GameRecord:
    """The reply of the feed `statviewfeed`. Only the PWHL's shows its league, as its one division."""
    game = decode(data, _BoxScore)
    day = day_of(game.details.day)
    league = PWHL if game.home_team.info.division_name == PWHL else ""
    key = key or season_of(league, game.details.season_id, day)
    record = _finished("hockeytech-box-score", game.details.id, key, day, game.details.status)
    record.home, record.away = game.home_team.info.abbreviation, game.visiting_team.info.abbreviation
    record.home_goals, record.away_goals = game.home_team.stats.goals, game.visiting_team.stats.goals
    for home, side in ((True, game.home_team), (False, game.visiting_team)):
        for one in (*side.skaters, *side.goalies):
            record.roster.append(one.info.person(home, bool(one.starting)))
            record.box_score.append(
                BoxLine(
                    one.info.key or "",
                    clock_seconds(one.stats.toi or one.stats.time_on_ice),
                    shots_against=one.stats.shots_against,
                    goals_against=one.stats.goals_against,
                )
            )
    return record


def _finished(source: str, game_id: int, key: SeasonKey, day: str, status: str) -> GameRecord:
    if "final" not in status.lower():
        raise UnrecognisedFile("a game that is not finished")
    record = GameRecord(source, str(game_id), key.league or None, key.season, key.playoffs, day)
    record.default_league = key.league or CLUB  # an id is only its own league's
    record.decided_in = SHOOTOUT if "SO" in status else OVERTIME if "OT" in status else REGULATION
    return record
