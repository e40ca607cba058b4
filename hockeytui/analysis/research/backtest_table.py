"""The stored results of the fair test."""

import pandas as pd

from hockeytui.analysis.ratings.prediction_test_table import prediction_test_table
from hockeytui.analysis.ratings.predictions_table import market_warnings
from hockeytui.core.errors import NotFitted
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.seasons import labelled
from hockeytui.core.table import Table
from models.evaluation.fair_test import COLUMNS, FEWEST_GAMES


def backtest_table(library: Library, filters: Filters) -> pd.DataFrame:
    """Each season's rows by unit and group, best prediction first. Empty without enough ice time."""
    parts = []
    for entry in library.entries(filters):
        table = library.stored(entry, "backtest", "backtest")
        if table is None:
            if entry.games_with_ice_time >= FEWEST_GAMES:
                raise NotFitted("backtest", str(entry.key))
            table = pd.DataFrame(columns=COLUMNS)
        if filters.kind != "all":
            table = table[table["group"] == filters.kind]
        parts.append(
            labelled(table.sort_values(["unit", "group", "r"], ascending=[True, True, False]), [entry])
        )
    return pd.concat([part for part in parts if len(part)] or parts, ignore_index=True)


def with_game_forecasts(library: Library, filters: Filters) -> pd.DataFrame:
    """The skaters' rows, and then the game forecasts' under the unit `games`."""
    skaters = backtest_table(library, filters)
    games = prediction_test_table(library, filters).rename(columns={"forecast": "metric"})
    games = games[: None if filters.kind == "all" else 0]
    role = games["metric"].map(lambda name: "forecast" if name == "ratings" else "reference")
    games = games.assign(unit="games", group="all", role=role, figure="winner", note="")
    if games.empty:
        return skaters.reindex(columns=skaters.columns.union(games.columns, sort=False))
    table = pd.concat([skaters, games], ignore_index=True)
    return table.astype({"reliability_n": "Int64", "min_toi_seconds": "Int64"})


_TERMS = {
    "unit": Term("Of", "text", "Players, pairs or games."),
    "role": Term(
        "Role",
        "text",
        "null (a mere count), reference (goals or Corsi), metric, variant (a metric with another setting)"
        " or forecast.",
    ),
    "vs_corsi": Term("vs Corsi", "+.2f", "This correlation minus Corsi's, on the same players or pairs."),
    "vs_corsi_low": Term(
        "vs low", "+.2f", "The low end of that difference's 95% interval. Above 0, it beats Corsi."
    ),
    "vs_corsi_high": Term(
        "vs high", "+.2f", "The high end of that difference's 95% interval. Below 0, Corsi beats it."
    ),
    "slope": Term(
        "Slope",
        ".2f",
        "Second-half goals per 60 for each unit of the first half's figure. For a figure in goals per 60,"
        " 1 is calibrated.",
    ),
    "reliability": Term(
        "Repeats",
        "+.2f",
        "The correlation of the figure between odd and even games, each fitted alone, within positions.",
    ),
    "reliability_low": Term("Rep low", "+.2f", "The low end of the reliability's 95% interval."),
    "reliability_high": Term("Rep high", "+.2f", "The high end of the reliability's 95% interval."),
    "reliability_n": Term("Rep n", "count", "Players or pairs with enough time in both odd and even games."),
    "min_toi_seconds": Term(
        "Least TOI", "minutes", "The 5v5 time needed in each half: minutes on screen, seconds in exports."
    ),
    "note": Term("Note", "text", "Why a metric could not be tested."),
}

TABLE = Table(
    "Fair test",
    "How well each metric repeats, and predicts the second half's 5v5 goal difference from the first; "
    "and the log loss and calibration of the game forecasts",
    with_game_forecasts,
    shown=(
        "unit", "group", "metric", "figure", "r", "r_low", "r_high", "vs_corsi", "reliability", "slope",
        "log_loss", "calibration_slope", "n",
        "note",
    ),
    needs=("backtest", "predictions"),
    filters=("kind", "market"),
    warnings=market_warnings,
    terms=_TERMS,
)  # fmt: skip
