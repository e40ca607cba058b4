"""The players behind one correlation."""

from dataclasses import replace
from functools import partial

from rich.text import Text
from textual.screen import Screen

from hockeytui.analysis.research.correlations_table import correlation_points, correlations_table
from hockeytui.analysis.research.metric_values import metric_labels
from hockeytui.app import plots
from hockeytui.app.explorer import Explorer
from hockeytui.app.page import Page
from hockeytui.app.sheet import SCOPE, Sheet
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import term
from hockeytui.core.library import Library
from hockeytui.core.marks import heading, with_interval


class ScatterScreen(Explorer):
    def inherit(self, parent: Screen) -> None:
        """The same players as in the cell."""
        if isinstance(parent, Page):
            self.own = dict(parent.own)


def create(group: str, basis: str, metric: str, measure: str) -> Explorer:
    x_title, y_title = metric_labels()[metric], term(measure).heading

    def card(library: Library, filters: Filters) -> Text:
        cells = correlations_table(library, replace(filters, basis=basis))
        cells = cells[(cells["group"] == group) & (cells["metric"] == metric) & (cells["measure"] == measure)]
        found = [
            f"r {with_interval(cell.r, cell.r_low, cell.r_high)}, n {cell.n}"
            for cell in cells.dropna().itertuples()
        ]
        return heading(f"{x_title} against {y_title}", group, basis, *found)

    sheet = Sheet(
        "Furthest from the line",
        f"{metric}-against-{measure}",
        lambda library, filters: correlation_points(library, filters, group, basis, metric, measure),
        ("label", "team", "metric_value", "measure_value", "on_line", "residual"),
        (*SCOPE, "team", "min_toi", "method"),
        card=card,
        plot=partial(plots.scatter, x_title=x_title, y_title=y_title),
    )
    return ScatterScreen([sheet])
