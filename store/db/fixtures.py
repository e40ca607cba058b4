"""The stored schedules. A season can have one before it has a game."""

from collections import defaultdict
from collections.abc import Iterable

from sqlite_utils import Database

from store.db.connection import writing
from store.labels import SeasonKey
from store.league_facts import Fixture

_OF_SEASON = "(league, season, playoffs) = (?, ?, ?)"
_COLUMNS = ", ".join(Fixture._fields)


def save_fixtures(db: Database, fixtures: Iterable[Fixture]) -> None:
    """A game replaces the stored one of its id. Games without ids replace those of their teams and dates."""
    by_season: dict[SeasonKey, list[Fixture]] = defaultdict(list)
    for fixture in fixtures:
        by_season[SeasonKey(fixture.league, fixture.season, fixture.playoffs)].append(fixture)
    with writing(db):
        for key, offered in by_season.items():
            stored = load_fixtures(db, key)
            merged = _merged(stored, offered)
            if sorted(merged) == sorted(stored):
                continue  # new rows would tell every open app that something has changed
            remove_fixtures(db, key)
            db.conn.executemany(f"INSERT INTO fixtures ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", merged)


def _merged(stored: list[Fixture], offered: list[Fixture]) -> list[Fixture]:
    numbered = {fixture.game_id: fixture for fixture in (*stored, *offered) if fixture.game_id}
    teams = {team for fixture in offered for team in (fixture.away, fixture.home)}
    dates = [fixture.date for fixture in offered if fixture.date] or [""]

    def is_replaced(old: Fixture) -> bool:
        return {old.away, old.home} <= teams and (not old.date or min(dates) <= old.date <= max(dates))

    official = {(one.date, one.away, one.home) for one in numbered.values()}
    plain = [one for one in stored if not one.game_id and not is_replaced(one)]
    plain += [one for one in offered if not one.game_id and (one.date, one.away, one.home) not in official]
    return [*numbered.values(), *plain]


def load_fixtures(db: Database, key: SeasonKey) -> list[Fixture]:
    rows = db.execute(f"SELECT {_COLUMNS} FROM fixtures WHERE {_OF_SEASON} ORDER BY date, game_id, home", key)
    return [Fixture(*row)._replace(playoffs=key.playoffs) for row in rows]


def remove_fixtures(db: Database, key: SeasonKey) -> None:
    db.execute(f"DELETE FROM fixtures WHERE {_OF_SEASON}", key)


def first_days(db: Database) -> dict[SeasonKey, str]:
    """Of each regular season that has a stored game or a schedule."""
    rows = db.execute(
        """SELECT league, season, min(date) FROM (
               SELECT league, season, playoffs, date FROM fixtures UNION ALL
               SELECT league, s.season, playoffs, date FROM seasons s JOIN games g ON g.season = s.id)
           WHERE date != '' AND NOT playoffs GROUP BY 1, 2 ORDER BY 3"""
    )
    return {SeasonKey(league, season, False): day for league, season, day in rows}
