"""Lays out each kind of chart. What a chart shows is declared beside its table."""

from functools import singledispatch

import numpy as np

from hockeytui.core.charts import Axis, Chart, Curves, HeatMap, Ranking, Scatter
from hockeytui.reports.game_drawing import draw_running_totals, draw_shifts, draw_shots, draw_win_chance
from hockeytui.reports.shapes import LETTER, WIDTH, Drawing, shortened
from hockeytui.reports.shot_map_drawing import draw_shot_maps

_ROW_HEIGHT = 22
_CELL_HEIGHT = 26
_LONGEST_RANKED = 40  # letters
_LONGEST_NAME = 20
_LONGEST_NUMBER = 6
# The area within the axes of a scatter plot or of curves.
_LEFT = 52
_BOTTOM = 360
_LEGEND_TOP = 410
_LEGEND_COLUMNS = 4
# Curves differ in their dashes as well as their colour. The stylesheet has the colours.
_COLOURS = 6
_DASHES = ("none", "7 3", "2 3", "10 3 2 3", "4 6")


@singledispatch
def draw(chart: Chart) -> Drawing:
    raise TypeError(f"A {type(chart).__name__} cannot be drawn.")


draw.register(draw_win_chance)
draw.register(draw_running_totals)
draw.register(draw_shifts)
draw.register(draw_shots)
draw.register(draw_shot_maps)


@draw.register
def _ranking(chart: Ranking) -> Drawing:
    rows = chart.rows
    bottom = _ROW_HEIGHT * len(rows) + 4
    drawing = Drawing(chart.title, chart.caption, height=bottom + 20)
    left = 12 + LETTER * min(max(map(len, rows["label"])), _LONGEST_RANKED)
    ends = rows.filter(["value", "low", "high"]).to_numpy(float)
    x = Axis(np.append(ends, [0]), left + 6, WIDTH - 62)
    _mark_x(drawing, x, bottom)
    for place, row in enumerate(rows.to_dict("records")):
        y = _ROW_HEIGHT * (place + 0.5)
        tone = "good" if row["value"] >= 0 else "bad"
        drawing.add("text", "end", shortened(row["label"], _LONGEST_RANKED), row["tip"], x=left - 4, y=y)
        if "low" in row:
            if np.isfinite([row["low"], row["high"]]).all():
                drawing.add("line", f"range {tone}", x1=x.at(row["low"]), x2=x.at(row["high"]), y1=y, y2=y)
            drawing.add("circle", tone, "", row["tip"], cx=x.at(row["value"]), cy=y, r=4.5)
        else:
            start, end = sorted([x.at(0), x.at(row["value"])])
            drawing.add("rect", tone, "", row["tip"], x=start, y=y - 7, width=end - start, height=14, rx=2)
        drawing.add("text", "end", row["text"], x=WIDTH - 2, y=y)
    return drawing


@draw.register
def _scatter(chart: Scatter) -> Drawing:
    drawing = Drawing(chart.title, chart.caption, height=400)
    x = Axis(chart.points["x"], _LEFT + 12, WIDTH - 16)
    y_ends = (16, _BOTTOM - 12) if chart.y_down else (_BOTTOM - 12, 16)
    y = Axis(chart.points["y"], *y_ends)
    _mark_axes(drawing, x, y, chart.x_title, chart.y_title)
    named = []
    for point in chart.points.to_dict("records"):
        across = x.at(point["x"])
        down = y.at(point["y"])
        faint = "" if point["label"] else " faint"
        if point["square"]:
            drawing.add(
                "rect", "other" + faint, "", point["tip"], x=across - 3.5, y=down - 3.5, width=7, height=7
            )
        else:
            drawing.add("circle", "good" + faint, "", point["tip"], cx=across, cy=down, r=4)
        if point["label"]:
            named.append((shortened(point["label"], _LONGEST_NAME), across, down))
    drawing.name_points(named, _LEFT)
    return drawing


