"""Estimates drawn in text, each set on one scale so that its rows can be compared."""

import numpy as np
import pandas as pd
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from hockeytui.core.charts import Ranking
from hockeytui.core.marks import heading
from hockeytui.core.shading import GOOD_COLOUR, POOR_COLOUR
from hockeytui.core.text import printable

_WIDE_CELLS = 37


def _cells_of(values: np.ndarray, width: int) -> tuple[np.ndarray, int]:
    """The cell of each value, and that of zero, on a scale that holds them all."""
    left = np.nanmin(values, initial=0)
    per_unit = (width - 1) / max(np.nanmax(values, initial=0) - left, 1e-9)
    return np.round((values - left) * per_unit), round(-left * per_unit)


def interval_pictures(bounds: pd.DataFrame, width: int) -> list[str]:
    """`─┼──●───` for each row's low, value and high."""
    places, zero = _cells_of(bounds[["low", "value", "high"]].to_numpy(float), width)
    pictures = []
    for low, value, high in places:
        cells = ["─" if low <= cell <= high else " " for cell in range(width)]
        cells[zero] = "┼" if low <= zero <= high else "│"
        if not np.isnan(value):
            cells[int(value)] = "●"
        pictures.append("".join(cells))
    return pictures


def _bar_pictures(values: pd.Series, width: int) -> list[str]:
    """`■■│` or `│■■■■`."""
    ends, zero = _cells_of(values.fillna(0).to_numpy(float), width)
    pictures = []
    for end in ends:
        cells = ["■" if min(end, zero) <= cell <= max(end, zero) else " " for cell in range(width)]
        cells[zero] = "│"
        pictures.append("".join(cells))
    return pictures


def ranking_in_text(chart: Ranking) -> RenderableType:
    rows = chart.rows
    has_intervals = "low" in rows
    pictures = (
        interval_pictures(rows, _WIDE_CELLS) if has_intervals else _bar_pictures(rows["value"], _WIDE_CELLS)
    )
    table = Table.grid(padding=(0, 1))
    table.add_column(no_wrap=True, min_width=12)
    table.add_column(no_wrap=True, justify="right", min_width=5)
    table.add_column(no_wrap=True)
    for row, picture in zip(rows.to_dict("records"), pictures, strict=True):
        drawn = Text(picture)
        drawn.highlight_regex("[■●]+", GOOD_COLOUR if row["value"] >= 0 else POOR_COLOUR)
        table.add_row(Text(printable(row["label"])), Text(row["text"]), drawn)
    return Group(heading(chart.title), Text(chart.caption, "dim"), table)
