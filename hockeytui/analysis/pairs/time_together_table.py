"""The table `time-together`: the pairs paper's Figure 3."""

from collections.abc import Iterator

import pandas as pd

from hockeytui.analysis.pairs.paper_figures import by_season
from hockeytui.core.charts import Chart, Curve, charts_from, curves_chart
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.seasons import rows_by_season
from hockeytui.core.table import OF_SKATERS, Table
from models.season.pair_curves import smoothed, together_and_apart


def time_together_table(library: Library, filters: Filters) -> pd.DataFrame:
    """Figure 3: a row for each pair, by the fraction of their time spent together, with moving averages."""

    def curves(pairs: pd.DataFrame) -> pd.DataFrame:
        who = pairs[["team", "player1_id", "player1", "player2_id", "player2", "kind", "toi_seconds"]]
        table = who.join(together_and_apart(pairs)).sort_values("fraction_together", kind="stable")
        figures = table[["total_per_minute", "together_ratio", "net_gain_per_minute"]]
        return table.join(smoothed(figures).add_suffix("_ewma"))

    return by_season(library, filters, curves)


_TERMS = {
    "fraction_together": Term(
        "Fraction",
        ".2f",
        "Time together over the mean of the two players' ice times, in games with a minute together.",
    ),
    "total_per_minute": Term("Tot/min", ".3f", "Total impact in those games, in goals per minute together."),
    "together_ratio": Term(
        "Ratio",
        ".2f",
        "Total impact per minute together, over the same apart in those games. Unknown unless the latter "
        "is above 0.",
    ),
    "net_gain_per_minute": Term(
        "Net gain", "+.3f", "Net impact together minus apart in those games, in goals per minute."
    ),
    "total_per_minute_ewma": Term(
        "Tot/min avg",
        ".3f",
        "Total impact per minute, smoothed along the fraction together (EWMA, α = 0.02).",
    ),
    "together_ratio_ewma": Term(
        "Ratio avg",
        ".2f",
        "The ratio of together to apart, smoothed along the fraction together (EWMA, α = 0.02).",
    ),
    "net_gain_per_minute_ewma": Term(
        "Net gain avg",
        "+.3f",
        "The net gain together, smoothed along the fraction together (EWMA, α = 0.02).",
    ),
}


@charts_from("fraction_together")
def _charts(frame: pd.DataFrame) -> Iterator[Chart]:
    seasons = rows_by_season(frame)
    for column, title, y_title in (
        ("total_per_minute_ewma", "Impact per minute together", "Goals per minute"),
        ("together_ratio_ewma", "Together ÷ apart", "Ratio"),
    ):
        if column in frame:
            curves = [Curve(name, rows["fraction_together"], rows[column]) for name, rows in seasons.items()]
            yield from curves_chart(title, _TERMS[column].meaning, curves, "Fraction together", y_title)


TABLE = Table(
    "Impact by fraction together",
    "Together against apart in the same games: the pairs paper's Figure 3",
    time_together_table,
    shown=(
        "player1", "player2", "team", "fraction_together", "total_per_minute", "total_per_minute_ewma",
        "together_ratio", "together_ratio_ewma",
    ),
    filters=OF_SKATERS,
    terms=_TERMS,
    charts=_charts,
)  # fmt: skip
