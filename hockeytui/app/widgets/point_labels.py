"""Where the names of a scatter's points go, so that none is written over another."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import pandas as pd

from hockeytui.core.text import printable


class PointLabel(NamedTuple):
    text: str
    x: float
    y: float
    starts_there: bool  # or else it ends there


def placed_labels(points: pd.DataFrame, width: int, height: int) -> Iterator[PointLabel]:
    """Beside its point if there is room, else a line above or below, and else not at all.

    `width` and `height` are the cells inside the axes.
    """
    left = points["x"].min()
    bottom = points["y"].min()
    cell_width = (points["x"].max() - left) / max(width - 1, 1) or 1.0
    cell_height = (points["y"].max() - bottom) / max(height - 1, 1) or 1.0
    taken: set[tuple[int, int]] = set()
    named = points[points["label"] != ""]
    for x, y, name in zip(named["x"], named["y"], named["label"].map(printable), strict=True):
        column = round((x - left) / cell_width)
        row = round((y - bottom) / cell_height)
        is_on_left = column < width / 2
        for step, starts_there in product((0, 1, -1), (is_on_left, not is_on_left)):
            mark = "◆" if step == 0 else ""
            text = mark + name if starts_there else name + mark
            start = column if starts_there else column - len(text) + 1
            is_inside = 0 <= start <= width - len(text) and 0 <= row + step < height
            cells = {(row + step, place) for place in range(start - 1, start + len(text) + 1)}
            if is_inside and taken.isdisjoint(cells):
                taken |= cells
                yield PointLabel(text, x, y + step * cell_height, starts_there)
                break
