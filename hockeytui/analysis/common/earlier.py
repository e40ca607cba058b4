"""Which seasons a season's ratings remember."""

from typing import Any

from sqlite_utils import Database

from models.settings import Settings
from store.db.catalogue import SeasonEntry, list_seasons


def earlier_seasons(
    entry: SeasonEntry, stored: list[SeasonEntry], _: Settings | None = None
) -> list[SeasonEntry]:
    """The league's earlier regular seasons, oldest first. Playoffs also have their own."""
    return [
        other
        for other in stored
        if other.key.league == entry.key.league and other.games_with_plays and not other.key.playoffs
        if other.precedes(entry) or (entry.key.playoffs and other.key.season == entry.key.season)
    ]


def birth_dates(db: Database, entry: SeasonEntry) -> dict[str, Any]:
    """Digests of those that came apart from the games, since ages change the ratings."""
    seasons = [*earlier_seasons(entry, list_seasons(db)), entry]
    digests = {str(season.key): season.people for season in seasons if season.people}
    return {"people": digests} if digests else {}
