"""The one table widget. It formats and draws only the rows that are on screen."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import pandas as pd
from textual import events
from textual.binding import BindingType
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from hockeytui.app.navigation import key
from hockeytui.app.widgets.grid_columns import WIDEST_FIRST, WIDEST_TEXT, GridColumn, column_width
from hockeytui.app.widgets.grid_painter import STAR, Looks, Painter
from hockeytui.app.widgets.row_order import Order, sorted_rows
from hockeytui.core.columns import array_of
from hockeytui.core.glossary import Term, term

_WHEEL_ROWS = 3
_WIDE_ENOUGH_FOR_ANY_NAME = 150


class Grid(Widget, can_focus=True):
    """A frame with a cell cursor. The first column stays put while the others scroll.

    It does its own scrolling: a ScrollView lays out the whole screen whenever the number of rows changes.
    """

    COMPONENT_CLASSES: ClassVar[set[str]] = {"grid--header", "grid--row", "grid--cursor"}
    BINDINGS: ClassVar[list[BindingType]] = [
        key("down,j", "move(1, 0)", "Next row"),
        key("up,k", "move(-1, 0)", "Previous row"),
        key("right,l", "move(0, 1)", "Next column"),
        key("left,h", "move(0, -1)", "Previous column"),
        key("pagedown", "page(1)", "Next page"),
        key("pageup", "page(-1)", "Previous page"),
        key("g,home", "jump(0)", "First row"),
        key("G,end", "jump(1)", "Last row"),
        key("left_square_bracket", "sort(False)", "Sort by this column, lowest first"),
        key("right_square_bracket", "sort(True)", "Sort by this column, highest first", "sort"),
        key("enter", "select", "Open this row", "open"),
    ]

    class Moved(Message):
        """The cursor is on another cell."""

    @dataclass
    class Scrolled(Message):
        """A key to move up or down, where there is no table to move in."""

        lines: int = 0
        pages: int = 0

    class Selected(Message):
        """Enter, or a double click."""

    def __init__(self) -> None:
        super().__init__()
        self.frame = pd.DataFrame()
        self.order: Order | None = None
        self.row = 0
        self.column = 0
        self._top = 0
        self._columns: list[GridColumn] = []
        self._sorted = sorted_rows(self.frame, self.order)
        self._rows = np.zeros(0, int)  # the positions in the frame of those that are shown, in order
        self._chosen: np.ndarray | None = None
        self._marks: np.ndarray | None = None
        self._first_scrolled = 1

    def show(
        self,
        frame: pd.DataFrame,
        columns: Sequence[str],
        terms: Callable[[str], Term] = term,
        shades: Mapping[str, np.ndarray] | None = None,
        marks: np.ndarray | None = None,
        chosen: np.ndarray | None = None,
        compact: bool = False,
    ) -> None:
        """`shades` run from -1 (poor) to 1 (good), `marks` star a row, and only `chosen` rows are shown."""
        was_on = self.column_name
        roomy = self.app.size.width >= _WIDE_ENOUGH_FOR_ANY_NAME
        self.frame = frame
        self._marks = marks if marks is not None and marks.any() else None
        self._columns = []
        for name in columns:
            about = terms(name)
            room = WIDEST_TEXT if self._columns else WIDEST_FIRST
            values = frame[name]
            width = column_width(values, about, room, roomy)
            if self._marks is not None and not self._columns:
                width += len(STAR)
            shade = (shades or {}).get(name)
            self._columns.append(GridColumn(name, about, width, array_of(values), shade, compact))
        if was_on and was_on in columns:
            self.column = list(columns).index(was_on)
        self._sorted = sorted_rows(self.frame, self.order)
        self.choose(chosen)

    def choose(self, chosen: np.ndarray | None) -> None:
        """Show other rows of the same frame. The widths hold still, and nothing is sorted again."""
        self._chosen = chosen
        positions = self._sorted.positions
        self._rows = positions if chosen is None else positions[chosen[positions]]
        self.go_to(self.row, self.column)

    def reset(self, order: Order | None) -> None:
        """Start at the top of another table."""
        self.row = 0
        self.column = 0
        self._columns = []
        self._first_scrolled = 1
        self.order = order

    @property
    def columns(self) -> dict[str, Term]:
        return {column.name: column.term for column in self._columns}

    @property
    def whole_width(self) -> int:
        """What it needs to show every column."""
        return sum(column.span for column in self._columns) + 1

    @property
    def column_name(self) -> str | None:
        return self._columns[self.column].name if self.column < len(self._columns) else None

    @property
    def position(self) -> int | None:
        """Of the cursor's row, in the frame."""
        return int(self._rows[self.row]) if len(self._rows) else None

    @property
    def current(self) -> pd.Series | None:
        return None if self.position is None else self.frame.iloc[self.position]

    def sorted_frame(self) -> pd.DataFrame:
        return self.frame.iloc[self._rows]

    def cells(self, row: int) -> list[str]:
        """A row as it is drawn, all its columns."""
        return [column.term.show(column.values[self._rows[row]]) for column in self._columns]

    def go_to(self, row: int, column: int) -> None:
        self.row = max(0, min(row, len(self._rows) - 1))
        self.column = max(0, min(column, len(self._columns) - 1))
        self._scroll_to_cursor()
        self.refresh()
        self.post_message(self.Moved())

    def _scroll_to_cursor(self) -> None:
        self._first_scrolled = max(1, min(self._first_scrolled, self.column))
        while self._first_scrolled < self.column and self._right_edge(self.column) > self._width:
            self._first_scrolled += 1
        last_top = max(len(self._rows) - self._page, 0)
        self._top = min(max(self._top, self.row - self._page + 1), self.row, last_top)

    @property
    def _page(self) -> int:
        return max(self.size.height - 1, 1)

    @property
    def _width(self) -> int:
        return self.size.width - 1  # the last cell is the scroll bar's

    def _on_screen(self) -> list[int]:
        return [0, *range(self._first_scrolled, len(self._columns))] if self._columns else []

    def _right_edge(self, column: int) -> int:
        return sum(self._columns[index].span for index in self._on_screen() if index <= column)

    def on_resize(self) -> None:
        """It has been drawn at its new size already."""
        drawn_from = (self._top, self._first_scrolled)
        self._first_scrolled = 1
        self._scroll_to_cursor()
        if drawn_from != (self._top, self._first_scrolled):
            self.refresh()
        self.post_message(self.Moved())

    def action_move(self, down: int, right: int) -> None:
        if not self._columns:
            self.post_message(self.Scrolled(lines=down))
        self.go_to(self.row + down, self.column + right)

    def action_page(self, direction: int) -> None:
        if not self._columns:
            self.post_message(self.Scrolled(pages=direction))
        self.go_to(self.row + direction * self._page, self.column)

    def action_jump(self, to_end: int) -> None:
        self.go_to(to_end * len(self._rows), self.column)

    def action_sort(self, descending: bool) -> None:
        if name := self.column_name:
            self.order = Order(name, descending)
            self.row = 0
            self._sorted = sorted_rows(self.frame, self.order)
            self.choose(self._chosen)

    def action_select(self) -> None:
        if len(self._rows):
            self.post_message(self.Selected())

    def on_click(self, event: events.Click) -> None:
        column = next(
            (index for index in self._on_screen() if event.x < self._right_edge(index)), self.column
        )
        if event.y == 0:
            self.go_to(self.row, column)
            self.action_sort(self.order != (self.column_name, True))
        elif event.x >= self._width:
            self.go_to((event.y - 1) * len(self._rows) // max(self._page - 1, 1), self.column)
        elif (row := self._top + event.y - 1) < len(self._rows):
            self.go_to(row, column)
            if event.chain == 2:
                self.action_select()

    def _scroll(self, rows: int) -> None:
        self._top = max(self._top + rows, 0)
        self.go_to(min(max(self.row, self._top), self._top + self._page - 1), self.column)

    def on_mouse_scroll_down(self) -> None:
        self._scroll(_WHEEL_ROWS)

    def on_mouse_scroll_up(self) -> None:
        self._scroll(-_WHEEL_ROWS)

    def render_lines(self, crop: Region) -> list[Strip]:
        # Styles and sizes are costly to look up, so that is done once a frame.
        header, row, cursor = (
            self.get_component_rich_style(f"grid--{part}") for part in ("header", "row", "cursor")
        )
        looks = Looks(self.rich_style, header, row, cursor, self.background_colors[1])
        shown = [(index, self._columns[index]) for index in self._on_screen()]
        self._painter = Painter(shown, self._width, looks, self.column, self._marks)
        self._thumb = self._scroll_thumb()
        return super().render_lines(crop)

    def _scroll_thumb(self) -> range:
        """The lines on which the scroll bar is drawn."""
        rows = len(self._rows)
        page = self._page
        if rows <= page:
            return range(0)
        length = max(page * page // rows, 1)
        start = 1 + round(self._top * (page - length) / (rows - page))
        return range(start, start + length)

    def render_line(self, y: int) -> Strip:
        painter = self._painter
        row = self._top + y - 1
        if y == 0:
            return painter.header(self.order)
        if row >= len(self._rows):
            return painter.blank()
        position = self._rows[row]
        return painter.row(position, row == self.row, y in self._thumb, self._sorted.put_last[position])
