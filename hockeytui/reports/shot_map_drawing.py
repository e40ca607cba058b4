"""Shot maps on a page. More is filled and fewer is dashed, so that they print in black and white."""

import math

import numpy as np
from contourpy import LineType, contour_generator

from hockeytui.core.charts import Axis, HalfRink, HalfRinks
from hockeytui.core.rink_markings import HALF_LENGTH, HALF_WIDTH, MAPPED_FROM, is_on_the_ice, markings
from hockeytui.reports.shapes import Drawing, points_of, shortened
from models.season.rink import BLUE_LINE

_SCALE = 2.3  # units of the drawing in a foot
_WIDTH = 2 * HALF_WIDTH * _SCALE
_DEPTH = (HALF_LENGTH - MAPPED_FROM) * _SCALE
_HEADING = 32
_GAP = 14
_LONGEST_TITLE = 32
_MARKED_FROM = 1.25 * HalfRinks.LEVELS[0]  # a patch that only just shows has no room for a sign
_KEY = "Filled (+) is more and dashed (−) fewer; blue is good and orange poor."
# A foot beyond the map on each side, where nothing is shaded, so that every contour closes.
_X = np.arange(MAPPED_FROM - 1, HALF_LENGTH + 2.0)
_Y = np.arange(-HALF_WIDTH - 1, HALF_WIDTH + 2)


def draw_shot_maps(chart: HalfRinks) -> Drawing:
    """Maps have one size: two fill half a page's width, and four the whole."""
    places = chart.across + chart.across % 2
    rows = math.ceil(len(chart.rinks) / chart.across)
    row_height = _HEADING + _DEPTH + _GAP
    drawing = Drawing(
        chart.title, f"{chart.caption} {_KEY}", places * (_WIDTH + _GAP), rows * row_height - _GAP
    )
    for number, rink in enumerate(chart.rinks):
        row, column = divmod(number, chart.across)
        _add_map(drawing, rink, column * (_WIDTH + _GAP), row * row_height)
    return drawing


def _add_map(drawing: Drawing, rink: HalfRink, left: float, top: float) -> None:
    """The net is at the top, as the shooter sees it."""
    across = Axis([-HALF_WIDTH, HALF_WIDTH], left + _WIDTH, left)
    down = Axis([MAPPED_FROM, HALF_LENGTH], top + _HEADING + _DEPTH, top + _HEADING)
    drawing.add("text", "strong", shortened(rink.title, _LONGEST_TITLE), x=left, y=top + 7)
    drawing.add("text", "tick", rink.figures, x=left, y=top + 21)
    for marking in markings(step=1):
        if (shown := marking.x >= MAPPED_FROM).any():
            points = points_of(across.at(marking.y[shown]), down.at(marking.x[shown]))
            drawing.add("polyline", f"rink {marking.kind}", points=points)
    excess = rink.excess(_X, _Y) * (is_on_the_ice(_X[:, None], _Y) & (_X[:, None] > BLUE_LINE))
    for sign, style, mark in ((1, "surplus", "+"), (-1, "deficit", "−")):
        tone = "good" if (sign > 0) == rink.more_is_good else "bad"
        height = sign * excess
        contours = contour_generator(across.at(_Y), down.at(_X), height, line_type=LineType.Separate)
        for level in HalfRinks.LEVELS:
            if path := " ".join(f"M{points_of(*np.asarray(line).T)}" for line in contours.lines(level)):
                drawing.add("path", f"{style} {tone}", d=path)
        if height.max() > _MARKED_FROM:
            row, column = np.unravel_index(height.argmax(), height.shape)
            drawing.add("text", "strong middle", mark, x=across.at(_Y[column]), y=down.at(_X[row]))
