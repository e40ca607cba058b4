"""The geometry of the charts. The template turns these shapes into SVG, and escapes their text."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from hockeytui.core.text import printable

WIDTH = 560
_ROW, _LETTER = 22, 6.5  # a row's height, and about a letter's width


class Shape(NamedTuple):
    tag: str
    style: str
    attributes: dict[str, float | str]
    text: str
    tip: str


@dataclass
class Chart:
    title: str
    caption: str
    width: float = WIDTH
    height: float = 0
    shapes: list[Shape] = field(default_factory=list)

    def add(self, tag: str, style: str, text: str = "", tip: str = "", **attributes: Any) -> None:
        rounded = {name: v if isinstance(v, str) else round(float(v), 2) for name, v in attributes.items()}
        self.shapes.append(Shape(tag, style, rounded, printable(text), printable(tip)))


def _axis(values: Any, start: float, end: float) -> tuple[Callable[[float], float], np.ndarray]:
    """The position of a value between `start` and `end`, and round values to mark."""
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    if high - low < 1e-9:
        low, high = low - 1, high + 1
    power = 10.0 ** math.floor(math.log10((high - low) / 6))
    step = next(power * size for size in (1, 2, 5, 10, 20) if power * size >= (high - low) / 6)
    ticks = np.arange(math.ceil(low / step), math.floor(high / step) + 1) * step
    return (lambda value: start + (value - low) / (high - low) * (end - start)), ticks


def _short(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def draw_ranking(chart: Chart, rows: pd.DataFrame) -> Chart:
    """`rows`: label, value, text and tip make bars; with low and high, dots within their intervals."""
    left = 12 + _LETTER * min(max(map(len, rows["label"])), 34)
    ends = rows[[column for column in ("value", "low", "high") if column in rows]].to_numpy(float)
    x, ticks = _axis(np.append(ends, 0), left + 6, WIDTH - 62)
    bottom = _ROW * len(rows) + 4
    chart.height = bottom + 20
    for tick in ticks:
        chart.add("line", "grid" if tick else "zero", x1=x(tick), x2=x(tick), y1=0, y2=bottom)
        chart.add("text", "tick middle", f"{tick:g}", x=x(tick), y=bottom + 11)
    for place, row in enumerate(rows.itertuples()):
        y, tone = _ROW * (place + 0.5), "good" if row.value >= 0 else "bad"
        chart.add("text", "end", _short(row.label, 34), row.tip, x=left - 4, y=y)
        if "low" in rows:
            if np.isfinite([row.low, row.high]).all():
                chart.add("line", f"range {tone}", x1=x(row.low), x2=x(row.high), y1=y, y2=y)
            chart.add("circle", tone, tip=row.tip, cx=x(row.value), cy=y, r=4.5)
        else:
            start, end = sorted([x(0), x(row.value)])
            chart.add("rect", tone, tip=row.tip, x=start, y=y - 7, width=end - start, height=14, rx=2)
        chart.add("text", "end", row.text, x=WIDTH - 2, y=y)
    return chart


def draw_scatter(chart: Chart, points: pd.DataFrame, x_title: str, y_title: str, y_down: bool) -> Chart:
    """`points`: x, y, tip, square, and a label, which is drawn if there is room left for it."""
    chart.height, left, bottom = 400, 52, 360
    x, x_ticks = _axis(points["x"], left + 12, WIDTH - 16)
    y, y_ticks = _axis(points["y"], *((16, bottom - 12) if y_down else (bottom - 12, 16)))
    for tick in x_ticks:
        chart.add("line", "grid" if tick else "zero", x1=x(tick), x2=x(tick), y1=0, y2=bottom)
        chart.add("text", "tick middle", f"{tick:g}", x=x(tick), y=bottom + 11)
    for tick in y_ticks:
        chart.add("line", "grid" if tick else "zero", x1=left, x2=WIDTH, y1=y(tick), y2=y(tick))
        chart.add("text", "tick end", f"{tick:g}", x=left - 5, y=y(tick))
    chart.add("text", "tick middle", x_title, x=(left + WIDTH) / 2, y=bottom + 30)
    chart.add("text", "tick middle", y_title, transform=f"translate(8 {bottom // 2}) rotate(-90)")
    for point in points.itertuples():
        style, px, py = "" if point.label else " faint", x(point.x), y(point.y)
        if point.square:
            chart.add("rect", "other" + style, tip=point.tip, x=px - 3.5, y=py - 3.5, width=7, height=7)
        else:
            chart.add("circle", "good" + style, tip=point.tip, cx=px, cy=py, r=4)
    named = [(_short(p.label, 20), x(p.x), y(p.y)) for p in points.itertuples() if p.label]
    taken = [(px - 4, px + 4, py) for _, px, py in named]
    for label, px, py in named:
        size = _LETTER * len(label)
        centred = min(max(px - size / 2, left), WIDTH - size)
        for start, at in (px + 7, py), (px - 7 - size, py), (centred, py - 12), (centred, py + 12):
            free = all(start > end or start + size < begin or abs(at - row) > 10 for begin, end, row in taken)
            if free and left <= start <= WIDTH - size:
                taken.append((start, start + size, at))
                chart.add("text", "name middle", label, x=start + size / 2, y=at)
                break
    return chart


def draw_grid(chart: Chart, rows: list[str], columns: list[str], cells: pd.DataFrame) -> Chart:
    """`cells`: row and column (positions), shade (-1 to 1), text, tip, and plain for neither good nor bad."""
    left, top = (14 + _LETTER * min(max(map(len, labels)), 20) for labels in (rows, columns))
    top *= 0.8  # column labels lean
    size = max((WIDTH - left - 30) / len(columns), 31)
    chart.width, chart.height = left + size * len(columns) + 30, top + 26 * len(rows)
    for place, label in enumerate(rows):
        chart.add("text", "end", _short(label, 20), x=left - 6, y=top + 26 * place + 13)
    for place, label in enumerate(columns):
        turn = f"translate({left + size * (place + 0.4):.1f} {top - 6:.1f}) rotate(-50)"
        chart.add("text", "", _short(label, 20), transform=turn)
    for cell in cells.itertuples():
        x, y, shade = left + size * cell.column, top + 26 * cell.row, np.nan_to_num(cell.shade)
        box = {"x": x, "y": y, "width": size - 2, "height": 24, "rx": 2}
        opacity = 0.05 + 0.55 * min(abs(shade), 1)
        tone = "plain" if cell.plain else "good" if shade >= 0 else "bad"
        chart.add("rect", tone, tip=cell.tip, opacity=opacity, **box)
        chart.add("text", "cell middle", cell.text, x=x + size / 2 - 1, y=y + 12)
    return chart
