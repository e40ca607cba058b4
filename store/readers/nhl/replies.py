"""The kinds of JSON that the NHL's services reply with, told apart by the names of their fields."""

import re
from collections.abc import Callable

from store.league_facts import Fixture, LeagueFacts
from store.readers.json_format import JsonFormat, has_fields
from store.readers.nhl import archived_feed, box_score, club_roster, play_by_play, schedules, shift_chart
from store.readers.nhl.common import decode_json

_EMPTY_CHART = re.compile(rb'"data"\s*:\s*\[\s*\]')


def _is_archived_feed(data: bytes) -> bool:
    return has_fields(data, "gamePk", "gameData") or has_fields(data, "gamePk", "liveData")


def _is_play_by_play(data: bytes) -> bool:
    return has_fields(data, "rosterSpots") or has_fields(data, "plays", "homeTeam")


def _is_shift_chart(data: bytes) -> bool:
    is_empty = len(data) < 200 and bool(_EMPTY_CHART.search(data))
    return is_empty or has_fields(data, "shiftNumber") or has_fields(data, "startTime", "playerId", "gameId")


def _schedule(read: Callable[[bytes], list[Fixture]], *fields: str) -> JsonFormat:
    return JsonFormat(
        lambda data: has_fields(data, *fields), lambda data, _: [LeagueFacts(fixtures=read(data))]
    )


def _season_list(data: bytes) -> list[Fixture]:
    return schedules.season_fixtures(decode_json(data, schedules.SeasonList))


_SCHEDULES = [
    _schedule(schedules.read_week, "gameWeek", "games"),
    _schedule(schedules.read_club, "games", "gameState", "gameDate"),
    _schedule(_season_list, "gameStateId", "visitingTeamId"),
]


def is_schedule(data: bytes) -> bool:
    """If so, a fault in it is of no one game."""
    return any(format.recognises(data) for format in _SCHEDULES)


FORMATS = [
    # Most charts show at once what they are, which spares them the searches for every other kind.
    JsonFormat(lambda data: has_fields(data[:4096], "shiftNumber"), lambda data, _: shift_chart.read(data)),
    JsonFormat(_is_archived_feed, lambda data, _: [archived_feed.read(data)]),
    JsonFormat(_is_play_by_play, lambda data, _: [play_by_play.read(data)]),
    JsonFormat(lambda data: has_fields(data, "playerByGameStats"), lambda data, _: [box_score.read(data)]),
    JsonFormat(_is_shift_chart, lambda data, _: shift_chart.read(data)),
    JsonFormat(
        lambda data: has_fields(data, "defensemen", "birthDate"),
        lambda data, _: [LeagueFacts(people=club_roster.read(data))],
    ),
    *_SCHEDULES,
    JsonFormat(
        lambda data: has_fields(data, "standings", "divisionName", "teamAbbrev"),
        lambda data, _: [schedules.read_standings(data)],
    ),
]
