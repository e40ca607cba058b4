"""The NHL's lists of games, for a season, a week or a club, and its standings, which have its divisions."""

from collections.abc import Iterable, Mapping
from datetime import date

from msgspec import Struct

from store.errors import ReadError
from store.files.tables import cells
from store.labels import NHL, PLAYOFFS, REGULAR_SEASON, normalise_season, split_nhl_game_id
from store.league_facts import CANCELLED, FINISHED, POSTPONED, SCHEDULED, Fixture, LeagueFacts, StatedRules
from store.nhl_teams import CODES_BY_ID
from store.readers.nhl.common import decode_json, team_code

_STATES = {
    **dict.fromkeys(("6", "7", "final", "off", "finished", "played"), FINISHED),
    **dict.fromkeys(("ppd", "susp", "postponed", "suspended"), POSTPONED),
    **dict.fromkeys(("cncl", "cancelled", "canceled"), CANCELLED),
}


class _Team(Struct):
    id: int = 0
    abbrev: str = ""


class _Game(Struct, rename="camel"):
    id: int
    game_state: str
    game_date: str = ""  # in a week's list, its day has the date
    game_schedule_state: str = ""
    away_team: _Team | None = None
    home_team: _Team | None = None


class _Day(Struct):
    date: str
    games: list[_Game]


class _Week(Struct, rename="camel"):
    game_week: list[_Day]


class _Club(Struct):
    games: list[_Game]


class _ListedGame(Struct, rename="camel"):
    id: int
    game_date: str
    game_state_id: int
    visiting_team_id: int | None = None
    home_team_id: int | None = None


class SeasonList(Struct):
    data: list[_ListedGame]
    total: int = 0


class _Name(Struct):
    default: str


class _Standing(Struct, rename="camel"):
    season_id: int
    team_abbrev: _Name
    division_name: str
    conference_name: str = ""


class _Standings(Struct):
    standings: list[_Standing]


def state_of(word: str) -> str:
    return _STATES.get(cells.key(word), SCHEDULED)


def known_team(name: str) -> str:
    """Empty for a playoff opponent that is still to be decided."""
    return "" if cells.key(name) in ("tbd", "tba") else name


def nhl_fixtures(games: Iterable[Fixture]) -> list[Fixture]:
    """With the season that each id implies, and without preseason and exhibition games."""
    fixtures = []
    for game in games:
        season, game_type = split_nhl_game_id(game.game_id) or ("", 0)
        if game_type in (REGULAR_SEASON, PLAYOFFS):
            away, home = (team_code(known_team(team)) for team in (game.away, game.home))
            day = _day(game.date)
            fixtures.append(
                Fixture(game.game_id, day, away, home, game.state, NHL, season, game_type == PLAYOFFS)
            )
    return fixtures


def _day(text: str) -> str:
    try:
        return text and date.fromisoformat(text[:10]).isoformat()
    except ValueError:
        raise ReadError(
            f"not in the shape that the NHL is known to use: `gameDate` {text!r} is no date"
        ) from None


def _fixture(game: _Game, day: str) -> Fixture:
    away, home = (team.abbrev if team else "" for team in (game.away_team, game.home_team))
    state = state_of(game.game_state)
    return Fixture(
        str(game.id), day, away, home, state_of(game.game_schedule_state) if state == SCHEDULED else state
    )


def read_week(data: bytes) -> list[Fixture]:
    days = decode_json(data, _Week).game_week
    return nhl_fixtures(_fixture(game, day.date) for day in days for game in day.games)


def codes_in_week(data: bytes) -> dict[int, str]:
    games = [game for day in decode_json(data, _Week).game_week for game in day.games]
    return {team.id: team.abbrev for game in games for team in (game.away_team, game.home_team) if team}


def read_club(data: bytes) -> list[Fixture]:
    return nhl_fixtures(_fixture(game, game.game_date) for game in decode_json(data, _Club).games)


def season_fixtures(listed: SeasonList, codes: Mapping[int, str] = CODES_BY_ID) -> list[Fixture]:
    """This list names teams by their ids alone."""
    return nhl_fixtures(
        Fixture(
            str(game.id),
            game.game_date,
            codes.get(game.visiting_team_id or 0, ""),
            codes.get(game.home_team_id or 0, ""),
            state_of(str(game.game_state_id)),
        )
        for game in listed.data
    )


def read_standings(data: bytes) -> LeagueFacts:
    standings = decode_json(data, _Standings).standings
    if not standings:
        raise ReadError("standings without a team; the NHL has none for a day outside the season")
    members: dict[tuple[str, str], list[str]] = {}
    for team in standings:
        names = cells.text(team.division_name), cells.text(team.conference_name)
        members.setdefault(names, []).append(team.team_abbrev.default)
    divisions = [[*names, sorted(members[names])] for names in sorted(members, key=lambda names: names[::-1])]
    season = normalise_season(str(standings[0].season_id))
    return LeagueFacts(rules=[StatedRules(NHL, season, {"divisions": divisions})])
