"""The table `time-together`: the pairs paper's Figure 3."""

import pandas as pd

from hockeytui.analysis.pairs.paper_figures import by_season
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.table import OF_SKATERS, Table
from models.season.shared_time import LEAST_SECONDS

SMOOTHING = 0.02


def time_together_table(library: Library, filters: Filters) -> pd.DataFrame:
    """Figure 3: a row for each pair, by the fraction of their time spent together, with moving averages."""

    def curves(pairs: pd.DataFrame) -> pd.DataFrame:
        together, apart = pairs["together_seconds"], pairs["apart_seconds"].clip(lower=0)
        minutes_apart = apart.where(apart >= LEAST_SECONDS) / 60
        total, total_apart = pairs["together_total"] * 60 / together, pairs["apart_total"] / minutes_apart
        figures = {
            "total_per_minute": total,
            "together_ratio": total / total_apart.where(total_apart > 0),
            "net_gain_per_minute": pairs["together_net"] * 60 / together - pairs["apart_net"] / minutes_apart,
        }
        who = pairs[["team", "player1_id", "player1", "player2_id", "player2", "kind", "toi_seconds"]]
        table = who.assign(fraction_together=together / (together + apart / 2), **figures)
        table = table.sort_values("fraction_together", kind="stable")
        return table.join(
            table[list(figures)].ewm(alpha=SMOOTHING, ignore_na=True).mean().add_suffix("_ewma")
        )

    return by_season(library, filters, curves)


_TERMS = {
    "fraction_together": Term(
        "Together",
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

TABLE = Table(
    "Impact by fraction together",
    "Together against apart in the same games: the pairs paper's Figure 3",
    time_together_table,
    shown=(
        "player1",
        "player2",
        "team",
        "fraction_together",
        "total_per_minute",
        "total_per_minute_ewma",
        "together_ratio",
        "together_ratio_ewma",
    ),
    filters=OF_SKATERS,
    terms=_TERMS,
)
