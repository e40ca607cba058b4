"""Small values that the app remembers between runs, and the watch list."""

import json
from collections.abc import Callable
from typing import Any

from sqlite_utils import Database

from store.db.connection import writing

WatchList = list[list[str]]  # [league, id] for a player, and [league, id, id] for a pair


def load_preferences(db: Database) -> dict[str, Any]:
    return {name: json.loads(value) for name, value in db.execute("SELECT name, value FROM preferences")}


def save_preferences(db: Database, values: dict[str, Any]) -> None:
    with writing(db):
        _put(db, values)


def load_watch_list(db: Database) -> WatchList:
    return list(load_preferences(db).get("watched", []))


def change_watch_list(db: Database, change: Callable[[WatchList], WatchList]) -> None:
    """In one transaction, so that what another window has added is kept."""
    with writing(db):
        changed = dict.fromkeys(map(tuple, change(load_watch_list(db))))
        _put(db, {"watched": list(changed)})


def _put(db: Database, values: dict[str, Any]) -> None:
    rows = [(name, json.dumps(value)) for name, value in values.items()]
    db.conn.executemany("INSERT OR REPLACE INTO preferences VALUES (?, ?)", rows)
