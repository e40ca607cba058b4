"""Textual draws a Rich renderable to learn its height, and again to show it."""

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.segment import Segment


class DrawnOnce:
    """Keeps its drawing for as long as the width stays the same."""

    def __init__(self, renderable: RenderableType) -> None:
        self._renderable = renderable
        self._segments: list[Segment] = []
        self._drawn_for: tuple[Console, int] | None = None

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        if self._drawn_for != (console, options.max_width):
            self._drawn_for = (console, options.max_width)
            self._segments = list(console.render(self._renderable, options.update(height=None)))
        return self._segments
