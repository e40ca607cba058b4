"""The catalogue as it stood after a day's games."""

import hashlib
from dataclasses import replace

from sqlite_utils import Database

from store.db.catalogue import SeasonEntry, tally_of


def seasons_as_of(db: Database, entries: list[SeasonEntry], day: str) -> list[SeasonEntry]:
    """Those that had begun. One that went on afterwards has `as_of`, and counts only its games until then."""
    begun = []
    for entry in entries:
        query = "SELECT min(date), max(date) FROM games WHERE season = ? AND date != ''"
        first, last = db.execute(query, [entry.id]).fetchone()
        if first is None or first > day:
            continue
        # Fits that pool the league have learned from later seasons too.
        if last <= day and entry.settings.get("pool", "season") == "season":
            begun.append(entry)
            continue
        revision = hashlib.sha256(f"{entry.revision} {day}".encode()).hexdigest()[:16]
        begun.append(replace(entry, revision=revision, as_of=day, **tally_of(db, entry.id, day)))
    return begun
