"""The part of an import that runs in worker processes. It stays clear of pandas, to start quickly."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import msgspec

from store import record as records
from store.assembly.merge import assemble
from store.columns import pack_columns
from store.errors import ReadError, StoreError, UnrecognisedFile
from store.game import Game
from store.labels import NHL, SeasonKey, normalise_season
from store.readers import read_games, read_rows
from store.sources import Source, open_file
from store.tables.rows import PackedRows

UNLABELLED = "unlabelled"


class Labels(NamedTuple):
    """The league and season of data that does not name its own."""

    league: str | None = None
    season: str | None = None


class PackedRecord(NamedTuple):
    key: SeasonKey
    game_id: str
    source: str
    size: int
    digest: str
    data: bytes


@dataclass
class FileResult:
    name: str
    records: list[PackedRecord] = field(default_factory=list)
    ignored: str = ""
    error: str = ""
    problem: str = ""  # why its record cannot be used


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def pack_record(record: records.GameRecord, labels: Labels) -> PackedRecord:
    league = (record.league or labels.league or record.default_league or UNLABELLED).strip()
    if record.default_league and league.upper() == NHL:
        raise ReadError("only the NHL's own feeds can be filed under NHL; give this one another league")
    season = normalise_season(record.season or labels.season or record.default_season or UNLABELLED)
    try:
        data = records.encode(record)
    except (OverflowError, UnicodeError) as error:
        raise ReadError(f"game {record.game_id} has a value that cannot be stored ({error})") from error
    key = SeasonKey(league, season, record.playoffs)
    return PackedRecord(key, record.game_id, record.source, record.size, digest_of(data), data)


def read_sources(sources: list[Source], labels: Labels) -> list[FileResult]:
    return [result for source in sources for result in _read(source, labels)]


def _read(source: Source, labels: Labels) -> Iterator[FileResult]:
    name, content = source.name, source.content
    try:
        if isinstance(content, StoreError):
            raise content
        if isinstance(content, Path):
            for inner in open_file(content):
                yield from _read(inner, labels)
        elif isinstance(content, bytes):
            for game in read_games(content, None, name):
                yield from _read(Source(name, 0, game), labels)
        else:
            record = read_rows(content) if isinstance(content, PackedRows) else content
            yield FileResult(name, [pack_record(record, labels)], problem=record.problem)
    except UnrecognisedFile as reason:
        yield FileResult(name, ignored=str(reason))
    except ReadError as error:
        yield FileResult(name, error=str(error))


def assemble_games(games: list[list[bytes]]) -> bytes:
    """Each game from its encoded records, with its packed columns and a digest of all that a fit sees.

    Encoded with msgpack, which crosses between processes several times faster than pickled named tuples.
    """
    assembled: list[tuple[Game, bytes, str]] = []
    for encoded in games:
        game = assemble([records.decode(data) for data in encoded])
        content = game.date, game.home, game.away, game.toi_source, game.appearances, game.events, game.stints
        assembled.append((game, pack_columns(game), digest_of(msgspec.msgpack.encode(content))))
    return msgspec.msgpack.encode(assembled)
