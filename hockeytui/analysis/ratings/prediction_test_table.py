"""The fair test of the game forecasts, beside home ice alone, Elo and the market."""

import pandas as pd

from hockeytui.analysis.ratings.predictions_table import MARKET, STEP, market_warnings, season_predictions
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.seasons import labelled
from hockeytui.core.table import Table

FORECASTS = {
    "ratings": "home_win_probability",
    "market": MARKET,
    "elo": "elo_probability",
    "home-ice": "home_ice_probability",
}


def scored_games(library: Library, filters: Filters) -> list[pd.DataFrame]:
    """For each chosen season, the games with a winner that every forecast covers.

    The columns are `home_won` and the names of FORECASTS. A market that has none of the games is left out.
    """
    seasons = []
    for entry in library.entries(filters):
        games = season_predictions(library, entry, filters.market)
        chances = {name: games[column] for name, column in FORECASTS.items() if column in games}
        table = pd.DataFrame(chances, dtype=float).dropna(axis=1, how="all")
        seasons.append(table.assign(home_won=games["home_won"]).dropna())
    return seasons


def prediction_test_table(library: Library, filters: Filters) -> pd.DataFrame:
    """A row for each season and forecast; for several seasons, also for all their games together."""
    entries = library.entries(filters)
    seasons = scored_games(library, filters)
    parts = [labelled(scores_of(games), [entry]) for entry, games in zip(entries, seasons, strict=True)]
    if len(entries) > 1:
        parts.append(labelled(scores_of(pd.concat(seasons).dropna(axis=1)), entries))
    return pd.concat([part for part in parts if len(part)] or parts[:1], ignore_index=True)


def scores_of(games: pd.DataFrame) -> pd.DataFrame:
    from models.evaluation.game_scores import score_chances

    rows = [
        {"forecast": name, "n": len(games)}
        | score_chances(*(games[column].to_numpy() for column in (name, "home_won", "ratings")))
        for name in FORECASTS
        if name in games and len(games)
    ]
    return pd.DataFrame(rows, columns=["forecast", "n", *list(_TERMS)[1:]])


_TERMS = {
    "forecast": Term("Forecast", "text", "ratings (hockeytui's own), market, elo, or home-ice alone."),
    "log_loss": Term(
        "Log loss",
        ".4f",
        "The mean of -log(the chance given to the winner). Lower is better; a coin gets .6931.",
    ),
    "vs_ratings": Term("vs ratings", "+.4f", "This log loss minus that of the ratings, on the same games."),
    "vs_ratings_low": Term(
        "vs low", "+.4f", "The low end of its 95% interval. Above 0, the ratings are better."
    ),
    "vs_ratings_high": Term(
        "vs high", "+.4f", "The high end of its 95% interval. Below 0, this one is better."
    ),
    "brier": Term("Brier", ".4f", "The mean squared error of the chance of a home win."),
    "called_pct": Term("Called%", ".1f", "Percent of the games that its favourite won."),
    "expected_home_wins": Term("Exp home", ".3f", "Its mean chance of a home win."),
    "home_wins": Term("Home win share", ".3f", "The share of the games that the home team won."),
    "calibration_slope": Term(
        "Calibration", ".2f", "The results' log odds over the forecast's. 1 is right, and less is too bold."
    ),
}

TABLE = Table(
    "Fair test of game forecasts",
    "Log loss and calibration of the predictions, beside home ice alone, Elo and a --market file",
    prediction_test_table,
    shown=(
        "season", "forecast", "n", "log_loss", "vs_ratings", "vs_ratings_low", "vs_ratings_high",
        "calibration_slope", "called_pct",
    ),
    needs=(STEP,),
    filters=("market",),
    terms=_TERMS,
    warnings=market_warnings,
)  # fmt: skip
