"""Charts side by side, in the terminal."""

from collections.abc import Sequence
from typing import cast

from textual_plotext import Plot, PlotextPlot

from hockeytui.app.widgets.plotting import draw_chart
from hockeytui.core.charts import Chart

_MOST_PANELS = 2


class ChartView(PlotextPlot):
    def draw(self, charts: Sequence[Chart]) -> None:
        charts = charts[:_MOST_PANELS]
        self.plt.clear_figure()
        if len(charts) == 1:
            draw_chart(self.plt, charts[0])
        else:
            self.plt.subplots(1, len(charts))
            for column, chart in enumerate(charts, 1):
                draw_chart(cast(Plot, self.plt.subplot(1, column)), chart)
        self.refresh()
