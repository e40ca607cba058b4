"""Tells the NHL's kinds of JSON apart by their content."""

import re
from collections.abc import Callable
from pathlib import PurePath

from store.errors import ReadError, UnrecognisedFile
from store.readers import nhl_archived_feed, nhl_play_by_play, nhl_shift_chart
from store.readers.nhl_common import nhl_record
from store.record import GameRecord

_GAME_ID = rb"((?:19|20)\d\d0[23]\d{4})"
_ID_IN_CONTENT = re.compile(rb'"(?:gamePk|gameId|id)"\s*:\s*"?' + _GAME_ID + rb"\b")
_ID_IN_NAME = re.compile(rb"(?<!\d)" + _GAME_ID + rb"(?!\d)")
_EMPTY_CHART = re.compile(rb'"data"\s*:\s*\[\s*\]')
UNREADABLE = "unreadable"


def read(data: bytes, name: str) -> GameRecord:
    """The record in UTF-8 JSON. If it is damaged but its game can be told, a record of the problem."""
    try:
        return _reader(data)(data)
    except ReadError as error:
        return problem_record(data, name, error)


def problem_record(data: bytes, name: str, error: ReadError) -> GameRecord:
    """Lets `coverage` say why a game is missing. Raises the error again if no game can be told."""
    file_name = PurePath(name).name
    match = _ID_IN_CONTENT.search(data) or _ID_IN_NAME.search(file_name.encode(errors="replace"))
    if match is None:
        raise error
    record = nhl_record(UNREADABLE, match[1].decode())
    record.problem = f"{file_name}: {error}"
    return record


def _reader(data: bytes) -> Callable[[bytes], GameRecord]:
    # A search for field names costs far less than parsing twice, and still recognises a file cut short.
    if b'"gamePk"' in data and (b'"gameData"' in data or b'"liveData"' in data):
        return nhl_archived_feed.read
    if b'"shiftNumber"' in data or (b'"startTime"' in data and b'"playerId"' in data and b'"data"' in data):
        return nhl_shift_chart.read
    if b'"rosterSpots"' in data or (b'"plays"' in data and b'"homeTeam"' in data):
        return nhl_play_by_play.read
    if len(data) < 200 and _EMPTY_CHART.search(data):
        return nhl_shift_chart.read
    raise UnrecognisedFile("JSON that is neither play-by-play nor a shift chart")
