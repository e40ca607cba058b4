"""Which game a user means: by its id, or by a team and perhaps a date."""

from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from hockeytui.analysis.games.games_table import results, score_line
from hockeytui.core.errors import QueryError, UsageError
from hockeytui.core.filters import FILTERS, Filters
from hockeytui.core.library import Library
from hockeytui.core.names import resolve_team, teams_meant
from hockeytui.core.seasons import matching_seasons
from hockeytui.core.text import first_few
from store.db.catalogue import SeasonEntry
from store.labels import NHL

_NAMED = 4


class FoundGame(NamedTuple):
    entry: SeasonEntry
    game_id: str
    team: str | None  # the one that was asked about
    notes: list[str]  # the other games that the words could mean


def find_game(library: Library, filters: Filters, wanted: str | None, date: str | None) -> FoundGame:
    """`wanted` is an id or a team. The latest game that fits, in any season that the filters leave open."""
    entries = _searched_seasons(library, filters)
    games = pd.concat([results(library, one).assign(entry=place) for place, one in enumerate(entries)])
    games = games.sort_values("date", kind="stable")
    if filters.as_of:
        games = games[games["date"] <= filters.as_of]
    team = None
    if wanted and (games["game_id"] == wanted).any():
        games = games[games["game_id"] == wanted]
    elif wanted:
        team = _team(wanted, library.teams(entries))
        games = games[(games["away"] == team) | (games["home"] == team)]
    if date:
        games = _on_date(games, date, team or wanted or "No team")
    with_plays = games[games["has_plays"]]
    if with_plays.empty:
        raise QueryError("No such game has plays to review. `hockeytui coverage` lists what there is.")
    game = with_plays.iloc[-1]
    entry = entries[game["entry"]]
    others = games[(games["entry"] != game["entry"]) | (games["game_id"] != game["game_id"])]
    if team or not wanted:
        others = others[(others["date"] == game["date"]) & bool(team or date) & bool(game["date"])]
    return FoundGame(entry, game["game_id"], team, _also(others, entries, entry))


def _also(others: pd.DataFrame, entries: list[SeasonEntry], shown: SeasonEntry) -> list[str]:
    named = []
    for _, game in others.iterrows():
        entry = entries[game["entry"]]
        season = "" if entry is shown else f" of {entry.key}"
        named.append(f"game {game['game_id']}{season} ({score_line(game)})")
    return [f"You may also mean {', '.join(first_few(named, _NAMED, 'games'))}."] if named else []


def _searched_seasons(library: Library, filters: Filters) -> list[SeasonEntry]:
    """A team's latest game may be in the playoffs, so they count unasked. The NHL's come last, and so win."""
    known = library.seasons()
    entries = matching_seasons(known, replace(filters, playoffs=True))
    if not filters.playoffs:
        entries = matching_seasons(known, filters) + entries
    entries = entries or library.entries(filters)  # which says what the database has instead
    return sorted(entries, key=lambda entry: entry.key.league == NHL)


def _team(text: str, teams: list[str]) -> str:
    if teams_meant(text, teams):
        return resolve_team(text, teams)
    raise QueryError(
        f"{text!r} is neither a game's id nor a team. The teams are {', '.join(teams)}, "
        "and the table `games` has the ids."
    )


def _on_date(games: pd.DataFrame, text: str, who: str) -> pd.DataFrame:
    try:
        date = FILTERS["start"].checked(text)
    except ValueError as error:
        raise UsageError(f"{error}.") from error
    if (games["date"] == date).any():
        return games[games["date"] == date]
    dates = games["date"][games["date"] != ""]
    nearest = [*dates[dates < date].tail(1), *dates[dates > date].head(1)]
    advice = f"Try {' or '.join(nearest)}." if nearest else "These games have no dates, so give an id."
    raise QueryError(f"{who} has no game on {date}. {advice}")
