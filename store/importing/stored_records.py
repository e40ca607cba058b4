"""Finds the stored game that an offered record belongs to."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlite_utils import Database

from store.files.tables.person_names import name_key
from store.importing.offers import are_other_games
from store.importing.packing import Billing, PackedRecord
from store.importing.spellings import Spellings, choose_spellings
from store.labels import UNLABELLED, SeasonKey
from store.readers.club.club_csv import LEAGUE as CLUB

OF_GAME = """
    FROM games g JOIN seasons s ON s.id = g.season {join}
    WHERE (s.league, s.season, s.playoffs, g.game_id) = (?, ?, ?, ?)
"""


class GameKey(NamedTuple):
    season: SeasonKey
    game_id: str


class OfferedRecords(NamedTuple):
    records: list[PackedRecord]
    strays: list[GameKey]  # stored parts of this game whose files gave no season; they move here


def stored_records(db: Database, game: GameKey) -> list[PackedRecord]:
    columns = "source, size, r.digest, data, r.version, g.date, g.home, g.away"
    where = OF_GAME.format(join="JOIN records r ON r.game = g.id")
    rows = db.execute(f"SELECT {columns} {where} ORDER BY source", [*game.season, game.game_id])
    return [
        PackedRecord(*game, source, size, digest, data, version, Billing(date, home, away))
        for source, size, digest, data, version, date, home, away in rows
    ]


def stored_spellings(db: Database, league: str) -> Spellings:
    """Of a league's teams and players."""
    games = "games g JOIN seasons s ON s.id = g.season AND s.league = :league"
    rows = db.execute(
        f"""SELECT home FROM {games} UNION ALL SELECT away FROM {games}
            UNION ALL SELECT player_id FROM {games} JOIN appearances a ON a.game = g.id""",
        {"league": league},
    )
    return choose_spellings(name for (name,) in rows)


def offers_by_game(db: Database, records: Iterable[PackedRecord]) -> dict[GameKey, OfferedRecords]:
    offers: dict[GameKey, OfferedRecords] = {}
    for record in _with_known_labels(db, list(records)):
        offers.setdefault(GameKey(record.key, record.game_id), OfferedRecords([], [])).records.append(record)
    _join_strays(db, offers)
    return dict(sorted(offers.items()))


def _with_known_labels(db: Database, records: list[PackedRecord]) -> list[PackedRecord]:
    """`shl` is the stored `SHL`. The same holds for a season such as `Spring Cup`."""
    stored = [label for row in db.execute("SELECT league, season FROM seasons") for label in row]
    exact = set(stored)
    spellings = choose_spellings(
        label for record in records for label in (record.key.league, record.key.season)
    )
    spellings |= choose_spellings(stored)

    def known(label: str) -> str:
        return label if label in exact else spellings[name_key(label)]

    return [
        record._replace(
            key=SeasonKey(known(record.key.league), known(record.key.season), record.key.playoffs)
        )
        for record in records
    ]


def _join_strays(db: Database, offers: dict[GameKey, OfferedRecords]) -> None:
    """A file of shifts often has no date, and so no season. It joins the one game that it can be part of."""
    typed_ids = {game.game_id for game, offer in offers.items() if not offer.records[0].billing.official}
    if not typed_ids:
        return
    rows = db.execute(
        "SELECT league, s.season, playoffs, game_id FROM games g JOIN seasons s ON s.id = g.season"
    )
    stored = {
        GameKey(SeasonKey(league, season, bool(playoffs)), game_id)
        for league, season, playoffs, game_id in rows
        if game_id in typed_ids
    }
    games = sorted(stored | {game for game in offers if game.game_id in typed_ids})

    def records_of(game: GameKey) -> list[PackedRecord]:
        return (offers[game].records if game in offers else []) + stored_records(db, game)

    for stray in (game for game in games if game.season.season == UNLABELLED):
        homes = [
            game
            for game in games
            if _may_hold(game, stray) and _are_missing_parts(records_of(game), records_of(stray))
        ]
        if len(homes) == 1 and (stray in offers or homes[0] in offers):
            home = offers.setdefault(homes[0], OfferedRecords([], []))
            if stray in offers:
                home.records.extend(offers.pop(stray).records)
            if stray in stored:
                home.strays.append(stray)


def _may_hold(game: GameKey, stray: GameKey) -> bool:
    same_league = stray.season.league in (game.season.league, CLUB)
    return game.game_id == stray.game_id and game.season.season != UNLABELLED and same_league


def _are_missing_parts(records: list[PackedRecord], strays: list[PackedRecord]) -> bool:
    """Whether the strays are parts of this game that no file with a season gave."""
    labelled = {record.source for record in records if not record.undated}
    same_game = not any(are_other_games(stray.billing, one.billing) for stray in strays for one in records)
    return same_game and labelled.isdisjoint(stray.source for stray in strays)
