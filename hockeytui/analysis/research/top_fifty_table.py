"""The table `top-fifty`: who fills each metric's top 50."""

import pandas as pd

from hockeytui.analysis.research.metric_values import comparison
from hockeytui.core.filters import SCOPE_FILTERS, Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.seasons import labelled
from hockeytui.core.table import CHOSEN_MODEL, Table

TOP = 50


def top_fifty_table(library: Library, filters: Filters) -> pd.DataFrame:
    """How many of each metric's best 50 skaters are defencemen; by totals unless per 60 is asked for."""
    players, metrics, _ = comparison(library, filters)
    rows = []
    basis = "per60" if filters.basis == "per60" else "totals"
    for metric, values in metrics[basis].items():
        best = players.loc[values.astype(float).dropna().sort_index().nlargest(TOP).index]
        placed = best["group"].isin(["forwards", "defence"]).any()
        defencemen = (best["group"] == "defence").sum() if placed else None
        rows.append((basis, metric, defencemen, len(best), ", ".join(best["label"].head(3))))
    table = pd.DataFrame(rows, columns=["basis", "metric", "defencemen", "n", "leaders"])
    return labelled(
        table.astype({"defencemen": "Int64"}), library.entries(filters), strength=filters.strength
    )


def _warnings(library: Library, filters: Filters) -> list[str]:
    if filters.basis != "per60" or filters.min_toi:
        return []
    return ["Rates are led by skaters who hardly played. Set a least ice time, such as --min-toi 300."]


_TERMS = {
    "defencemen": Term("D", "count", "Defencemen among the metric's best 50 skaters."),
    "leaders": Term("Leaders", "text", "The metric's best three skaters."),
}

TABLE = Table(
    "Top 50",
    "The defencemen among each metric's best 50 skaters",
    top_fifty_table,
    shown=("basis", "metric", "defencemen", "n", "leaders"),
    needs=(CHOSEN_MODEL, "irl-dk", "si"),
    compares_models=True,
    filters=(*SCOPE_FILTERS, "team", "kind", "min_toi", "basis"),
    terms=_TERMS,
    warnings=_warnings,
)
