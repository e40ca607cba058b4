"""The chart of the players behind one correlation."""

from dataclasses import replace

import pandas as pd

from hockeytui.analysis.research.correlations_table import correlations_table
from hockeytui.core.charts import Curve, FittedScatter
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.marks import with_interval
from hockeytui.core.text import surname


def cell_scatter(players: pd.DataFrame, x_title: str, y_title: str) -> FittedScatter:
    """`players` are the rows of `correlation_points`. The outliers are named."""
    points = pd.DataFrame(
        {
            "x": players["metric_value"],
            "y": players["measure_value"],
            "tip": players["label"],
            "square": False,
            "label": players["label"].map(surname).where(players["outlier"], ""),
        }
    )
    ends = players.sort_values("metric_value").iloc[[0, -1]]
    line = Curve("least squares", ends["metric_value"], ends["on_line"])
    return FittedScatter("Each player, and the least-squares line", "", points, x_title, y_title, line=line)


def cell_in_words(
    library: Library, filters: Filters, group: str, basis: str, metric: str, measure: str
) -> str:
    """The correlation with its interval and its number of players; empty if it is unknown."""
    cells = correlations_table(library, replace(filters, basis=basis))
    is_cell = (cells["group"] == group) & (cells["metric"] == metric) & (cells["measure"] == measure)
    found = cells[is_cell].dropna()
    if found.empty:
        return ""
    cell = found.iloc[0]
    return f"r {with_interval(cell['r'], cell['r_low'], cell['r_high'])}, n {cell['n']}"
