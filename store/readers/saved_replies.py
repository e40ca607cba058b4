"""Finds the replies in saved JSON, and gives each to the reader of its format.

A file holds one reply, or many: in a list, in a dictionary, under a key, or one on each line.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from msgspec import Raw

from store.errors import ReadError, UnrecognisedFile
from store.league_facts import LeagueFacts
from store.readers.hockeytech.replies import is_one_game
from store.readers.layouts import JSON_FORMATS
from store.readers.nhl.common import decode_json, nhl_record
from store.readers.nhl.replies import is_schedule
from store.record import GameRecord

_GAME_ID = rb"((?:19|20)\d\d0[23]\d{4})"
_ID_IN_CONTENT = re.compile(rb'"(?:gamePk|gameId|id)"\s*:\s*"?' + _GAME_ID + rb"\b")
_ID_IN_NAME = re.compile(rb"(?<!\d)" + _GAME_ID + rb"(?!\d)")
_ONE_VALUE_A_LINE = re.compile(rb"\s*[{\[][^\r\n]*[}\]][ \t]*[\r\n]\s*[{\[]")
_FIELDS_OF_A_REPLY = frozenset({"rosterSpots", "homeTeam", "liveData", "gameData", "defensemen"})
_DEEPEST_WRAPPING = 6
_NOT_OURS = "JSON that is neither play-by-play nor a shift chart"
UNREADABLE = "unreadable"

_Finding = GameRecord | LeagueFacts | ReadError | UnrecognisedFile


def read(data: bytes, name: str) -> Iterator[GameRecord | LeagueFacts]:
    """The records in UTF-8 JSON. A damaged reply whose game can be told gives a record of the problem.

    Anything else that is left out is raised last, so that it does not cost the file its other games.
    """
    games = 0
    errors = []
    ignored: Counter[str] = Counter()
    for finding in _search(data, PurePath(name).name, "", depth=0):
        if isinstance(finding, GameRecord | LeagueFacts):
            games += 1
            yield finding
        elif isinstance(finding, ReadError):
            errors.append(finding)
        elif not _is_other_json(finding):
            ignored[str(finding)] += 1
    if errors:
        others = f" (and {len(errors) - 1} more parts cannot be read)" if len(errors) > 1 else ""
        raise ReadError(f"{errors[0]}{others}")
    if not games:
        raise UnrecognisedFile(next(iter(ignored), _NOT_OURS))
    if ignored:
        [(reason, count)] = ignored.most_common(1)
        raise UnrecognisedFile(f"{count} of its replies: {reason}")


def _search(data: bytes, file_name: str, place: str, depth: int) -> Iterator[_Finding]:
    """Most files are one reply, so only what fails as one is taken apart."""
    try:
        yield from _read_reply(data, file_name)
        return
    except UnrecognisedFile as reason:
        yield reason
        return
    except ReadError as error:
        failure = ReadError(f"{place}: {error}") if place else error
    parts = _parts(data) if depth < _DEEPEST_WRAPPING and not is_one_game(data) else {}
    shifts = [parts.pop(label) for label, part in list(parts.items()) if _is_shift(part)]
    findings: list[_Finding] = []
    if shifts:
        chart = b'{"data":[%b]}' % b",".join(shifts)
        findings += _search(chart, file_name, place, _DEEPEST_WRAPPING)
    for label, part in parts.items():
        findings += _search(part, file_name, f"{place} {label}".strip(), depth + 1)
    findings = [finding for finding in findings if not _is_other_json(finding)]
    if findings:
        yield from findings
    else:
        yield _problem(data, file_name, place, failure)


def _is_other_json(finding: _Finding) -> bool:
    return isinstance(finding, UnrecognisedFile) and str(finding) == _NOT_OURS


def _parts(data: bytes) -> dict[str, bytes]:
    """What a wrapper holds, by place. A game has no parts, and nor has damaged JSON."""
    if _ONE_VALUE_A_LINE.match(data):
        return {f"line {number}": line for number, line in enumerate(data.splitlines(), 1) if line.strip()}
    try:
        if data[:4096].lstrip().startswith(b"["):
            items = decode_json(data, list[Raw])
            return {f"item {number}": bytes(item) for number, item in enumerate(items, 1)}
        fields = decode_json(data, dict[str, Raw])
    except ReadError:
        return {}
    if fields.keys() & _FIELDS_OF_A_REPLY:
        return {}
    return {f"`{key[:80]}`": bytes(value) for key, value in fields.items()}


def _is_shift(part: bytes) -> bool:
    """Scrapers also save a chart's rows without their wrapper."""
    is_flat = part.lstrip().startswith(b"{") and part.count(b"{") == 1 and part.rstrip().endswith(b"}")
    return is_flat and (b'"shiftNumber"' in part or b'"startTime"' in part)


def empty_file(name: str) -> GameRecord:
    problem = _problem(b"", PurePath(name).name, "", ReadError("the file is empty"))
    if isinstance(problem, ReadError):
        raise UnrecognisedFile("an empty file")
    return problem


def _problem(data: bytes, file_name: str, place: str, error: ReadError) -> GameRecord | ReadError:
    """A record that lets `coverage` say why a game is missing, or the error itself if no game can be told."""
    label = f"{place} {file_name}".encode(errors="replace")
    match = _ID_IN_CONTENT.search(data) or _ID_IN_NAME.search(label)
    if match is None or is_schedule(data):
        return error
    record = nhl_record(UNREADABLE, match[1].decode())
    record.problem = f"{file_name}: {error}"
    return record


def _read_reply(data: bytes, file_name: str) -> Sequence[GameRecord | LeagueFacts]:
    for format in JSON_FORMATS:
        if format.recognises(data):
            return format.read(data, file_name)
    raise UnrecognisedFile(_NOT_OURS)
