"""The players behind one correlation."""

from rich.text import Text
from textual.screen import Screen

from hockeytui.analysis.research.cell_scatter import cell_in_words, cell_scatter
from hockeytui.analysis.research.correlations_table import correlation_points
from hockeytui.analysis.research.metric_values import metric_labels
from hockeytui.app.explorer import Explorer
from hockeytui.app.links import ScatterLink
from hockeytui.app.sheet import SCOPE, Sheet
from hockeytui.app.tabbed_screen import TabbedScreen
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import term
from hockeytui.core.library import Library
from hockeytui.core.marks import heading


class ScatterScreen(Explorer):
    def inherit(self, parent: Screen) -> None:
        """The same players as in the cell."""
        if isinstance(parent, TabbedScreen):
            self.own = dict(parent.own)


def create(cell: ScatterLink) -> Explorer:
    place = (cell.group, cell.basis, cell.metric, cell.measure)
    x_title = metric_labels()[cell.metric]
    y_title = term(cell.measure).heading

    def card(library: Library, filters: Filters) -> Text:
        correlation = cell_in_words(library, filters, *place)
        return heading(f"{x_title} against {y_title}", cell.group, cell.basis, correlation)

    sheet = Sheet(
        "Furthest from the line",
        f"{cell.metric}-against-{cell.measure}",
        lambda library, filters: correlation_points(library, filters, *place),
        ("label", "team", "metric_value", "measure_value", "on_line", "residual"),
        (*SCOPE, "team", "min_toi", "method"),
        card=card,
        charts=lambda players: [cell_scatter(players, x_title, y_title)],
    )
    return ScatterScreen([sheet])
