"""A terminal plot that is redrawn from a function."""

from collections.abc import Callable

from textual_plotext import Plot, PlotextPlot


class Chart(PlotextPlot):
    def draw(self, plot: Callable[[Plot], None]) -> None:
        self.plt.clear_figure()
        plot(self.plt)
        self.refresh()
