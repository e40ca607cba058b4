"""Every game as it was forecast before it began."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from hockeytui.core.errors import NotFitted
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.seasons import labelled
from hockeytui.core.selection import select_rows
from hockeytui.core.table import Table
from hockeytui.core.text import counted, fold
from models.evaluation.game_baselines import home_won
from store.db.catalogue import SeasonEntry
from store.readers.market import read_market

STEP = "predictions"
MARKET = "market_home_probability"
_COLUMNS = [
    "game_id", "date", "away", "home", "home_win_probability", "home_margin", "away_starter", "home_starter",
    "away_strength", "home_strength", "away_tired", "home_tired", "winner", "decided_in",
    "home_ice_probability", "elo_probability",
]  # fmt: skip


def season_predictions(library: Library, entry: SeasonEntry, market: str | None = None) -> pd.DataFrame:
    """In order of play, with `home_won`, and the chance in a `market` file. Empty without line-ups."""
    stored = library.stored(entry, STEP, "predictions")
    if stored is None and entry.games_with_ice_time:
        raise NotFitted(STEP, str(entry.key))
    games = pd.DataFrame(columns=_COLUMNS) if stored is None else stored[_COLUMNS]
    won = home_won(games)
    winner = np.select([won == 1, won == 0], [games["home"], games["away"]], "")
    games = games.assign(winner=pd.array(winner, dtype="str"), home_won=won)
    if market:
        rows = read_market(Path(market).expanduser())
        chances = {_key(row.date, row.away, row.home): row.home_probability for row in rows}
        keys = map(_key, games["date"], games["away"], games["home"])
        games[MARKET] = np.array([chances.get(key, np.nan) for key in keys])
    return games


def _key(date: str, away: str, home: str) -> tuple[str, str, str]:
    return date, fold(away), fold(home)


def predictions_table(library: Library, filters: Filters) -> pd.DataFrame:
    seasons = [
        labelled(season_predictions(library, entry, filters.market), [entry])
        for entry in library.entries(filters)
    ]
    table = pd.concat([season for season in seasons if len(season)] or seasons, ignore_index=True)
    table = table[table["date"].between(filters.start or "", filters.end or "9")].reset_index(drop=True)
    return select_rows(library, table.astype({"home_won": "Int64"}), filters)


def market_warnings(library: Library, filters: Filters) -> Iterator[str]:
    for entry in library.entries(filters) if filters.market else []:
        games = season_predictions(library, entry, filters.market)
        lacking = games[games[MARKET].isna()]
        if len(lacking):
            first = lacking.iloc[0]
            yield (
                f"{filters.market} lacks {len(lacking):,} of the {counted(len(games), 'game')} "
                f"of {entry.key}, "
                f"such as {first['away']} at {first['home']} on {first['date'] or 'an unknown date'}. "
                "Games are matched by date and both teams' codes."
            )


def _strength(side: str) -> Term:
    meaning = f"Goals a game by which the {side.lower()} team's line-up and goalie beat an average team's."
    return Term(f"{side} str", "+.2f", meaning)


_TERMS = {
    "home_win_probability": Term(
        "Home win",
        ".3f",
        "The chance that the home team wins, overtime and shootout included, from who dressed, who started "
        "in goal, and the games of earlier days.",
    ),
    "home_margin": Term("Margin", "+.2f", "The goals by which the home team was expected to win."),
    "away_starter": Term("Away goalie", "text", "Who started in the visitor's goal."),
    "home_starter": Term("Home goalie", "text", "Who started in the home team's goal."),
    "away_strength": _strength("Away"),
    "home_strength": _strength("Home"),
    "away_tired": Term("Away B2B", "flag", "Whether the visitor had played the day before."),
    "home_tired": Term("Home B2B", "flag", "Whether the home team had played the day before."),
    "home_won": Term("Home won", "count", "1 if the home team won, and 0 if it lost."),
    "home_ice_probability": Term("Home ice", ".3f", "The share of the earlier games that home teams won."),
    "elo_probability": Term("Elo", ".3f", "The home team's chance by a plain Elo rating of earlier results."),
    MARKET: Term("Market", ".3f", "The home team's chance in the --market file. No forecast ever uses it."),
}

TABLE = Table(
    "Predictions",
    "Each game's chance of a home win, as the games before it gave it",
    predictions_table,
    shown=(
        "date", "away", "home", "home_win_probability", "winner", "away_starter", "home_starter",
        "away_strength", "home_strength", "elo_probability",
    ),
    needs=(STEP,),
    filters=("start", "end", "team", "search", "market"),
    terms=_TERMS,
    warnings=market_warnings,
)  # fmt: skip
