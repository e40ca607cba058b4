"""Which of a season's games are finished."""

from datetime import date
from typing import NamedTuple, TypeVar

from msgspec import Struct

from store.download.client import Client, refuse_web_page
from store.download.failures import IMPORT_INSTEAD
from store.errors import ChangedReply, ReadError, Unavailable
from store.labels import season_label, split_nhl_game_id
from store.readers.nhl.common import decode_json

T = TypeVar("T")
UPGRADE = f"The NHL may have changed its service; look for a newer hockeytui. {IMPORT_INSTEAD}"
FINISHED = (6, 7, "FINAL", "OFF")


class Fixture(NamedTuple):
    game_id: str
    day: date


class _Listing(NamedTuple):
    game_id: int
    day: str
    state: int | str


class _LeagueGame(Struct, rename="camel"):
    id: int
    game_date: str
    game_state_id: int


class _LeagueList(Struct):
    data: list[_LeagueGame]
    total: int = 0


class _ClubGame(Struct, rename="camel"):
    id: int
    game_date: str
    game_state: str


class _ClubList(Struct):
    games: list[_ClubGame]


def finished_games(client: Client, year: int, game_type: int, team: str | None) -> list[Fixture]:
    """In date order."""
    rows = _club_rows(client, year, team) if team else _league_rows(client, year, game_type)
    try:
        games = {
            Fixture(str(game_id), date.fromisoformat(day[:10]))
            for game_id, day, state in rows
            if state in FINISHED and split_nhl_game_id(str(game_id)) == (season_label(year), game_type)
        }
    except ValueError as error:
        raise ChangedReply(f"The list of games has a `gameDate` that is no date. {UPGRADE}") from error
    return sorted(games, key=lambda game: (game.day, game.game_id))


def _league_rows(client: Client, year: int, game_type: int) -> list[_Listing]:
    url = client.service.season_games(year, game_type)
    try:
        listed = _get(client, url, _LeagueList)
        if len(listed.data) < listed.total:
            listed = _get(client, f"{url}&limit=-1", _LeagueList)
    except Unavailable as error:
        raise Unavailable(f"The list of games is unavailable: {error} {IMPORT_INSTEAD}") from error
    if len(listed.data) < listed.total:
        raise ChangedReply(f"The list of games has only {len(listed.data)} of its {listed.total}. {UPGRADE}")
    return [_Listing(game.id, game.game_date, game.game_state_id) for game in listed.data]


def _club_rows(client: Client, year: int, team: str) -> list[_Listing]:
    advice = f"Check that {team} is the code of a team that played in {season_label(year)}."
    try:
        listed = _get(client, client.service.club_games(year, team), _ClubList)
    except Unavailable as error:
        raise Unavailable(f"{error} {advice}") from error
    if not listed.games:
        raise Unavailable(f"The NHL lists no games for {team}. {advice}")
    return [_Listing(game.id, game.game_date, game.game_state) for game in listed.games]


def _get(client: Client, url: str, shape: type[T]) -> T:
    try:
        return decode_json(refuse_web_page(client.get(url), url), shape)
    except ReadError as error:
        raise ChangedReply(f"The list of games is {error}. {UPGRADE}") from error
