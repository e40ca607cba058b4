"""Deletes seasons and games, but only those that were named in full."""

from collections.abc import Sequence

from sqlite_utils import Database

from hockeytui.core.errors import QueryError, UsageError
from hockeytui.core.filters import Filters
from hockeytui.core.seasons import chosen_seasons, matching_seasons
from store.db.catalogue import SeasonEntry, has_game, list_seasons, remove_game, remove_season
from store.labels import SeasonRange, season_start_year


def remove(
    db: Database, season: str | None, games: Sequence[str] | None, league: str | None, playoffs: bool
) -> list[str]:
    """Returns what was removed, in words. If any part of the request is unclear, nothing is."""
    if league is not None and not league.strip():
        raise UsageError("--league is blank.")
    if season is None and games is None:
        raise UsageError("Name the season to remove, such as 2013-14, or a game with --game.")
    stored = list_seasons(db)
    filters = Filters(
        league=league, season=None if season is None else _in_full(season, stored), playoffs=playoffs
    )
    if games is not None:  # an empty list names no game, and must never mean the whole season
        found = {game: _season_of_game(db, game, stored, filters) for game in map(str.strip, games)}
        for game, entry in found.items():
            remove_game(db, entry.id, game)
        return [f"game {game} of {entry.key}" for game, entry in found.items()]
    entries = chosen_seasons(stored, filters, with_plays=False)
    leagues = {entry.key.league for entry in matching_seasons(stored, filters)}
    if len(leagues) > 1:
        raise UsageError(f"Say with --league which to remove: {', '.join(sorted(leagues))}.")
    for entry in entries:
        remove_season(db, entry.id)
    return [str(entry.key) for entry in entries]


def _in_full(text: str, stored: list[SeasonEntry]) -> str:
    try:
        seasons = SeasonRange.parse(text)
    except ValueError as error:
        raise UsageError(f"{error}.") from error
    if not seasons.is_closed:
        raise UsageError(f"{text!r} has an open end. Name both ends of what is to be removed.")
    labels = {entry.key.season for entry in stored}
    for end in seasons if seasons.first != seasons.last else ():
        if end not in labels and season_start_year(end) is None:
            raise UsageError(f"{end!r} is not a season. Name both ends in full, such as 2011-12..2013-14.")
    return str(seasons)


def _season_of_game(db: Database, game: str, stored: list[SeasonEntry], filters: Filters) -> SeasonEntry:
    if not game:
        raise UsageError("--game is blank.")
    entries = matching_seasons(stored, filters)
    holders = [entry for entry in entries if has_game(db, entry.id, game)]
    if not holders and not filters.playoffs:  # an id that only the playoffs have needs no flag
        entries = matching_seasons(
            stored, Filters(league=filters.league, season=filters.season, playoffs=True)
        )
        holders = [entry for entry in entries if has_game(db, entry.id, game)]
    if not holders:
        raise QueryError(
            f"There is no game {game} to remove. `hockeytui --export - --table coverage` lists the ids."
        )
    if len(holders) > 1:
        seasons = ", ".join(str(entry.key) for entry in holders)
        raise UsageError(f"Game {game} is in {seasons}. Name its season, and its --league if need be.")
    return holders[0]
