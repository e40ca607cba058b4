"""Birth dates and shooting hands that came apart from any game, from rosters and lookups."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from sqlite_utils import Database


class Biography(NamedTuple):
    player_id: str
    birth_date: str = ""  # YYYY-MM-DD
    shoots: str = ""  # L or R


_UPSERT = """
    INSERT INTO people VALUES (?, ?, ?, ?) ON CONFLICT (league, player_id) DO UPDATE SET
        birth_date = coalesce(nullif(excluded.birth_date, ''), birth_date),
        shoots = coalesce(nullif(excluded.shoots, ''), shoots)
"""
_OF_SEASON = """
    SELECT player_id, birth_date, shoots FROM people
    WHERE league = :league AND player_id IN (
        SELECT player_id FROM games g JOIN appearances a ON a.game = g.id WHERE g.season = :season)
    ORDER BY player_id
"""


def save_people(db: Database, league: str, biographies: Iterable[Biography]) -> None:
    """A known detail replaces the stored one, and an unknown detail replaces nothing."""
    from store.db.connection import writing

    with writing(db):
        db.conn.executemany(_UPSERT, [(league, *biography) for biography in biographies])
        for (season_id,) in db.execute("SELECT id FROM seasons WHERE league = ?", [league]).fetchall():
            rows = db.execute(_OF_SEASON, {"league": league, "season": season_id}).fetchall()
            digest = hashlib.sha256(repr(rows).encode()).hexdigest()[:16] if rows else ""
            db.execute("UPDATE seasons SET people = ? WHERE id = ?", [digest, season_id])


def load_people(db: Database, league: str) -> list[Biography]:
    rows = db.execute("SELECT player_id, birth_date, shoots FROM people WHERE league = ?", [league])
    return [Biography(*row) for row in rows]
