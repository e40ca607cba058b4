"""The setting `pool`: learning from all of a league's seasons together."""

from typing import NamedTuple

from hockeytui.core.step import Context
from models.season import Season
from models.season.joined import join_plays
from models.settings import Settings
from store.db.catalogue import SeasonEntry
from store.db.fits import load_snapshot
from store.db.season_frames import load_season_frames


class Pool(NamedTuple):
    season: Season  # to learn from
    own_events: slice  # those of the season that is being fitted


def pooled_seasons(entry: SeasonEntry, stored: list[SeasonEntry], settings: Settings) -> list[SeasonEntry]:
    """The league's other seasons and playoffs, if they are to be learned from."""
    if settings.pool == "season":
        return []
    league = [other for other in stored if other.key.league == entry.key.league]
    return [other for other in league if other.games_with_plays and other.id != entry.id]


def load_pool(context: Context) -> Pool:
    """The seasons are joined in order, so each of them gets the same fit."""
    if not context.others:
        return Pool(context.season, slice(None))
    seasons = {context.entry.key: context.season}
    for other in context.others:
        frames = load_snapshot(context.db, other.id, other.revision)
        seasons[other.key] = Season(**(frames or load_season_frames(context.db, other.id, other.as_of)[1]))
    start = sum(len(season.events) for key, season in seasons.items() if key < context.entry.key)
    joined = join_plays([seasons[key] for key in sorted(seasons)])
    return Pool(joined, slice(start, start + len(context.season.events)))
