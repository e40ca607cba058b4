"""The calibration of the game forecasts: chances of a home win against how often the home team won."""

from collections.abc import Iterator

import pandas as pd

from hockeytui.analysis.ratings.prediction_test_table import scored_games
from hockeytui.analysis.ratings.predictions_table import STEP, market_warnings
from hockeytui.core.charts import Chart, Curve, charts_from, curves_chart
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.seasons import labelled
from hockeytui.core.table import Table
from models.evaluation.calibration import calibration_bins

_BINS = 5
_NAMES = {"expected_rate": "expected_home_wins", "scored_rate": "home_wins"}


def prediction_bins_table(library: Library, filters: Filters) -> pd.DataFrame:
    """Each forecast's games in fifths, over all the chosen seasons. Home ice alone has nothing to sort by."""
    games = pd.concat(scored_games(library, filters)).dropna(axis=1)
    parts = [
        calibration_bins(games[name].to_numpy(), games["home_won"].to_numpy(), _BINS).assign(forecast=name)
        for name in ("ratings", "market", "elo")
        if name in games
    ]
    columns = ["forecast", "fifth", "n", *_NAMES.values()]
    table = pd.concat(parts or [pd.DataFrame()]).rename(columns=_NAMES).rename_axis("fifth").reset_index()
    return labelled(table.reindex(columns=columns), library.entries(filters))


@charts_from("forecast", "fifth", "expected_home_wins", "home_wins")
def _charts(frame: pd.DataFrame) -> Iterator[Chart]:
    observed = [
        Curve(str(name), rows["expected_home_wins"], rows["home_wins"], joined=False)
        for name, rows in frame.groupby("forecast", sort=False)
    ]
    return curves_chart(
        "Home wins against forecasts",
        "Each point is a fifth of the games. A calibrated forecast puts them on the line.",
        [*observed, Curve("calibrated", frame["expected_home_wins"], frame["expected_home_wins"])],
        x_title="Chance of a home win",
        y_title="Share of home wins",
    )


TABLE = Table(
    "Calibration of game forecasts",
    "The games in fifths by their chance of a home win, beside how often the home team won",
    prediction_bins_table,
    shown=("forecast", "fifth", "n", "expected_home_wins", "home_wins"),
    needs=(STEP,),
    filters=("market",),
    terms={"fifth": Term("Fifth", "count", "Games in five equal groups, from the least likely home win.")},
    charts=_charts,
    warnings=market_warnings,
)
