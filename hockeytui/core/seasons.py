"""Which seasons the filters mean, and how a table says so."""

from typing import Any

import pandas as pd

from hockeytui.core.columns import Columns, repeated
from hockeytui.core.errors import HOW_TO_GET_GAMES, QueryError
from hockeytui.core.filters import Filters
from store.db.catalogue import SeasonEntry
from store.labels import NHL, SeasonKey


def matching_seasons(entries: list[SeasonEntry], filters: Filters) -> list[SeasonEntry]:
    """The seasons, of any league unless one is named, that the filters admit."""
    seasons = filters.seasons

    def is_named(key: SeasonKey) -> bool:
        labels = dict.fromkeys(other.key.season for other in entries if other.key.league == key.league)
        return seasons is None or key.season in seasons.among(list(labels))

    return [
        entry
        for entry in entries
        if entry.key.playoffs == filters.playoffs
        and (filters.league or entry.key.league).casefold() == entry.key.league.casefold()
        and is_named(entry.key)
    ]


def chosen_seasons(known: list[SeasonEntry], filters: Filters, with_plays: bool) -> list[SeasonEntry]:
    """Those of one league, oldest first. By default the NHL's latest."""
    if not known:
        raise QueryError(f"The database has no games. {HOW_TO_GET_GAMES}")
    found = matching_seasons(known, filters)
    if not found and not filters.playoffs and all(entry.key.playoffs for entry in known):
        raise QueryError("The database has only playoff games. Add --playoffs.")
    if not found:
        wanted = " ".join(
            filter(None, [filters.league, filters.season, "playoffs" if filters.playoffs else ""])
        )
        raise QueryError(f"The database has no {wanted}. It has {', '.join(str(one.key) for one in known)}.")
    playable = [entry for entry in found if entry.games_with_plays]
    if with_plays and not playable:
        raise QueryError(f"No game of {found[-1].key} has plays. `hockeytui coverage` says why.")
    # Unless a season is named, one with plays is preferred even where none are needed.
    if playable and (with_plays or not filters.season):
        found = playable
    league = NHL if any(entry.key.league == NHL for entry in found) else found[-1].key.league
    found = [entry for entry in found if entry.key.league == league]
    return found if filters.season else found[-1:]


def latest_with_line_ups(known: list[SeasonEntry], filters: Filters) -> SeasonEntry | None:
    """The latest season in which most games say who was on the ice, if the very latest is not such a one."""
    playable = [entry for entry in matching_seasons(known, filters) if entry.games_with_plays]
    if not playable:
        return None
    latest = chosen_seasons(known, filters, with_plays=True)[-1]
    with_line_ups = [
        entry for entry in playable if entry.key.league == latest.key.league and entry.has_line_ups
    ]
    return with_line_ups[-1] if with_line_ups and latest not in with_line_ups else None


def season_span(entries: list[SeasonEntry]) -> str:
    first = entries[0].key.season
    last = entries[-1].key.season
    return first if first == last else f"{first}..{last}"


def describe_seasons(entries: list[SeasonEntry]) -> str:
    """With the league, unless it is the NHL, and whether they are playoffs."""
    return str(entries[-1].key._replace(season=season_span(entries))) if entries else ""


def rows_by_season(frame: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The latest season first. A view without the column `season` is one season with no name."""
    if "season" not in frame:
        return {"": frame}
    return {str(season): rows for season, rows in reversed(list(frame.groupby("season", sort=False)))}


def labelled(frame: pd.DataFrame, entries: list[SeasonEntry], **labels: Any) -> pd.DataFrame:
    """The frame, led by columns that say whose figures these are."""
    key = entries[-1].key
    leading = {"season": season_span(entries), **labels}
    if relabelled := [name for name in (*leading, "league", "playoffs") if name in frame]:
        frame = frame.drop(columns=relabelled)
    # The copy gathers the columns into a few blocks, from which rows are picked faster.
    table = frame.copy()
    table.index = pd.RangeIndex(len(table))
    for place, (name, label) in enumerate(leading.items()):
        table.insert(place, name, label)
    table["league"] = key.league
    table["playoffs"] = key.playoffs
    return table


def labelled_columns(columns: Columns, entries: list[SeasonEntry], **labels: str) -> pd.DataFrame:
    """As `labelled`, but in one step and without a copy."""
    key = entries[-1].key
    n_rows = len(next(iter(columns.values())))
    leading = {
        name: repeated(text, n_rows) for name, text in {"season": season_span(entries), **labels}.items()
    }
    trailing = {"league": repeated(key.league, n_rows), "playoffs": key.playoffs}
    return pd.DataFrame(leading | columns | trailing, copy=False)
