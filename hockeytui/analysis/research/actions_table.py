"""The table `actions`: the mean impact of each of a model's actions."""

from collections.abc import Iterator

import pandas as pd

from hockeytui.analysis.common.rankings import ranking
from hockeytui.core.charts import Chart, charts_from
from hockeytui.core.filters import SCOPE_FILTERS, Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.seasons import labelled
from hockeytui.core.table import Table


def actions_table(library: Library, filters: Filters) -> pd.DataFrame:
    parts = []
    for view in library.views(filters):
        events = view.frame(view.model, "events")
        if events is not None:
            events = events[filters.scope.events(view.season)].dropna()
            parts.append(
                events.groupby("action", observed=True)["impact"].agg(["count", "sum"]).rename(index=str)
            )
    sums = pd.concat(parts).groupby(level=0).sum() if parts else pd.DataFrame({"count": [], "sum": []})
    table = pd.DataFrame(
        {"action": sums.index, "count": sums["count"], "mean_impact": sums["sum"] / sums["count"]}
    ).sort_values("mean_impact", ascending=False)
    return labelled(table, library.entries(filters), model=filters.model, strength=filters.strength)


_TERMS = {
    "action": Term("Action", "text", "What a player did."),
    "count": Term("Count", "count", "How many there were."),
    "mean_impact": Term("Mean", "+.4f", "Mean impact, in goals per action."),
}


@charts_from("action", "count", "mean_impact")
def _charts(frame: pd.DataFrame) -> Iterator[Chart]:
    return ranking("What an action is worth", frame.assign(label=frame["action"]), "mean_impact", best=30)


TABLE = Table(
    "Actions",
    "The mean impact of each of the model's actions",
    actions_table,
    shown=("action", "count", "mean_impact"),
    filters=SCOPE_FILTERS,
    terms=_TERMS,
    charts=_charts,
)
