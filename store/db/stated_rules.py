"""The rules that a league's file or its standings stated, laid over those that are built in."""

import json
from collections.abc import Iterable
from typing import Any

import msgspec
from sqlite_utils import Database

from store.db.connection import writing
from store.labels import NHL, SeasonKey, season_start_year
from store.league_facts import StatedRules
from store.league_rules import Rules, rules_of
from store.nhl_divisions import LAST_KNOWN_YEAR


def save_rules(db: Database, statements: Iterable[StatedRules]) -> None:
    """Each replaces what was stated for its league and season."""
    rows = [(league, season, json.dumps(rules)) for league, season, rules in statements]
    with writing(db):
        db.conn.executemany(
            "INSERT OR REPLACE INTO stated_rules (league, season, rules) VALUES (?, ?, ?)", rows
        )


def load_rules(db: Database, key: SeasonKey) -> Rules:
    stated: dict[str, Any] = {}
    query = "SELECT season, rules FROM stated_rules WHERE league = ? ORDER BY season"
    for season, rules in db.execute(query, [key.league]):
        if _holds(season, key):
            stated |= json.loads(rules)
    types = Rules.__annotations__
    return rules_of(key)._replace(**{name: msgspec.convert(stated[name], types[name]) for name in stated})


def _holds(since: str, key: SeasonKey) -> bool:
    """The NHL's old standings say nothing of later seasons that are known."""
    is_outdated = key.league == NHL and 0 < (season_start_year(since) or 0) < LAST_KNOWN_YEAR
    return since == key.season or (since < key.season and not is_outdated)
