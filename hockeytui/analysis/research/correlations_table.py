"""The IRL-DK paper's Tables 4 and 5, and the points behind each cell."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from hockeytui.analysis.research.metric_values import MEASURES, UNGROUPED, comparison
from hockeytui.core.charts import Chart, HeatMap, charts_from
from hockeytui.core.errors import NotFitted
from hockeytui.core.filters import SCOPE_FILTERS, Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.seasons import labelled
from hockeytui.core.table import CHOSEN_MODEL, Table
from models.evaluation.correlation import correlate_columns, straight_line

BASES = ("totals", "per60")
GROUPS = ("forwards", "defence", UNGROUPED)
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


_TERMS = {
    "basis": Term(
        "Basis",
        "text",
        "Whether totals are correlated, or rates per 60 minutes. With rates, ice time is per game.",
    ),
    "metric": Term(
        "Metric",
        "text",
        "A model, or something to beat: toi, events and attempts only count; goals and corsi are on-ice "
        "differences.",
    ),
    "measure": Term(
        "Measure", "text", "A standard statistic for the season; auto is the metric's own season total."
    ),
    "method": Term("Method", "text", "Pearson's correlation, or Spearman's of the ranks."),
    "r": Term(
        "r",
        "+.2f",
        "The correlation, from -1 to 1. In the fair test, of the first half's figure with the second "
        "half's 5v5 goal difference per 60.",
    ),
    "r_low": Term("Low", "+.2f", "The low end of the correlation's 95% interval."),
    "r_high": Term("High", "+.2f", "The high end of the correlation's 95% interval."),
    "gp": Term("GP", "count", "Games played."),
    "fow": Term("FO%", ".1f", "Percent of faceoffs won, among players who took any."),
    "p_per_gp": Term("P/GP", ".2f", "Points per game."),
    "metric_value": Term("Metric value", ".2f", "The player's value under the metric."),
    "measure_value": Term("Measure value", ".2f", "The player's value of the measure."),
    "on_line": Term("On line", ".2f", "The measure that the least-squares line expects from the metric."),
    "residual": Term("Off line", "+.2f", "The measure minus what the line expects."),
    "outlier": Term("Outlier", "flag", "Whether the player is among the six furthest from the line."),
}


@charts_from("group", "basis", "metric", "measure", "r", "n")
def _charts(frame: pd.DataFrame) -> Iterator[Chart]:
    caption = "Correlation of each metric (rows) with each measure. toi, events and attempts are baselines."
    caption += " A measure that under a tenth of the players have is left out."
    for (basis, group), every_row in frame.dropna(subset="r").groupby(["basis", "group"], sort=False):
        rows = every_row[10 * every_row["n"] >= every_row["n"].max()]
        row, metrics = pd.factorize(rows["metric"])
        column, measures = pd.factorize(rows["measure"])
        cells = pd.DataFrame({"row": row, "column": column, "shade": rows["r"].to_numpy(), "plain": False})
        cells["text"] = [f"{r:z.2f}".replace("0.", ".") for r in rows["r"]]
        cells["tip"] = [
            f"{cell['metric']} with {cell['measure']}: r = {cell['r']:.3f}, n = {cell['n']}"
            for cell in rows.to_dict("records")
        ]
        title = f"{str(group).capitalize() or 'Skaters'}, {'per 60' if basis == 'per60' else basis}"
        yield HeatMap(title, caption, list(metrics), list(measures), cells)


TABLE = Table(
    "Correlations",
    "Each metric and null baseline against the standard success measures",
    correlations_table,
    shown=("group", "basis", "metric", "measure", "r", "r_low", "r_high", "n"),
    needs=(CHOSEN_MODEL, "irl-dk", "si"),
    compares_models=True,
    filters=(*SCOPE_FILTERS, "team", "kind", "min_toi", "basis", "method"),
    terms=_TERMS,
    charts=_charts,
)
