"""The one table widget. It formats and draws only the rows that are on screen."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar

import numpy as np
import pandas as pd
from rich.cells import set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import BindingType
from textual.color import Color
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from hockeytui.app.navigation import key
from hockeytui.app.widgets.columns import WIDEST_TEXT, Column, column_width
from hockeytui.glossary import Term, term

_WHEEL_ROWS, _ROOMY, _SHADE = 3, 150, 0.6
Order = tuple[str, bool]  # column, descending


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

    class Selected(Message):
        """Enter, or a double click."""

    def __init__(self, widest_first: int = 28) -> None:
        super().__init__()
        self._widest_first = widest_first
        self.frame = pd.DataFrame()
        self.order: Order | None = None
        self.row = self.column = self._top = 0
        self._columns: list[Column] = []
        self._rows = np.zeros(0, int)  # positions in the frame, in the order shown
        self._marks: np.ndarray | None = None
        self._first_scrolled = 1
        self._measured, self._plain = self.frame, Style()
        self._widths: dict[str, int] = {}

    def show(
        self,
        frame: pd.DataFrame,
        columns: Sequence[str],
        terms: Callable[[str], Term] = term,
        shades: Mapping[str, np.ndarray] | None = None,
        marks: np.ndarray | None = None,
        whole: pd.DataFrame | None = None,
    ) -> None:
        """`shades` run from -1 (poor) to 1 (good), and `marks` put a star before a row.

        If the rows were picked from `whole`, that sets the widths, so they hold still as a filter is typed.
        """
        was_on, whole = self.column_name, frame if whole is None else whole
        roomy = self.app.size.width >= _ROOMY
        if whole is not self._measured:
            self._measured, self._widths = whole, {}
        self.frame, self._marks = frame, marks if marks is not None and marks.any() else None
        self._columns = []
        for name in columns:
            about, room = terms(name), WIDEST_TEXT if self._columns else self._widest_first
            if name not in self._widths:
                self._widths[name] = column_width(whole[name], about, room, roomy)
            width = self._widths[name] + 2 * (self._marks is not None and not self._columns)
            self._columns.append(Column(name, about, width, frame[name].array, (shades or {}).get(name)))
        self.column = (
            list(columns).index(was_on) if was_on and was_on in columns else min(self.column, len(columns))
        )
        self._arrange()

    def reset(self) -> None:
        """Start at the top of another table."""
        self.row, self.column, self._columns, self._first_scrolled = 0, 0, [], 1

    @property
    def columns(self) -> dict[str, Term]:
        return {column.name: column.term for column in self._columns}

    @property
    def column_name(self) -> str | None:
        return self._columns[self.column].name if self.column < len(self._columns) else None

    @property
    def current(self) -> pd.Series | None:
        return self.frame.iloc[self._rows[self.row]] if len(self._rows) else None

    def sorted_frame(self) -> pd.DataFrame:
        return self.frame.iloc[self._rows]

    def cells(self, row: int) -> list[str]:
        """A row as it is drawn, all its columns."""
        return [column.term.show(column.values[self._rows[row]]) for column in self._columns]

    def _arrange(self) -> None:
        self._rows = np.arange(len(self.frame))
        if self.order and self.order[0] in self.frame:
            name, descending = self.order
            values = self.frame[name].reset_index(drop=True)
            if not pd.api.types.is_numeric_dtype(values):
                values = values.astype("str").str.normalize("NFKD").str.lower()  # É sorts with E
            self._rows = values.sort_values(ascending=not descending, kind="stable").index.to_numpy()
        self.go_to(self.row, self.column)

    def go_to(self, row: int, column: int) -> None:
        self.row = max(0, min(row, len(self._rows) - 1))
        self.column = max(0, min(column, len(self._columns) - 1))
        self._first_scrolled = max(1, min(self._first_scrolled, self.column))
        while self._first_scrolled < self.column and self._right_edge(self.column) > self._width:
            self._first_scrolled += 1
        last_top = max(len(self._rows) - self._page, 0)
        self._top = min(max(self._top, self.row - self._page + 1), self.row, last_top)
        self.refresh()
        self.post_message(self.Moved())

    @property
    def _page(self) -> int:
        return max(self.size.height - 1, 1)

    @property
    def _width(self) -> int:
        return self.size.width - 1  # the last cell is the scroll bar's

    def _on_screen(self) -> list[int]:
        return [0, *range(self._first_scrolled, len(self._columns))] if self._columns else []

    def _right_edge(self, column: int) -> int:
        return sum(self._columns[index].width + 2 for index in self._on_screen() if index <= column)

    def on_resize(self) -> None:
        self._first_scrolled = 1
        self.go_to(self.row, self.column)

    def action_move(self, down: int, right: int) -> None:
        self.go_to(self.row + down, self.column + right)

    def action_page(self, direction: int) -> None:
        self.go_to(self.row + direction * self._page, self.column)

    def action_jump(self, to_end: int) -> None:
        self.go_to(to_end * len(self._rows), self.column)

    def action_sort(self, descending: bool) -> None:
        if name := self.column_name:
            self.order, self.row = (name, descending), 0
            self._arrange()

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
        self._plain = self.rich_style  # costly, so looked up once a frame
        return super().render_lines(crop)

    def _scroll_bar(self, y: int) -> Segment:
        rows, page = len(self._rows), self._page
        if not y or rows <= page:
            return Segment(" ", self._plain)
        length = max(page * page // rows, 1)
        start = round(self._top * (page - length) / (rows - page))
        return Segment("▐" if start < y <= start + length else " ", self._plain + Style(dim=True))

    def render_line(self, y: int) -> Strip:
        width, row, style = self._width, self._top + y - 1, self._plain
        if y and row >= len(self._rows):
            return Strip.blank(width + 1, style)
        if y == 0 or row == self.row:
            style = self.get_component_rich_style("grid--row" if y else "grid--header")
        segments, used = [], 0
        for index in self._on_screen():
            column = self._columns[index]
            used += column.width + 2
            if used > width and column.term.is_number:  # half a number would read as another number
                break
            segments.append(self._cell(row, index, style) if y else self._heading(index, style))
        strip = Strip(segments).adjust_cell_length(width, style)
        if y == 0 and used > width:
            strip = Strip([*strip.crop(0, width - 1), Segment("›", style)])
        return Strip([*strip, self._scroll_bar(y)], width + 1)

    def _heading(self, index: int, style: Style) -> Segment:
        column, arrow = self._columns[index], " "
        if self.order and self.order[0] == column.name:
            arrow = "▾" if self.order[1] else "▴"
        text = column.fit(column.term.heading)
        text = (
            text + arrow if column.term.is_number else set_cell_size(text.rstrip() + arrow, column.width + 1)
        )
        hidden = index == self._first_scrolled > 1
        return Segment(("‹" if hidden else " ") + text, style + Style(underline=index == self.column))

    def _cell(self, row: int, index: int, style: Style) -> Segment:
        column, position = self._columns[index], self._rows[row]
        text = column.term.show(column.values[position])
        if index == 0 and self._marks is not None:
            text = ("★ " if self._marks[position] else "  ") + text
        if (row, index) == (self.row, self.column):
            style = self.get_component_rich_style("grid--cursor")
        elif column.shades is not None and not np.isnan(shade := column.shades[position]):
            tint = Color.parse(self.app.theme_variables["primary" if shade > 0 else "warning"])
            style += Style(
                bgcolor=self.background_colors[1].blend(tint, _SHADE * min(abs(shade), 1)).rich_color
            )
        return Segment(f" {column.fit(text)} ", style)
