"""The table `time-bins`: the pairs paper's Figure 2."""

import numpy as np
import pandas as pd

from hockeytui.analysis.pairs.paper_figures import by_season
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.table import OF_SKATERS, Table

_QUANTILES = {"median": 0.5, "p75": 0.75, "p90": 0.9}


def time_bins_table(library: Library, filters: Filters) -> pd.DataFrame:
    """Figure 2: quantiles of impact per minute for pairs with [2ⁱ, 2ⁱ⁺¹) minutes together, by kind."""

    def quantiles(pairs: pd.DataFrame) -> pd.DataFrame:
        minutes = pairs["toi_seconds"] / 60
        low = (2 ** np.floor(np.log2(minutes))).astype(int)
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

TABLE = Table(
    "Impact by time together",
    "Impact per minute by powers of two of shared time: the pairs paper's Figure 2",
    time_bins_table,
    shown=("season", "figure", "kind", "from_minutes", "to_minutes", "n", "median", "p75", "p90"),
    filters=OF_SKATERS,
    terms=_TERMS,
)
