"""Draws the lines of a table."""

from functools import lru_cache
from math import isnan
from typing import NamedTuple

import numpy as np
from rich.cells import set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.strip import Strip

from hockeytui.app.widgets.grid_columns import GridColumn
from hockeytui.app.widgets.row_order import Order
from hockeytui.core.shading import GOOD_COLOUR, POOR_COLOUR

STAR = "★ "
_DEEPEST_SHADE = 0.6
_SHADES = 10  # on either side of plain


class Looks(NamedTuple):
    plain: Style
    header: Style
    row: Style  # the cursor's
    cursor: Style
    background: Color


@lru_cache(maxsize=256)
def _tinted(style: Style, level: int, background: Color) -> Style:
    if level == 0:
        return style
    colour = Color.parse(GOOD_COLOUR if level > 0 else POOR_COLOUR)
    return style + Style(bgcolor=background.blend(colour, _DEEPEST_SHADE * abs(level) / _SHADES).rich_color)


def _heading(column: GridColumn, order: Order | None) -> str:
    """With an arrow if the table is sorted by it. It lacks the space that leads every cell."""
    arrow = ""
    if order and order.column == column.name:
        arrow = "▾" if order.descending else "▴"
    heading = column.term.heading
    if column.compact:
        return column.fit(heading[: column.width - len(arrow)] + arrow)
    text = column.fit(heading) if column.term.is_number else column.fit(heading).rstrip()
    return set_cell_size(text + arrow, column.width + 1)


class Painter:
    """For one frame. Every line is `width` cells of table, and one of scroll bar."""

    def __init__(
        self,
        columns: list[tuple[int, GridColumn]],
        width: int,
        looks: Looks,
        cursor: int,
        marks: np.ndarray | None,
    ) -> None:
        """`columns` have their places in the whole table, as the `cursor` does. `marks` star a row."""
        self._width = width
        self._looks = looks
        self._cursor = cursor
        self._marks = marks
        self._columns: list[tuple[int, GridColumn]] = []
        used = 0
        for index, column in columns:
            used += column.span
            if used <= width or not column.term.is_number:  # half a number would read as another number
                self._columns.append((index, column))
            if used > width:
                break
        self._has_more = used > width

    def blank(self) -> Strip:
        return Strip.blank(self._width + 1, self._looks.plain)

    def header(self, order: Order | None) -> Strip:
        style = self._looks.header
        cells = []
        for place, (index, column) in enumerate(self._columns):
            follows_hidden_columns = place == 1 and index > 1
            text = ("‹" if follows_hidden_columns else " ") + _heading(column, order)
            cells.append(Segment(text, style + Style(underline=index == self._cursor)))
        more = [Segment("›", style)] if self._has_more else []
        cells = Segment.adjust_line_length(cells, self._width - len(more), style)
        return Strip([*cells, *more, Segment(" ", self._looks.plain)], self._width + 1)

    def row(self, position: int, is_current: bool, has_thumb: bool, is_faint: bool) -> Strip:
        """Neighbouring cells of one style become one segment: Textual's work is by the segment."""
        looks = self._looks
        usual = looks.row if is_current else looks.plain
        if is_faint:
            usual += Style(dim=True)
        cells: list[Segment] = []
        for index, column in self._columns:
            text = column.term.show(column.values[position])
            if index == 0 and self._marks is not None:
                text = (STAR if self._marks[position] else " " * len(STAR)) + text
            style = usual
            if is_current and index == self._cursor:
                style = looks.cursor
            elif (
                not is_current
                and column.shades is not None
                and not isnan(shade := float(column.shades[position]))
            ):
                style = _tinted(usual, round(_SHADES * min(max(shade, -1), 1)), looks.background)
            text = column.padded(text)
            if cells and cells[-1].style is style:
                text = cells.pop().text + text
            cells.append(Segment(text, style))
        bar = Segment("▐", looks.plain + Style(dim=True)) if has_thumb else Segment(" ", looks.plain)
        return Strip([*Segment.adjust_line_length(cells, self._width, usual), bar], self._width + 1)
