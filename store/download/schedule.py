"""A season's games, played and to come, and its divisions."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from store.download.client import Client, refuse_web_page
from store.download.failures import IMPORT_INSTEAD
from store.errors import ChangedReply, DownloadError, ReadError, Unavailable
from store.labels import PLAYOFFS, REGULAR_SEASON, SeasonKey, season_label
from store.league_facts import FINISHED, Fixture, StatedRules
from store.nhl_teams import CODES_BY_ID
from store.readers.nhl import schedules
from store.readers.nhl.common import decode_json

T = TypeVar("T")
UPGRADE = f"The NHL may have changed its service; look for a newer hockeytui. {IMPORT_INSTEAD}"


def season_games(client: Client, key: SeasonKey, year: int, team: str | None) -> list[Fixture]:
    """In date order."""
    game_type = PLAYOFFS if key.playoffs else REGULAR_SEASON
    listed = _club_games(client, year, team) if team else _league_games(client, year, game_type)
    games = {game for game in listed if (game.season, game.playoffs) == (key.season, key.playoffs)}
    if any(game.state == FINISHED and not game.date for game in games):
        raise ChangedReply(f"The list of games has a finished game with no `gameDate`. {UPGRADE}")
    return sorted(games, key=lambda game: (game.date, game.game_id))


def divisions_on(client: Client, day: str) -> list[StatedRules]:
    """From the standings. Empty if they do not arrive, since the last divisions known can stand in."""
    try:
        return _get(client, client.service.standings(day), schedules.read_standings).rules
    except DownloadError:
        return []


def _league_games(client: Client, year: int, game_type: int) -> list[Fixture]:
    url = client.service.season_games(year, game_type)
    read = partial(decode_json, shape=schedules.SeasonList)
    try:
        listed = _get(client, url, read)
        if len(listed.data) < listed.total:
            listed = _get(client, f"{url}&limit=-1", read)
    except Unavailable as error:
        raise Unavailable(f"The list of games is unavailable: {error} {IMPORT_INSTEAD}") from error
    if len(listed.data) < listed.total:
        raise ChangedReply(f"The list of games has only {len(listed.data)} of its {listed.total}. {UPGRADE}")
    codes = _team_codes(client, listed) if game_type == REGULAR_SEASON else CODES_BY_ID
    try:
        return schedules.season_fixtures(listed, codes)
    except ReadError as error:
        raise ChangedReply(f"The list of games is {error}. {UPGRADE}") from error


def _team_codes(client: Client, listed: schedules.SeasonList) -> dict[int, str]:
    """A new team's code is read from a week in which it plays."""
    codes = dict(CODES_BY_ID)
    for team, day in {game.home_team_id: game.game_date for game in listed.data}.items():
        if team and team not in codes:
            try:
                codes |= _get(client, client.service.week(day[:10]), schedules.codes_in_week)
            except DownloadError:
                break  # its games are then stored with an unknown opponent
    return codes


def _club_games(client: Client, year: int, team: str) -> list[Fixture]:
    advice = f"Check that {team} is the code of a team that played in {season_label(year)}."
    try:
        games = _get(client, client.service.club_games(year, team), schedules.read_club)
    except Unavailable as error:
        raise Unavailable(f"{error} {advice}") from error
    if not games:
        raise Unavailable(f"The NHL lists no games for {team}. {advice}")
    return games


def _get(client: Client, url: str, read: Callable[[bytes], T]) -> T:
    try:
        return read(refuse_web_page(client.get(url), url))
    except ReadError as error:
        raise ChangedReply(f"The list of games is {error}. {UPGRADE}") from error
