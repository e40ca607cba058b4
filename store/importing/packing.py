"""The part of an import that runs in worker processes. It stays clear of pandas, to start quickly."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from store import record as records
from store.assembly.merge import assemble
from store.db.codec import encode_game
from store.db.event_rows import event_rows
from store.errors import ReadError, StoreError, UnrecognisedFile
from store.files.tables.rows import PackedRows
from store.importing.sources import Source, open_file
from store.importing.spellings import Spellings, names_in, respell
from store.labels import NHL, UNLABELLED, SeasonKey, normalise_season
from store.league_facts import LeagueFacts
from store.readers import read_games, read_rows
from store.versions import ASSEMBLY_VERSION, READERS_VERSION


class Labels(NamedTuple):
    """The league and season of data that does not name its own."""

    league: str | None = None
    season: str | None = None


class Billing(NamedTuple):
    """Who played whom, and when, as far as a record says."""

    date: str | None
    home: str
    away: str
    official: bool = False  # the game's id is the league's, not one that somebody typed
    read: bool = True  # False if the file could not be read

    @property
    def teams(self) -> set[str]:
        return {self.home.casefold(), self.away.casefold()} if self.home and self.away else set()

    def __str__(self) -> str:
        teams = f"{self.away} at {self.home}" if self.teams else ""
        return ", ".join(filter(None, [teams, self.date])) or "teams unknown"


class PackedRecord(NamedTuple):
    key: SeasonKey
    game_id: str
    source: str
    size: int
    digest: str
    data: bytes
    version: int  # of the readers
    billing: Billing
    file: str = ""
    names: tuple[str, ...] = ()  # of its teams and players, where people typed them

    @property
    def undated(self) -> bool:
        """Whether its own file gave it no season, wherever it is stored now."""
        record = records.decode(self.data)
        if record.season or record.default_season:
            return False
        is_stored = not self.file
        return is_stored or self.key.season == UNLABELLED


class Unassembled(NamedTuple):
    records: list[bytes]
    spellings: Spellings


@dataclass
class FileResult:
    name: str
    records: list[PackedRecord] = field(default_factory=list)
    ignored: str = ""
    error: str = ""
    problem: str = ""  # why its record cannot be used
    notes: list[str] = field(default_factory=list)
    facts: LeagueFacts | None = None


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def pack_record(record: records.GameRecord, labels: Labels, file: str = "") -> PackedRecord:
    league = (record.league or labels.league or record.default_league or UNLABELLED).strip()
    if record.default_league and league.upper() == NHL:
        raise ReadError("only the NHL's own feeds can be filed under NHL; give this one another league")
    season = normalise_season(record.season or labels.season or record.default_season or UNLABELLED)
    try:
        data = records.encode(record)
    except (OverflowError, UnicodeError) as error:
        raise ReadError(f"game {record.game_id} has a value that cannot be stored ({error})") from error
    key = SeasonKey(league, season, record.playoffs)
    official = not record.default_league
    billing = Billing(record.date, record.home, record.away, official, read=not record.problem)
    names = () if official else names_in(record)
    return PackedRecord(
        key,
        record.game_id,
        record.source,
        record.size,
        digest_of(data),
        data,
        READERS_VERSION,
        billing,
        file,
        names,
    )


def read_sources(sources: list[Source], labels: Labels) -> list[FileResult]:
    return [result for source in sources for result in _read(source, labels)]


def _read(source: Source, labels: Labels) -> Iterator[FileResult]:
    name = source.name
    content = source.content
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
            if isinstance(record, LeagueFacts):
                yield FileResult(name, facts=record)
            else:
                packed = pack_record(record, labels, name)
                yield FileResult(name, [packed], problem=record.problem, notes=record.notes)
    except UnrecognisedFile as reason:
        yield FileResult(name, ignored=str(reason))
    except ReadError as error:
        yield FileResult(name, error=str(error))


class Assembled(NamedTuple):
    """A game as it is written. It crosses between processes as msgpack, far faster than as a pickle."""

    summary: dict[str, Any]  # the fields of `Game`, but for its rows
    appearances: list[Any]
    stints: list[Any]
    events: list[Any]  # these two as in `EventRows`
    passes: list[Any]
    columns: bytes
    digest: str  # of all that a fit sees


def assemble_games(games: list[Unassembled]) -> bytes:
    """A list of `Assembled`, as msgpack."""
    return msgspec.msgpack.encode([_assembled(*game) for game in games])


def _assembled(encoded: list[bytes], spellings: Spellings) -> Assembled:
    decoded = [records.decode(data) for data in encoded]
    if spellings:
        for record in decoded:
            respell(record, spellings)
    game = assemble(decoded)
    result = game.date, game.home, game.away, game.winner, game.decided_in
    content = ASSEMBLY_VERSION, result, game.toi_source, game.appearances, game.events, game.stints
    summary = msgspec.structs.asdict(game)
    events, passes = event_rows(summary.pop("events"))
    return Assembled(
        appearances=summary.pop("appearances"),
        stints=summary.pop("stints"),
        summary=summary,
        events=events,
        passes=passes,
        columns=encode_game(game),
        digest=digest_of(msgspec.msgpack.encode(content)),
    )
