"""Tells the NHL's kinds of JSON apart by their content."""

import re
from pathlib import PurePath

from msgspec import Raw

from store.errors import ReadError, UnrecognisedFile
from store.readers import nhl_archived_feed, nhl_play_by_play, nhl_shift_chart
from store.readers.nhl_common import decode_json, nhl_record
from store.record import GameRecord

_GAME_ID = rb"((?:19|20)\d\d0[23]\d{4})"
_ID_IN_CONTENT = re.compile(rb'"(?:gamePk|gameId|id)"\s*:\s*"?' + _GAME_ID + rb"\b")
_ID_IN_NAME = re.compile(rb"(?<!\d)" + _GAME_ID + rb"(?!\d)")
_EMPTY_CHART = re.compile(rb'"data"\s*:\s*\[\s*\]')
_NOT_OURS = "JSON that is neither play-by-play nor a shift chart"
UNREADABLE = "unreadable"


def read(data: bytes, name: str) -> list[GameRecord]:
    """The records in UTF-8 JSON. If it is damaged but its game can be told, a record of the problem."""
    try:
        if data[:4096].lstrip().startswith(b"["):
            return _read_list(data, name)
        return _read_reply(data)
    except ReadError as error:
        return [problem_record(data, name, error)]


def _read_list(data: bytes, name: str) -> list[GameRecord]:
    """Scrapers also save several replies in a list, or a chart's rows without their wrapper."""
    if not any(mark in data for mark in (b'"shiftNumber"', b'"plays"')):
        raise UnrecognisedFile(_NOT_OURS)
    items = decode_json(data, list[Raw])
    if items and b'"data"' not in bytes(items[0]) and b'"shiftNumber"' in bytes(items[0]):
        return nhl_shift_chart.read(b'{"data":%b}' % data)
    records = []
    for item in map(bytes, items):
        try:
            records += _read_reply(item)
        except ReadError as error:
            records.append(problem_record(item, name, error))
        except UnrecognisedFile:
            continue  # such as the preseason games among a season's
    if not records:
        raise UnrecognisedFile(_NOT_OURS)
    return records


def empty_file(name: str) -> GameRecord:
    try:
        return problem_record(b"", name, ReadError("the file is empty"))
    except ReadError:
        raise UnrecognisedFile("an empty file") from None


def problem_record(data: bytes, name: str, error: ReadError) -> GameRecord:
    """Lets `coverage` say why a game is missing. Raises the error again if no game can be told."""
    file_name = PurePath(name).name
    match = _ID_IN_CONTENT.search(data) or _ID_IN_NAME.search(file_name.encode(errors="replace"))
    if match is None:
        raise error
    record = nhl_record(UNREADABLE, match[1].decode())
    record.problem = f"{file_name}: {error}"
    return record


def _read_reply(data: bytes) -> list[GameRecord]:
    # A search for field names costs far less than parsing twice, and still recognises a file cut short.
    if b'"shiftNumber"' in data[:4096]:  # spares a chart the searches that would fail
        return nhl_shift_chart.read(data)
    if b'"gamePk"' in data and (b'"gameData"' in data or b'"liveData"' in data):
        return [nhl_archived_feed.read(data)]
    if b'"rosterSpots"' in data or (b'"plays"' in data and b'"homeTeam"' in data):
        return [nhl_play_by_play.read(data)]
    if b'"shiftNumber"' in data or (b'"startTime"' in data and b'"playerId"' in data and b'"data"' in data):
        return nhl_shift_chart.read(data)
    if len(data) < 200 and _EMPTY_CHART.search(data):
        return nhl_shift_chart.read(data)
    raise UnrecognisedFile(_NOT_OURS)
