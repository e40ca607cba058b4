"""Small values that the app remembers between runs."""

import json
from typing import Any

from sqlite_utils import Database

from store.db.connection import writing


def load_preferences(db: Database) -> dict[str, Any]:
    return {name: json.loads(value) for name, value in db.execute("SELECT name, value FROM preferences")}


def save_preferences(db: Database, values: dict[str, Any]) -> None:
    with writing(db):
        rows = [(name, json.dumps(value)) for name, value in values.items()]
        db.conn.executemany("INSERT OR REPLACE INTO preferences VALUES (?, ?)", rows)
