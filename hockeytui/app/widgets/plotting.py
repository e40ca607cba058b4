"""`Curves` and `Scatter` in the terminal. Curves differ in their marker as well as their colour."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import cycle, product
from typing import NamedTuple

import numpy as np
import pandas as pd
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from hockeytui.core.canvas import DOTS_ACROSS, DOTS_DOWN, FAINT, Canvas
from hockeytui.core.charts import Chart, Curve, Curves, FittedScatter, Scatter
from hockeytui.core.text import printable

# These read on light and dark backgrounds.
_BLUE = "rgb(60,140,230)"
_ORANGE = "rgb(230,130,30)"
_COLOURS = (
    _BLUE,
    _ORANGE,
    "rgb(40,165,100)",
    "rgb(200,80,170)",
    "rgb(215,70,70)",
    "rgb(130,110,225)",
    "rgb(20,165,175)",
)
_FINE = "⠒"  # stands for braille dots, which are placed more finely than other marks
_MARKERS = _FINE + "•+x*o#=~^%@&"
_MOST_PANELS = 2
_LEAST_HEIGHT = 6


class _Pen(NamedTuple):
    colour: str
    marker: str


class _Plot:
    """A canvas with axes that hold these `points` (n, 2), under `rows_above` rows that are left free."""

    def __init__(self, canvas: Canvas, chart: Curves | Scatter, points: np.ndarray, rows_above: int) -> None:
        self.canvas = canvas
        self.rows = range(rows_above, max(canvas.height - 2, rows_above + 1))
        bottom = DOTS_DOWN * self.rows.stop - 1
        top = DOTS_DOWN * self.rows.start
        self.y = chart.y_axis(points[:, 1], bottom, top)
        self.left = max((len(f"{tick:g}") for tick in self.y.ticks), default=0) + 1
        self.x = chart.x_axis(points[:, 0], DOTS_ACROSS * self.left, DOTS_ACROSS * canvas.width - 1)
        self._mark_axes()
        both = f"↑ {chart.y_title}   → {chart.x_title}"
        canvas.write(0, canvas.height - 1, both if cell_len(both) <= canvas.width else f"→ {chart.x_title}")

    def _mark_axes(self) -> None:
        canvas = self.canvas
        for row in self.rows:
            canvas.write(self.left - 1, row, "│", FAINT)
        for tick in self.y.ticks:
            canvas.write(0, round(self.y.at(tick)) // DOTS_DOWN, f"{tick:g}┤".rjust(self.left), FAINT)
        for tick in self.x.ticks:
            text = f"{tick:g}"
            column = min(round(self.x.at(tick)) // DOTS_ACROSS - len(text) // 2, canvas.width - len(text))
            if canvas.is_free(column - 1, self.rows.stop, len(text) + 1):
                canvas.write(column, self.rows.stop, text, "dim")

    def dots(self, points: np.ndarray) -> np.ndarray:
        """(n, 2) their places on the canvas."""
        return np.column_stack([self.x.at(points[:, 0]), self.y.at(points[:, 1])])

    def mark(self, points: np.ndarray, pen: _Pen, joined: bool = False) -> None:
        dots = self.dots(points)
        if joined:
            along = np.append(0, np.hypot(*np.diff(dots, axis=0).T).cumsum())
            steps = np.append(np.arange(0, along[-1], 0.5), along[-1])
            dots = np.column_stack([np.interp(steps, along, one) for one in dots.T])
        if pen.marker == _FINE:
            self.canvas.plot(dots[:, 0], dots[:, 1], pen.colour)
            return
        for column, row in np.unique(_cells(dots), axis=0):
            self.canvas.write(column, row, pen.marker, pen.colour)


@dataclass(frozen=True)
class ChartPictures:
    """Side by side, in all the room that there is."""

    charts: Sequence[Chart]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        charts = self.charts[:_MOST_PANELS]
        width = (options.max_width + 1) // max(len(charts), 1) - 1
        height = max(options.height or 0, _LEAST_HEIGHT)
        for row in zip(*(drawn(chart, width, height).lines() for chart in charts), strict=True):
            yield Text(" ", no_wrap=True, overflow="crop").join(row)


def drawn(chart: Chart, width: int, height: int) -> Canvas:
    canvas = Canvas(width, height)
    canvas.write(0, 0, chart.title, "bold")
    if isinstance(chart, Curves):
        _draw_curves(canvas, chart)
    elif isinstance(chart, Scatter):
        _draw_scatter(canvas, chart)
    return canvas


def _points(x: pd.Series, y: pd.Series) -> np.ndarray:
    """(n, 2)"""
    return np.column_stack([values.to_numpy(float, na_value=np.nan) for values in (x, y)])


def _cells(dots: np.ndarray) -> np.ndarray:
    """(n, 2) the column and the row of the character that holds each."""
    return dots.round().astype(int) // [DOTS_ACROSS, DOTS_DOWN]


def _known(points: np.ndarray) -> np.ndarray:
    return points[np.isfinite(points).all(axis=1)]


def _draw_curves(canvas: Canvas, chart: Curves) -> None:
    curves = [curve for curve in chart.curves if len(_known(_points(curve.x, curve.y)))]
    if not curves:
        return
    pens = [
        _Pen(colour, "◆" if marker == _FINE and not curve.joined else marker)  # a lone dot is easily missed
        for curve, colour, marker in zip(curves, cycle(_COLOURS), cycle(_MARKERS), strict=False)
    ]
    points = [_known(_points(curve.x, curve.y)) for curve in curves]
    rows_above = _draw_legend(canvas, curves, pens) if len(chart.curves) > 1 else 1
    plot = _Plot(canvas, chart, np.concatenate(points), rows_above)
    for place in reversed(range(len(curves))):  # the first is drawn last, so that nothing hides it
        plot.mark(points[place], pens[place], curves[place].joined)


def _draw_legend(canvas: Canvas, curves: list[Curve], pens: list[_Pen]) -> int:
    """Under the title. Returns the first row after it."""
    column = 0
    row = 1
    for curve, pen in zip(curves, pens, strict=True):
        entry = f"{pen.marker} {curve.label}  "
        if column and column + cell_len(entry.rstrip()) > canvas.width:
            column = 0
            row += 1
        canvas.write(column, row, entry, pen.colour)
        column += cell_len(entry)
    return row + 1


def _draw_scatter(canvas: Canvas, chart: Scatter) -> None:
    rows = chart.points.dropna(subset=["x", "y"])
    if rows.empty:
        return
    points = _points(rows["x"], rows["y"])
    line = _known(_points(chart.line.x, chart.line.y)) if isinstance(chart, FittedScatter) else points[:0]
    plot = _Plot(canvas, chart, np.concatenate([points, line]), 1)
    if len(line):
        plot.mark(line, _Pen(FAINT, _FINE), joined=True)
    is_square = rows["square"].to_numpy(bool)
    plot.mark(points[~is_square], _Pen(_BLUE, _FINE))
    plot.mark(points[is_square], _Pen(_ORANGE, "▪"))
    is_named = (rows["label"] != "").to_numpy()
    _write_names(plot, rows["label"][is_named], _cells(plot.dots(points[is_named])).tolist())


def _write_names(plot: _Plot, names: Iterable[str], cells: list[list[int]]) -> None:
    """Beside its point if there is room, else a line above or below, and else not at all."""
    width = plot.canvas.width
    taken: set[tuple[int, int]] = set()
    for name, (column, row) in zip(map(printable, names), cells, strict=True):
        is_on_left = column < width / 2
        for step, starts_there in product((0, -1, 1), (is_on_left, not is_on_left)):
            mark = "◆" if step == 0 else ""
            text = mark + name if starts_there else name + mark
            length = cell_len(text)
            start = column if starts_there else column - length + 1
            needed = {(row + step, place) for place in range(start - 1, start + length + 1)}
            if plot.left <= start <= width - length and row + step in plot.rows and taken.isdisjoint(needed):
                taken |= needed
                plot.canvas.write(start, row + step, text, _ORANGE)
                break
