"""Finds a skater or a goalie in any season of a league, fitted or not."""

from dataclasses import replace

import pandas as pd

from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.names import find_player, matching_players
from hockeytui.core.seasons import describe_seasons, matching_seasons
from store.db.catalogue import SeasonEntry
from store.db.dressed import ListedPlayer, list_dressed


def league_seasons(library: Library, filters: Filters) -> list[SeasonEntry]:
    """All of the chosen league's seasons with plays, or all its playoffs, oldest first."""
    league = library.entries(filters)[-1].key.league
    entries = matching_seasons(library.seasons(), replace(filters, league=league, season=None))
    return [entry for entry in entries if entry.games_with_plays]


def league_players(library: Library, filters: Filters) -> pd.DataFrame:
    """player_id, label, position, team and season: a row for everyone, from his latest season."""
    return _latest_rows(library, league_seasons(library, filters), filters.as_of)


def _latest_rows(library: Library, entries: list[SeasonEntry], until: str | None) -> pd.DataFrame:
    with library.open() as db:
        rows = [
            (*player, entry.key.season) for entry in entries for player in list_dressed(db, entry.id, until)
        ]
    players = pd.DataFrame(rows, columns=[*ListedPlayer._fields, "season"], dtype="str")
    return players.drop_duplicates("player_id", keep="last").rename(columns={"name": "label"})


def latest_season_of(library: Library, filters: Filters, player_id: str) -> SeasonEntry | None:
    """His last regular season in the league."""
    league = library.entries(filters)[-1].key.league
    with library.open() as db:
        for entry in reversed(matching_seasons(library.seasons(), Filters(league=league))):
            if any(player.player_id == player_id for player in list_dressed(db, entry.id)):
                return entry
    return None


def find_in_league(library: Library, filters: Filters, name: str) -> pd.Series:
    """The row of the one player meant, among those of the seasons that the filters name, if any."""
    if not filters.season:
        return find_player(league_players(library, filters), name)
    entries = library.entries(filters)
    players = _latest_rows(library, entries, filters.as_of)
    if matching_players(players, name).empty:
        other = find_player(league_players(library, filters), name)
        raise QueryError(
            f"{other['label']} has no games in {describe_seasons(entries)}. "
            f"The latest season with any is {other['season']}."
        )
    return find_player(players, name)
