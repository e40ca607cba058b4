"""A season that has a schedule, but no game yet."""

from dataclasses import replace
from datetime import date, timedelta

from sqlite_utils import Database

from hockeytui.core.filters import Filters
from hockeytui.core.seasons import chosen_seasons, matching_seasons
from store.db.as_of import seasons_as_of
from store.db.catalogue import SeasonEntry
from store.db.fixtures import first_days, load_fixtures
from store.db.stated_rules import load_rules
from store.labels import NHL, SeasonKey

_SUMMER = timedelta(days=100)  # as of a day that is this near to a season, that season is the one ahead


def season_ahead(db: Database, stored: list[SeasonEntry], filters: Filters) -> SeasonEntry | None:
    """The one that the filters name. If they name none, one that follows a season with no game left."""
    begun = seasons_as_of(db, stored, filters.as_of) if filters.as_of else stored
    begun = [entry for entry in begun if entry.games_with_plays]
    days = first_days(db)
    waiting = [
        _without_games(db, key, days[key], filters) for key in days.keys() - {one.key for one in begun}
    ]
    waiting = matching_seasons(sorted(waiting, key=lambda entry: (entry.began, entry.key)), filters)
    if matching_seasons(begun, filters):
        latest = chosen_seasons(begun, filters, with_plays=True)[-1]
        if filters.season or not waiting or _goes_on(db, latest, filters.as_of):
            return None
        waiting = [one for one in waiting if one.key.league == latest.key.league and latest.precedes(one)]
    if filters.as_of and not filters.season:
        soon = (date.fromisoformat(filters.as_of) + _SUMMER).isoformat()
        waiting = [entry for entry in waiting if entry.began <= soon]
    ahead = max(reversed(waiting), key=lambda entry: entry.key.league == NHL, default=None)
    return ahead and replace(ahead, id=next((one.id for one in stored if one.key == ahead.key), ahead.id))


def _goes_on(db: Database, entry: SeasonEntry, as_of: str | None) -> bool:
    today = as_of or date.today().isoformat()
    return bool(entry.as_of) or any(game.date > today for game in load_fixtures(db, entry.key))


def _without_games(db: Database, key: SeasonKey, first_day: str, filters: Filters) -> SeasonEntry:
    no_games = 0, 0, 0, 0, 0, None
    return SeasonEntry(
        -1, key, "", {}, *no_games, began=first_day, rules=load_rules(db, key), as_of=filters.as_of
    )