@draw.register
def _curves(chart: Curves) -> Drawing:
    legend_rows = (len(chart.curves) - 1) // _LEGEND_COLUMNS + 1
    drawing = Drawing(chart.title, chart.caption, height=_LEGEND_TOP + 18 * legend_rows)
    every_x = np.concatenate([curve.x for curve in chart.curves])
    every_y = np.concatenate([curve.y for curve in chart.curves])
    x = chart.x_axis(every_x, _LEFT + 12, WIDTH - 16)
    y = chart.y_axis(every_y, _BOTTOM - 12, 16)
    _mark_axes(drawing, x, y, chart.x_title, chart.y_title)
    for place, curve in reversed(list(enumerate(chart.curves))):  # the first is drawn last, on top
        colour = f"series-{place % _COLOURS}"
        row, column = divmod(place, _LEGEND_COLUMNS)
        key_x = _LEFT + column * (WIDTH - _LEFT) / _LEGEND_COLUMNS
        key_y = _LEGEND_TOP + 18 * row
        drawing.add("text", "", shortened(curve.label, 15), curve.label, x=key_x + 28, y=key_y)
        points = [(x.at(across), y.at(up)) for across, up in zip(curve.x, curve.y, strict=True)]
        if curve.joined and len(points) > 1:
            dashes = {"stroke-dasharray": _DASHES[place % len(_DASHES)]}
            # Thousands of pairs fall on a few hundred pixels.
            path = " ".join(dict.fromkeys(f"{across:.1f},{down:.1f}" for across, down in points))
            drawing.add("polyline", f"curve {colour}", "", curve.label, points=path, **dashes)
            drawing.add("line", f"curve {colour}", x1=key_x, x2=key_x + 24, y1=key_y, y2=key_y, **dashes)
        else:
            for across, down in [*points, (key_x + 12, key_y)]:
                drawing.add("circle", f"dot {colour}", "", curve.label, cx=across, cy=down, r=4)
    return drawing


@draw.register
def _heat_map(chart: HeatMap) -> Drawing:
    left = _room_for(chart.rows, _LONGEST_RANKED)
    longest_text = max(map(len, chart.cells["text"]), default=0)
    size = max((WIDTH - left - 30) / len(chart.columns), 31)
    # Wide cells have room for level labels. Over narrow ones they lean.
    leaning = longest_text <= _LONGEST_NUMBER
    if not leaning:
        size = max(size, _room_for(chart.columns), LETTER * longest_text)
    top = 0.8 * _room_for(chart.columns) if leaning else 18
    width = left + size * len(chart.columns) + 30 * leaning
    drawing = Drawing(chart.title, chart.caption, width, height=top + _CELL_HEIGHT * len(chart.rows))
    for place, label in enumerate(chart.rows):
        drawing.add(
            "text", "end", shortened(label, _LONGEST_RANKED), x=left - 6, y=top + _CELL_HEIGHT * (place + 0.5)
        )
    for place, label in enumerate(chart.columns):
        name = shortened(label, _LONGEST_NAME)
        if leaning:
            turn = f"translate({left + size * (place + 0.4):.1f} {top - 6:.1f}) rotate(-50)"
            drawing.add("text", "", name, transform=turn)
        else:
            drawing.add("text", "middle", name, x=left + size * (place + 0.5), y=7)
    for cell in chart.cells.to_dict("records"):
        x = left + size * cell["column"]
        y = top + _CELL_HEIGHT * cell["row"]
        shade = np.nan_to_num(cell["shade"])
        tone = "good" if shade >= 0 else "bad"
        box = {"x": x, "y": y, "width": size - 2, "height": _CELL_HEIGHT - 2, "rx": 2}
        opacity = 0.05 + 0.55 * min(abs(shade), 1)
        drawing.add("rect", "plain" if cell["plain"] else tone, "", cell["tip"], opacity=opacity, **box)
        drawing.add(
            "text", "cell middle" if leaning else "middle", cell["text"], x=x + size / 2 - 1, y=y + 12
        )
    return drawing


def _room_for(labels: list[str], longest: int = _LONGEST_NAME) -> float:
    return 14 + LETTER * min(max(map(len, labels)), longest)


def _mark_x(drawing: Drawing, x: Axis, bottom: float) -> None:
    for tick in x.ticks:
        drawing.add("line", "grid" if tick else "zero", x1=x.at(tick), x2=x.at(tick), y1=0, y2=bottom)
        drawing.add("text", "tick middle", f"{tick:g}", x=x.at(tick), y=bottom + 11)


def _mark_axes(drawing: Drawing, x: Axis, y: Axis, x_title: str, y_title: str) -> None:
    _mark_x(drawing, x, _BOTTOM)
    for tick in y.ticks:
        drawing.add("line", "grid" if tick else "zero", x1=_LEFT, x2=WIDTH, y1=y.at(tick), y2=y.at(tick))
        drawing.add("text", "tick end", f"{tick:g}", x=_LEFT - 5, y=y.at(tick))
    drawing.add("text", "tick middle", x_title, x=(_LEFT + WIDTH) / 2, y=_BOTTOM + 30)
    drawing.add("text", "tick middle", y_title, transform=f"translate(8 {_BOTTOM // 2}) rotate(-90)")
