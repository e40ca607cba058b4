"""The table `shared-time`: the pairs paper's Figure 1."""

from collections.abc import Iterator

import pandas as pd

from hockeytui.analysis.pairs.paper_figures import by_season
from hockeytui.core.charts import Chart, Curve, charts_from, curves_chart
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.seasons import rows_by_season
from hockeytui.core.table import OF_SKATERS, Table
from models.season.pair_curves import time_distribution


def shared_time_table(library: Library, filters: Filters) -> pd.DataFrame:
    """Figure 1: at each whole minute, the share of pairs with no more time together (cdf) and with more."""

    def distribution(pairs: pd.DataFrame) -> pd.DataFrame:
        seconds, ccdf = time_distribution(pairs["toi_seconds"].to_numpy())
        return pd.DataFrame({"toi_seconds": seconds, "cdf": 1 - ccdf, "ccdf": ccdf, "n": len(pairs)})

    return by_season(library, filters, distribution)


_TERMS = {
    "cdf": Term("CDF", ".3f", "The share of pairs with no more than this time together."),
    "ccdf": Term("CCDF", ".4f", "The share of pairs with more than this time together."),
}


@charts_from("toi_seconds", "cdf", "ccdf")
def _charts(frame: pd.DataFrame) -> Iterator[Chart]:
    seasons = rows_by_season(frame.assign(minutes=frame["toi_seconds"] / 60))
    yield from curves_chart(
        "CDF of time together",
        "The share of pairs with no more than this time together.",
        [Curve(season, rows["minutes"], rows["cdf"]) for season, rows in seasons.items()],
        x_title="Minutes",
        y_title="CDF",
        log_x=True,
    )
    yield from curves_chart(
        "CCDF of time together",
        "The share of pairs with more than this time together.",
        [Curve(season, rows["minutes"], rows["ccdf"]) for season, rows in seasons.items()],
        x_title="Minutes",
        y_title="CCDF",
        log_y=True,
    )


TABLE = Table(
    "Shared ice time",
    "The distribution of pairs' time together: the pairs paper's Figure 1",
    shared_time_table,
    shown=("season", "toi_seconds", "cdf", "ccdf", "n"),
    filters=OF_SKATERS,
    terms=_TERMS,
    charts=_charts,
)
