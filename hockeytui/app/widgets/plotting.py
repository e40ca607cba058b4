"""Draws `Curves` and `Scatter` with plotext. Curves differ in their marker as well as their colour."""

from dataclasses import replace
from itertools import cycle
from typing import Literal, NamedTuple

import numpy as np
from textual.geometry import Size
from textual_plotext import Plot

from hockeytui.analysis.research.cell_scatter import FittedScatter
from hockeytui.app.widgets.point_labels import placed_labels
from hockeytui.core.charts import Chart, Curve, Curves, Scatter, log_ticks
from hockeytui.core.text import printable

Colour = tuple[int, int, int]
# These read on light and dark backgrounds.
_BLUE = (60, 140, 230)
_ORANGE = (230, 130, 30)
_GREY = (140, 140, 140)
_COLOURS = (_BLUE, _ORANGE, (40, 165, 100), (200, 80, 170), (215, 70, 70), (130, 110, 225), (20, 165, 175))
_MARKERS = ("braille", *"•+x*o#=~^%@&")
_MOST_POINTS = 400
_AXES = Size(9, 5)  # what the title, the frame and the ticks take
_TICKS = 5
_CURVES_BESIDE_A_LEGEND = 4  # more than these, and the legend gets a margin of its own
_LEGEND_SHARE = 0.3


class _Pen(NamedTuple):
    colour: Colour
    marker: str


def draw_chart(plot: Plot, chart: Chart, room: Size) -> None:
    plot.title(printable(chart.title))
    if isinstance(chart, Curves | Scatter):
        plot.xlabel(printable(_axis_titles(chart, room.width - _AXES.width)))
    if isinstance(chart, Curves):
        _draw_curves(plot, _on_its_scales(plot, chart))
    elif isinstance(chart, Scatter):
        _draw_scatter(plot, chart, room)


def _axis_titles(chart: Curves | Scatter, width: int) -> str:
    """Both go under the chart. plotext leaves out a label that does not fit, so it is shortened here."""
    across = f"→ {chart.x_title}"
    both = f"↑ {chart.y_title}   {across}"
    return both if len(both) <= width else across[:width]


def _known_points(curve: Curve) -> np.ndarray:
    """(n, 2) its finite points, thinned evenly to what a terminal can show."""
    points = np.column_stack([values.to_numpy(float, na_value=np.nan) for values in (curve.x, curve.y)])
    points = points[np.isfinite(points).all(axis=1)]
    if len(points) <= _MOST_POINTS:
        return points
    return points[np.linspace(0, len(points) - 1, _MOST_POINTS).round().astype(int)]


def _draw_curve(plot: Plot, curve: Curve, pen: _Pen, label: str | None = None) -> None:
    x, y = _known_points(curve).T.tolist()
    if not x:
        return
    if curve.joined:
        plot.plot(x, y, marker=pen.marker, color=pen.colour, label=label)
    else:
        marker = "•" if pen.marker == "braille" else pen.marker  # a lone braille dot is easily missed
        plot.scatter(x, y, marker=marker, color=pen.colour, label=label)


def _on_its_scales(plot: Plot, chart: Curves) -> Curves:
    """Marks each logarithmic axis with real values, and gives the chart with their logarithms."""
    curves = chart.curves
    if chart.log_x:
        ticks = log_ticks(np.concatenate([curve.x for curve in curves]))
        plot.xticks(np.log10(ticks).tolist(), [f"{tick:g}" for tick in ticks])
        curves = [curve._replace(x=curve.x.map(np.log10)) for curve in curves]
    if chart.log_y:
        ticks = log_ticks(np.concatenate([curve.y for curve in curves]))
        plot.yticks(np.log10(ticks).tolist(), [f"{tick:g}" for tick in ticks])
        curves = [curve._replace(y=curve.y.map(np.log10)) for curve in curves]
    return replace(chart, curves=curves)


def _draw_curves(plot: Plot, chart: Curves) -> None:
    pens = map(_Pen, cycle((*_COLOURS, _GREY)), cycle(_MARKERS))
    has_legend = len(chart.curves) > 1
    # The first is drawn last, so that nothing hides it.
    for curve, pen in reversed(list(zip(chart.curves, pens, strict=False))):
        _draw_curve(plot, curve, pen, printable(curve.label) if has_legend else None)
    across = [x for curve in chart.curves for x in _known_points(curve)[:, 0]]
    if not across:
        return
    first = min(across)
    last = max(across)
    if chart.whole_x:
        ticks = np.unique(np.linspace(first, last, _TICKS).round().astype(int)).tolist()
        plot.xticks(ticks, [str(tick) for tick in ticks])
    if len(chart.curves) > _CURVES_BESIDE_A_LEGEND and last > first:
        plot.xlim(first - _LEGEND_SHARE * (last - first), last)


def _draw_scatter(plot: Plot, chart: Scatter, room: Size) -> None:
    points = chart.points.dropna(subset=["x", "y"])
    if isinstance(chart, FittedScatter):
        _draw_curve(plot, chart.line, _Pen(_GREY, "braille"))
    labels = list(placed_labels(points, room.width - _AXES.width, room.height - _AXES.height))
    # A dot is placed more finely than a label's own mark, so it could show beside it as a second point.
    marked = {(label.x, label.y) for label in labels}
    dots = points[
        np.array([point not in marked for point in zip(points["x"], points["y"], strict=True)], bool)
    ]
    for is_square, pen in ((False, _Pen(_BLUE, "braille")), (True, _Pen(_ORANGE, "▪"))):
        kind = dots[dots["square"] == is_square]
        if len(kind):
            plot.scatter(kind["x"].tolist(), kind["y"].tolist(), marker=pen.marker, color=pen.colour)
    for label in labels:
        alignment: Literal["left", "right"] = "left" if label.starts_there else "right"
        plot.text(label.text, label.x, label.y, color=_ORANGE, background="default", alignment=alignment)
    plot.yreverse(chart.y_down)
