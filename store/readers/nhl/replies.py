"""The kinds of JSON that the NHL's services reply with, told apart by the names of their fields."""

import re

from store.readers import birth_dates
from store.readers.json_format import JsonFormat, has_fields
from store.readers.nhl import archived_feed, box_score, club_roster, play_by_play, shift_chart
from store.record import GameRecord, Person

_EMPTY_CHART = re.compile(rb'"data"\s*:\s*\[\s*\]')


def _is_archived_feed(data: bytes) -> bool:
    return has_fields(data, "gamePk", "gameData") or has_fields(data, "gamePk", "liveData")


def _is_play_by_play(data: bytes) -> bool:
    return has_fields(data, "rosterSpots") or has_fields(data, "plays", "homeTeam")


def _is_shift_chart(data: bytes) -> bool:
    is_empty = len(data) < 200 and bool(_EMPTY_CHART.search(data))
    return is_empty or has_fields(data, "shiftNumber") or has_fields(data, "startTime", "playerId", "gameId")


def _read_roster(data: bytes) -> list[GameRecord]:
    players = [
        Person(player, shoots=shoots, birth_date=born) for player, born, shoots in club_roster.read(data)
    ]
    return [GameRecord(birth_dates.SOURCE, "", roster=players)]


FORMATS = [
    # Most charts show at once what they are, which spares them the searches for every other kind.
    JsonFormat(lambda data: has_fields(data[:4096], "shiftNumber"), shift_chart.read),
    JsonFormat(_is_archived_feed, lambda data: [archived_feed.read(data)]),
    JsonFormat(_is_play_by_play, lambda data: [play_by_play.read(data)]),
    JsonFormat(lambda data: has_fields(data, "playerByGameStats"), lambda data: [box_score.read(data)]),
    JsonFormat(_is_shift_chart, shift_chart.read),
    JsonFormat(lambda data: has_fields(data, "defensemen", "birthDate"), _read_roster),
]
