"""A figure drawn in text, given all the room that there is."""

from rich.console import RenderableType
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

_WHEEL_LINES = 3


def drawn_lines(widget: Widget, drawing: RenderableType) -> list[Strip]:
    width, height = widget.size
    options = widget.app.console_options.update(width=width, height=height, highlight=False)
    segments = Segment.apply_style(widget.app.console.render(drawing, options), widget.rich_style)
    lines = Segment.split_and_crop_lines(segments, width, widget.rich_style, include_new_lines=False)
    return [Strip(line, width) for line in lines]


class FigureView(Widget):
    """The figure learns its room from `options.max_width` and `options.height`. A taller one scrolls."""

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.figure: RenderableType | None = None
        self._lines: list[Strip] = []
        self._drawn_for: tuple[Size, Style] | None = None
        self._top = 0

    def show(self, figure: RenderableType | None) -> None:
        self.figure = figure
        self._drawn_for = None
        self.move_by(0)

    def move_by(self, lines: int) -> None:
        self._top += lines
        self.refresh()

    def rewind(self) -> None:
        self._top = 0

    def on_mouse_scroll_down(self) -> None:
        self.move_by(_WHEEL_LINES)

    def on_mouse_scroll_up(self) -> None:
        self.move_by(-_WHEEL_LINES)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_for != (self.size, self.rich_style):
            self._drawn_for = (self.size, self.rich_style)
            self._lines = drawn_lines(self, self.figure or "")
        self._top = max(min(self._top, len(self._lines) - self.size.height), 0)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        width, height = self.size
        number = self._top + y
        if number >= len(self._lines):
            return Strip.blank(width, self.rich_style)
        line = self._lines[number]
        if y == height - 1 and number < len(self._lines) - 1:
            line = Strip([Segment("↓ more")]).adjust_cell_length(width).apply_style(self.rich_style)
        return line
