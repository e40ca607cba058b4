"""The chance of winning, and running totals, over the course of a game."""

import numpy as np
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult

from hockeytui.core.canvas import DOTS_ACROSS, DOTS_DOWN, FAINT, SIDE_COLOURS, Canvas
from hockeytui.core.charts import GameChart, RunningTotals, WinChance, value_at

GOAL_MARKS = ("◆", "●")  # by side
_MARGIN = 5  # columns, for the scale
_USUAL_HEIGHT = 9
_WIDE_ENOUGH_FOR_SCORERS = 70


class _Plot:
    """A title, rows of dots from 0 at the bottom to `top`, and a line of periods."""

    def __init__(self, chart: GameChart, width: int, height: int, top: float) -> None:
        self.chart = chart
        self.canvas = Canvas(width, height)
        self.top = top
        self.last_row = height - 2
        self._columns = max(width - _MARGIN, 2)
        self.times = np.linspace(0, chart.periods[-1].end, DOTS_ACROSS * self._columns)
        self.x = DOTS_ACROSS * _MARGIN + np.arange(len(self.times))
        self.canvas.write(0, 0, chart.title, "bold")
        self._draw_periods()

    def column(self, time: float) -> int:
        return int(self.x[min(int(np.searchsorted(self.times, time)), len(self.x) - 1)]) // DOTS_ACROSS

    def y(self, values: np.ndarray) -> np.ndarray:
        return np.round(DOTS_DOWN + (1 - values / self.top) * (DOTS_DOWN * self.last_row - 1))

    def _draw_periods(self) -> None:
        axis = self.last_row + 1
        self.canvas.write(_MARGIN, axis, "─" * self._columns, FAINT)
        for start, end, side in self.chart.power_plays[["start", "end", "side"]].itertuples(index=False):
            length = max(self.column(end) - self.column(start), 1)
            self.canvas.write(self.column(start), axis, "━" * length, SIDE_COLOURS[side])
        for period in self.chart.periods:
            column = min(self.column(period.start), self.canvas.width - len(period.name))
            self.canvas.write(column, axis, period.name, "bold")
            if period.start:
                self.canvas.plot(DOTS_ACROSS * column, np.arange(DOTS_DOWN, DOTS_DOWN * axis, 4), FAINT)

    def line(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The dots of an unbroken line through a value for each of `times`."""
        y = self.y(values).astype(int)
        before = np.append(y[0], y[:-1])
        runs = [np.arange(min(ends), max(ends) + 1) for ends in zip(before, y, strict=True)]
        return np.repeat(self.x, [len(run) for run in runs]), np.concatenate(runs)

    def mark_goals(self, values: np.ndarray, named: bool) -> None:
        goals = self.chart.goals
        rows = (self.y(values) // DOTS_DOWN).astype(int)
        places = list(zip(map(self.column, goals["time"]), rows, goals["side"], goals["label"], strict=True))
        for column, row, side, _ in places:
            self.canvas.write(column, row, GOAL_MARKS[side], f"bold {SIDE_COLOURS[side]}")
        for column, row, side, name in places if named else []:
            length = cell_len(name)
            outwards = -1 if side else 1
            starts = (column - length // 2, column + 1, column - length)
            spots = [(start, down) for down in (row + outwards, row, row - outwards) for start in starts]
            for start, down in spots:
                if (
                    start >= _MARGIN
                    and 1 <= down <= self.last_row
                    and self.canvas.is_free(start - 1, down, length + 2)
                ):
                    self.canvas.write(start, down, name, SIDE_COLOURS[side])
                    break

    def legend(self, texts: list[str]) -> None:
        column = len(self.chart.title) + 2
        for side, text in enumerate(texts):
            self.canvas.write(column, 0, f"{GOAL_MARKS[side]} {text}", SIDE_COLOURS[side])
            column += cell_len(text) + 4


class WinChancePicture:
    def __init__(self, chart: WinChance, height: int = _USUAL_HEIGHT) -> None:
        self.chart = chart
        self.height = height

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        chart = self.chart
        plot = _Plot(chart, options.max_width, self.height, top=1)
        canvas = plot.canvas
        middle = plot.y(np.array(0.5))
        canvas.plot(plot.x[::4], middle, FAINT)
        x, y = plot.line(value_at(chart.steps, plot.times))
        for side, favoured in enumerate((y > middle, y <= middle)):
            canvas.plot(x[favoured], y[favoured], SIDE_COLOURS[side], replace=True)
        canvas.write(0, int(middle) // DOTS_DOWN, " 50%", FAINT)
        for side, row in enumerate((plot.last_row, 1)):
            is_short = cell_len(chart.teams[side]) < _MARGIN
            canvas.write(
                0, row, chart.teams[side].rjust(4) if is_short else ("away", "home")[side], SIDE_COLOURS[side]
            )
        plot.legend([f"{team} goal" for team in chart.teams])
        plot.mark_goals(value_at(chart.steps, chart.goals["time"]), canvas.width >= _WIDE_ENOUGH_FOR_SCORERS)
        yield from canvas.lines()


class RunningTotalsPicture:
    def __init__(self, chart: RunningTotals, height: int = _USUAL_HEIGHT) -> None:
        self.chart = chart
        self.height = height

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        chart = self.chart
        totals = [steps["value"].iloc[-1] for steps in chart.steps]
        plot = _Plot(chart, options.max_width, self.height, top=max(*totals, 1))
        for side, steps in enumerate(chart.steps):
            plot.canvas.plot(*plot.line(value_at(steps, plot.times)), SIDE_COLOURS[side], replace=True)
        plot.canvas.write(0, 1, format(plot.top, chart.number_format).rjust(4), FAINT)
        plot.canvas.write(0, plot.last_row, "   0", FAINT)
        plot.legend(
            [f"{team} {total:{chart.number_format}}" for team, total in zip(chart.teams, totals, strict=True)]
        )
        at_goals = [value_at(steps, chart.goals["time"]) for steps in chart.steps]
        plot.mark_goals(np.where(chart.goals["side"] == 1, at_goals[1], at_goals[0]), named=False)
        yield from plot.canvas.lines()
