"""Which seasons a season's ratings remember."""

from typing import Any

from sqlite_utils import Database

from models.settings import Settings
from store.db.catalogue import SeasonEntry, list_seasons


def earlier_seasons(
    entry: SeasonEntry, stored: list[SeasonEntry], _: Settings | None = None
) -> list[SeasonEntry]:
    """The league's regular seasons of earlier years, oldest first. Playoffs also have their own."""
    year = entry.key.season[:4]
    if not year.isdecimal():
        return []
    regular = [
        other
        for other in stored
        if other.key.league == entry.key.league and other.games_with_plays and not other.key.playoffs
    ]
    earlier = [other for other in regular if other.key.season[:4].isdecimal() and other.key.season[:4] < year]
    if entry.key.playoffs:
        earlier += [other for other in regular if other.key.season == entry.key.season]
    return earlier


def birth_dates(db: Database, entry: SeasonEntry) -> dict[str, Any]:
    """Digests of those that came apart from the games, since ages change the ratings."""
    seasons = [*earlier_seasons(entry, list_seasons(db)), entry]
    digests = {str(season.key): season.people for season in seasons if season.people}
    return {"people": digests} if digests else {}
