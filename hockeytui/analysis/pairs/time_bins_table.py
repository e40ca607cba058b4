"""The table `time-bins`: the pairs paper's Figure 2."""

from collections.abc import Iterator

import pandas as pd

from hockeytui.analysis.pairs.paper_figures import by_season
from hockeytui.core.charts import Chart, Curve, charts_from, curves_chart
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.seasons import rows_by_season
from hockeytui.core.table import OF_SKATERS, Table
from models.season.pair_curves import doubling_bin

_QUANTILES = {"median": 0.5, "p75": 0.75, "p90": 0.9}


def time_bins_table(library: Library, filters: Filters) -> pd.DataFrame:
    """Figure 2: quantiles of impact per minute for pairs with [2ⁱ, 2ⁱ⁺¹) minutes together, by kind."""

    def quantiles(pairs: pd.DataFrame) -> pd.DataFrame:
        minutes = pairs["toi_seconds"] / 60
        low = doubling_bin(minutes.to_numpy())
        rates = pairs[["total", "net"]].div(minutes, axis=0).assign(kind=pairs["kind"], from_minutes=low)
        rates = rates.melt(["kind", "from_minutes"], var_name="figure").dropna()
        rates = pd.concat([rates.assign(kind="all"), rates[rates["kind"] != ""]])
        bins = rates.groupby(["figure", "kind", "from_minutes"])["value"]
        table = pd.DataFrame({"n": bins.size()} | {name: bins.quantile(q) for name, q in _QUANTILES.items()})
        table = table.reset_index().sort_values("figure", ascending=False, kind="stable")
        table.insert(3, "to_minutes", 2 * table["from_minutes"])
        overall = rates.groupby(["figure", "kind"])["value"].median().rename("overall_median")
        table = table.join(overall, on=["figure", "kind"])
        return table if filters.kind == "all" else table[table["kind"] != "all"]

    return by_season(library, filters, quantiles)


_TERMS = {
    "from_minutes": Term("From", "count", "The least time together in this bin, in minutes."),
    "to_minutes": Term("To", "count", "The time together at which the next bin starts, in minutes."),
    "median": Term("Median", ".3f", "The median pair's impact, in goals per minute together."),
    "p75": Term("75%", ".3f", "The 75th percentile of impact, in goals per minute together."),
    "p90": Term("90%", ".3f", "The 90th percentile of impact, in goals per minute together."),
    "overall_median": Term(
        "All bins", ".3f", "The median over all pairs of this kind, in goals per minute together."
    ),
}


@charts_from("figure", "kind", "from_minutes", *_QUANTILES)
def _charts(frame: pd.DataFrame) -> Iterator[Chart]:
    """Of total impact, as in the paper, in the latest season."""
    latest = next(iter(rows_by_season(frame).values()), frame)
    totals = latest[latest["figure"] == "total"]
    kinds = {str(kind): rows for kind, rows in totals.groupby("kind")}
    widest = next(iter(kinds.values()), totals)  # all pairs, unless one kind was chosen
    yield from curves_chart(
        "Impact per minute",
        "The median, 75th and 90th percentiles of pairs' total impact, by their time together.",
        [Curve(name, widest["from_minutes"], widest[name]) for name in _QUANTILES],
        x_title="Minutes together",
        y_title="Goals per minute",
        log_x=True,
    )
    yield from curves_chart(
        "Median, by kind",
        "The median pair's total impact, by its time together.",
        [Curve(kind, rows["from_minutes"], rows["median"]) for kind, rows in kinds.items()],
        x_title="Minutes together",
        y_title="Goals per minute",
        log_x=True,
    )


TABLE = Table(
    "Impact by time together",
    "Impact per minute by powers of two of shared time: the pairs paper's Figure 2",
    time_bins_table,
    shown=("season", "figure", "kind", "from_minutes", "to_minutes", "n", "median", "p75", "p90"),
    filters=OF_SKATERS,
    terms=_TERMS,
    charts=_charts,
)
