"""Charts side by side, in the terminal."""

from collections.abc import Sequence
from typing import cast

from rich.text import Text
from textual.geometry import Region, Size
from textual.strip import Strip
from textual_plotext import Plot, PlotextPlot

from hockeytui.app.widgets.figure_view import drawn_lines
from hockeytui.app.widgets.plotting import draw_chart
from hockeytui.core.charts import Chart

_MOST_PANELS = 2


class ChartView(PlotextPlot):
    _charts: Sequence[Chart] = ()
    _lines: Sequence[Strip] = ()
    _drawn_for: tuple[Size, str] | None = None  # and in which theme

    def draw(self, charts: Sequence[Chart]) -> None:
        self._charts = charts[:_MOST_PANELS]
        self._drawn_for = None
        self.refresh()

    def on_unmount(self) -> None:
        self.app.theme_changed_signal.unsubscribe(self)  # or the app would keep every closed chart

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_for != (self.size, self.app.theme):
            self._drawn_for = (self.size, self.app.theme)
            self._plot_charts()
            # Textual would take as long again to convert a text that has so many styles.
            self._lines = drawn_lines(self, cast(Text, self.render()))
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        return self._lines[y] if y < len(self._lines) else Strip.blank(self.size.width, self.rich_style)

    def _plot_charts(self) -> None:
        self.plt.clear_figure()
        if len(self._charts) == 1:
            draw_chart(self.plt, self._charts[0], self.size)
        elif self._charts:
            self.plt.subplots(1, len(self._charts))
            room = self.size.with_width(self.size.width // len(self._charts))
            for column, chart in enumerate(self._charts, 1):
                draw_chart(cast(Plot, self.plt.subplot(1, column)), chart, room)
