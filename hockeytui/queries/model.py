"""What a model learned: its held-out scores and the mean impact of each action."""

import pandas as pd

from hockeytui.errors import NotFitted
from hockeytui.filters import Filters
from hockeytui.queries.library import Library
from hockeytui.queries.seasons import labelled

_POLICY_TYPES = {
    "converged": "boolean",
    "iterations": "Int64",
    "nll": float,
    "mhd": float,
    "mhd_floor": float,
}


def fit_table(library: Library, filters: Filters) -> pd.DataFrame:
    """Held-out NLL and MHD of each reward and reference policy, for each chosen season."""
    parts = []
    for entry in library.entries(filters):
        if (policies := library.stored(entry, "policies", "policies")) is None:
            raise NotFitted("policies", str(entry.key))
        fit, _ = library.fits(entry)["policies"]
        table = policies.drop(columns="rank").astype(_POLICY_TYPES).assign(**fit.settings)
        parts.append(labelled(table.rename(columns={"kernel_weight": "lambda"}), [entry]))
    return pd.concat(parts, ignore_index=True)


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
