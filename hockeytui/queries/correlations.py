"""The IRL-DK paper's Tables 4 and 5, the points behind each cell, and who fills each top 50."""

import numpy as np
import pandas as pd

from hockeytui.errors import NotFitted
from hockeytui.filters import Filters
from hockeytui.queries.library import Library
from hockeytui.queries.metric_values import MEASURES, UNGROUPED, comparison
from hockeytui.queries.seasons import labelled
from models.correlation import correlate_columns, straight_line

BASES = ("totals", "per60")
GROUPS = ("forwards", "defence", UNGROUPED)
TOP = 50
_OUTLIERS = 6
_COLUMNS = ["group", "basis", "metric", "measure", "r", "n", "r_low", "r_high"]


def correlations_table(library: Library, filters: Filters) -> pd.DataFrame:
    """A row for each group, basis, metric and measure, in the paper's order, with the nulls last."""
    players, metrics, measures = comparison(library, filters)
    parts = []
    for group in (group for group in GROUPS if (players["group"] == group).any()):
        members = (players["group"] == group).to_numpy()
        for basis in BASES if filters.basis == "all" else (filters.basis,):
            x, y = (frames[basis].to_numpy(float)[members] for frames in (metrics, measures))
            cells = correlate_columns(np.repeat(x, y.shape[1], 1), np.tile(y, x.shape[1]), filters.method)
            names = pd.MultiIndex.from_product(
                [metrics[basis].columns, MEASURES], names=["metric", "measure"]
            )
            parts.append(cells.set_axis(names).reset_index().assign(group=group, basis=basis))
    table = pd.concat(parts)[_COLUMNS] if parts else pd.DataFrame(columns=_COLUMNS)
    return labelled(table.assign(method=filters.method, strength=filters.strength), library.entries(filters))


def correlation_points(
    library: Library, filters: Filters, group: str, basis: str, metric: str, measure: str
) -> pd.DataFrame:
    """The players behind one cell, furthest from its least-squares line first; the first few are outliers."""
    players, metrics, measures = comparison(library, filters)
    if metric not in metrics[basis]:
        raise NotFitted(metric, str(library.entries(filters)[-1].key))
    points = players[["label", "team"]].assign(
        metric_value=metrics[basis][metric].astype(float), measure_value=measures[basis][measure]
    )
    points = points[players["group"] == group].dropna(subset=["metric_value", "measure_value"])
    slope, intercept = straight_line(points["metric_value"].to_numpy(), points["measure_value"].to_numpy())
    points["on_line"] = intercept + slope * points["metric_value"]
    points["residual"] = points["measure_value"] - points["on_line"]
    points = points.sort_values("residual", key=np.abs, ascending=False, kind="stable").reset_index()
    return points.assign(outlier=(points.index < _OUTLIERS) & (points["residual"].abs() > 1e-9))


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
