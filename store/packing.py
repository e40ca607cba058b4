"""The part of an import that runs in worker processes. It stays clear of pandas, to start quickly."""

import hashlib
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from store import record as records
from store.assembly.merge import assemble
from store.errors import ReadError, UnrecognisedFile
from store.game import Game
from store.labels import SeasonKey, normalise_season
from store.readers import read_records
from store.sources import Source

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


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def pack_record(record: records.GameRecord, labels: Labels) -> PackedRecord:
    season = normalise_season(record.season or labels.season or UNLABELLED)
    key = SeasonKey(record.league or labels.league or UNLABELLED, season, record.playoffs)
    data = records.encode(record)
    return PackedRecord(key, record.game_id, record.source, record.size, digest_of(data), data)


def read_sources(sources: list[Source], labels: Labels) -> list[FileResult]:
    results = []
    for source in sources:
        result = FileResult(source.name)
        try:
            result.records = [pack_record(one, labels) for one in read_records(source.read(), source.name)]
        except UnrecognisedFile as reason:
            result.ignored = str(reason)
        except ReadError as error:
            result.error = str(error)
        results.append(result)
    return results


def assemble_games(games: list[list[bytes]]) -> bytes:
    """Each game from its encoded records, with a digest of what a fit would see of it.

    Encoded with msgpack, which crosses between processes several times faster than pickled named tuples.
    """
    assembled: list[tuple[Game, str]] = []
    for encoded in games:
        game = assemble([records.decode(data) for data in encoded])
        content = game.date, game.home, game.away, game.toi_source, game.appearances, game.events, game.stints
        assembled.append((game, digest_of(msgspec.msgpack.encode(content))))
    return msgspec.msgpack.encode(assembled)
