"""Stores records, and assembles again the games that they change. A game is stored whole or not at all."""

import json
from collections.abc import Callable, Iterable
from typing import NamedTuple

import msgspec
from sqlite_utils import Database

from store.db.catalogue import ensure_season, update_season
from store.db.compact_events import AS_STORED
from store.db.connection import insert_rows, writing
from store.db.event_rows import EVENT_FIELDS, PASS_FIELDS
from store.game import Appearance, Stint
from store.importing.offers import Decision, decide
from store.importing.packing import Assembled, PackedRecord, Unassembled, assemble_games
from store.importing.spellings import Spellings, choose_spellings
from store.importing.stored_records import (
    OF_GAME,
    GameKey,
    OfferedRecords,
    offers_by_game,
    stored_records,
    stored_spellings,
)
from store.importing.workers import Mapper
from store.labels import NHL, SeasonKey
from store.versions import ASSEMBLY_VERSION

_GAMES_PER_TRANSACTION = 16
_GAME_COLUMNS = (
    "date", "home", "away", "home_goals", "away_goals", "winner", "decided_in", "sources", "status",
    "reason", "has_shifts", "toi_source", "manpower_checked", "manpower_agreed",
)  # fmt: skip

_decode_games = msgspec.msgpack.Decoder(list[Assembled]).decode

Counting = Callable[[int, int], None]  # done, total


class Outcome(NamedTuple):
    key: SeasonKey
    game_id: str
    changed: bool
    status: str
    reason: str
    replaced: bool = False  # an earlier account of the game gave way
    refused: bool = False  # another game was offered under its id
    warnings: tuple[str, ...] = ()


class _Change(NamedTuple):
    game: GameKey
    offer: OfferedRecords
    replace: bool
    spellings: Spellings


def store_records(
    db: Database,
    records: Iterable[PackedRecord],
    mapper: Mapper = map,
    progress: Counting = lambda *_: None,
    replace: bool = False,
) -> list[Outcome]:
    """What became of each game that the records speak of."""
    offers = offers_by_game(db, records)
    spellings = _spellings(db, offers)
    changes = {}
    outcomes = []
    for game, offer in offers.items():
        change = _Change(game, offer, replace, spellings[game.season.league])
        decision = _decide(db, change)
        if offer.strays or _digests(decision.records) != _digests(stored_records(db, game)):
            changes[game] = change
        outcome = Outcome(
            key=game.season,
            game_id=game.game_id,
            changed=game in changes,
            status="",
            reason="",
            replaced=decision.replaced,
            refused=decision.refused,
            warnings=tuple(decision.warnings),
        )
        outcomes.append(outcome)
    _write_games(db, list(changes.values()), mapper, progress)
    return [_with_status(db, outcome) for outcome in outcomes]


def assemble_again(db: Database, games: list[GameKey], mapper: Mapper, progress: Counting) -> None:
    """From their stored records."""
    offers = {game: OfferedRecords([], []) for game in games}
    spellings = _spellings(db, offers)
    changes = [_Change(game, offer, False, spellings[game.season.league]) for game, offer in offers.items()]
    _write_games(db, changes, mapper, progress)


def _spellings(db: Database, offers: dict[GameKey, OfferedRecords]) -> dict[str, Spellings]:
    """By league. A stored spelling stands, so that ids in exports hold still."""
    offered: dict[str, list[str]] = {}
    for game, offer in offers.items():
        names = offered.setdefault(game.season.league, [])
        names += [name for record in offer.records for name in record.names]
    return {
        league: {} if league == NHL else choose_spellings(names) | stored_spellings(db, league)
        for league, names in offered.items()
    }


def _decide(db: Database, change: _Change) -> Decision:
    strays = [record for stray in change.offer.strays for record in stored_records(db, stray)]
    return decide(strays + stored_records(db, change.game), change.offer.records, change.replace)


def _digests(records: list[PackedRecord]) -> list[tuple[str, int]]:
    return [(record.digest, record.version) for record in records]


def _unassembled(change: _Change, records: list[PackedRecord]) -> Unassembled:
    return Unassembled([record.data for record in records], change.spellings)


def _with_status(db: Database, outcome: Outcome) -> Outcome:
    query = "SELECT status, reason" + OF_GAME.format(join="")
    row = db.execute(query, [*outcome.key, outcome.game_id]).fetchone()
    status, reason = row or ("skipped", "another program removed it meanwhile")
    return outcome._replace(status=status, reason=reason)


def _write_games(db: Database, changes: list[_Change], mapper: Mapper, progress: Counting) -> None:
    step = _GAMES_PER_TRANSACTION
    batches = [changes[start : start + step] for start in range(0, len(changes), step)]
    planned: dict[GameKey, list[tuple[str, int]]] = {}

    def task(batch: list[_Change]) -> list[Unassembled]:
        games = []
        for change in batch:
            records = _decide(db, change).records
            planned[change.game] = _digests(records)
            games.append(_unassembled(change, records))
        return games

    assembled = mapper(assemble_games, map(task, batches))
    for number, (batch, games) in enumerate(zip(batches, assembled, strict=True)):
        with writing(db):
            seasons: set[int] = set()
            for change, game in zip(batch, _decode_games(games), strict=True):
                records = _decide(db, change).records
                if not records:
                    continue  # another program has removed the game since we looked
                if _digests(records) != planned[change.game]:  # or has added to it
                    [game] = _decode_games(assemble_games([_unassembled(change, records)]))
                seasons.update(_delete_game(db, stray) for stray in change.offer.strays)
                seasons.add(_write_game(db, change.game, records, game))
            for season_id in seasons:
                update_season(db, season_id)
        progress(number * step + len(batch), len(changes))


def _delete_game(db: Database, game: GameKey) -> int:
    """Returns its season's id."""
    season_id = ensure_season(db, game.season)
    db.execute("DELETE FROM games WHERE season = ? AND game_id = ?", [season_id, game.game_id])
    return season_id


def _write_game(db: Database, key: GameKey, records: list[PackedRecord], game: Assembled) -> int:
    """Replace one game, and return its season's id."""
    season_id = _delete_game(db, key)
    row = {column: game.summary[column] for column in _GAME_COLUMNS} | {
        "season": season_id,
        "game_id": key.game_id,
        "repairs": json.dumps(game.summary["repairs"]),
        "events": len(game.events),
        "digest": game.digest,
        "version": ASSEMBLY_VERSION,
    }
    insert = f"INSERT INTO games ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
    row_id = db.execute(insert, list(row.values())).lastrowid or 0
    insert_rows(db, "appearances", row_id, game.appearances, ["game", *Appearance._fields])
    insert_rows(db, "stints", row_id, game.stints, ["game", *Stint.__struct_fields__])
    insert_rows(db, "event_rows", row_id, game.events, ["game", *EVENT_FIELDS], AS_STORED)
    insert_rows(db, "pass_details", row_id, game.passes, ["game", "seq", *PASS_FIELDS])
    insert_rows(db, "game_columns", row_id, [(game.columns,)])
    record_rows = [(one.source, one.size, one.digest, one.data, one.version) for one in records]
    insert_rows(db, "records", row_id, record_rows)
    return season_id
