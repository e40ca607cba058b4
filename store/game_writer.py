"""Stores records, and assembles again the games that they change. A game is stored whole or not at all."""

import json
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import msgspec
from sqlite_utils import Database

from store.assembly.merge import NEARLY_ALL
from store.catalogue import ensure_season, update_season
from store.database import insert_rows, writing
from store.labels import SeasonKey
from store.packing import PackedRecord, assemble_games
from store.workers import Mapper

_GAMES_PER_TRANSACTION = 16
_COLUMNS = [
    "date",
    "home",
    "away",
    "home_goals",
    "away_goals",
    "winner",
    "decided_in",
    "sources",
    "status",
    "reason",
    "has_shifts",
    "toi_source",
    "manpower_checked",
    "manpower_agreed",
]
_WHERE_GAME = """
    FROM games g JOIN seasons s ON s.id = g.season {join}
    WHERE (s.league, s.season, s.playoffs, g.game_id) = (?, ?, ?, ?)
"""


class Outcome(NamedTuple):
    key: SeasonKey
    game_id: str
    changed: bool
    status: str
    reason: str


class _Change(NamedTuple):
    key: SeasonKey
    game_id: str
    offered: list[PackedRecord]
    records: list[PackedRecord]  # all that the game will have


def store_records(
    db: Database,
    records: Iterable[PackedRecord],
    mapper: Mapper = map,
    progress: Callable[[int, int], None] = lambda *_: None,
) -> list[Outcome]:
    """What became of each game that the records speak of."""
    offered: dict[tuple[SeasonKey, str], list[PackedRecord]] = {}
    for record in records:
        offered.setdefault((record.key, record.game_id), []).append(record)
    changes = []
    for (key, game_id), new in sorted(offered.items()):
        stored = _stored_records(db, key, game_id)
        if (kept := _records_to_keep(stored, new)) != stored:
            changes.append(_Change(key, game_id, new, kept))

    step = _GAMES_PER_TRANSACTION
    batches = [changes[start : start + step] for start in range(0, len(changes), step)]
    assembled = mapper(assemble_games, ([_data(change.records) for change in batch] for batch in batches))
    for number, (batch, games) in enumerate(zip(batches, assembled, strict=True)):
        with writing(db):
            pairs = zip(batch, msgspec.msgpack.decode(games), strict=True)
            for season_id in {_write_game(db, change, *game) for change, game in pairs}:
                update_season(db, season_id)
        progress(number * step + len(batch), len(changes))

    changed = {(change.key, change.game_id) for change in changes}
    status = "SELECT status, reason" + _WHERE_GAME.format(join="")
    return [
        Outcome(key, game_id, (key, game_id) in changed, *db.execute(status, [*key, game_id]).fetchone())
        for key, game_id in sorted(offered)
    ]


def _data(records: list[PackedRecord]) -> list[bytes]:
    return [record.data for record in records]


def _stored_records(db: Database, key: SeasonKey, game_id: str) -> list[PackedRecord]:
    where = _WHERE_GAME.format(join="JOIN records r ON r.game = g.id")
    rows = db.execute(f"SELECT source, size, r.digest, data {where} ORDER BY source", [*key, game_id])
    return [PackedRecord(key, game_id, *row) for row in rows]


def _records_to_keep(stored: list[PackedRecord], offered: list[PackedRecord]) -> list[PackedRecord]:
    """A source's new record replaces its old one, as leagues correct their data, unless it was cut short."""
    kept = {record.source: record for record in stored}
    fullest = {record.source: record for record in sorted(offered, key=lambda one: (one.size, one.digest))}
    for source, record in fullest.items():
        if source not in kept or record.size >= NEARLY_ALL * kept[source].size:
            kept[source] = record
    return [kept[source] for source in sorted(kept)]


def _write_game(db: Database, change: _Change, game: dict[str, Any], columns: bytes, digest: str) -> int:
    """Replace one game, and return its season's id."""
    records = _records_to_keep(_stored_records(db, change.key, change.game_id), change.offered)
    if records != change.records:  # another program has added to this game since we looked
        [(game, columns, digest)] = msgspec.msgpack.decode(assemble_games([_data(records)]))
    season_id = ensure_season(db, change.key)
    db.execute("DELETE FROM games WHERE season = ? AND game_id = ?", [season_id, change.game_id])
    row = {column: game[column] for column in _COLUMNS} | {
        "season": season_id,
        "game_id": change.game_id,
        "repairs": json.dumps(game["repairs"]),
        "events": len(game["events"]),
        "digest": digest,
    }
    insert = f"INSERT INTO games ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
    row_id = db.execute(insert, list(row.values())).lastrowid or 0
    tables = {name: game[name] for name in ("appearances", "events", "stints")}
    tables["game_columns"] = [(columns,)]
    tables["records"] = [(record.source, record.size, record.digest, record.data, 1) for record in records]
    for table, rows in tables.items():
        insert_rows(db, table, row_id, rows)
    return season_id
