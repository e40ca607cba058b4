"""The card beside or below a table, about the row that the cursor is on."""

import asyncio
from collections.abc import Iterable
from itertools import groupby

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.segment import Segment
from rich.text import Text
from textual.widgets import Static

from hockeytui.app.contents import Contents
from hockeytui.app.shell import Shell
from hockeytui.app.widgets.grid import Grid
from hockeytui.core.text import printable_lines

Line = list[Segment]
_CARD_WIDTH = 60
_GAP = 4
SECONDS_AT_REST = 0.2  # so that a run of keys is not held up by cards that nobody reads


def _width(lines: Iterable[Line]) -> int:
    return max(cell_len("".join(segment.text for segment in line).rstrip()) for line in lines)


def _paragraphs(lines: list[Line]) -> list[list[Line]]:
    runs = groupby(lines, key=lambda line: _width([line]) > 0)
    return [list(run) for has_text, run in runs if has_text]


def _columns(paragraphs: list[list[Line]], height: int) -> list[list[Line]]:
    """A paragraph goes under the one before if it fits there, and is split only if no column can hold it."""
    columns: list[list[Line]] = []
    for paragraph in paragraphs:
        if columns and len(columns[-1]) + 1 + len(paragraph) <= height:
            columns[-1] += [[], *paragraph]
        else:
            columns += [paragraph[start : start + height] for start in range(0, len(paragraph), height)]
    return columns


class Flow:
    """Its paragraphs run down columns of at most `height` lines. Those that do not fit are left out."""

    def __init__(self, card: RenderableType, height: int) -> None:
        self.card = card
        self.height = max(height, 1)

    def _lowest_that_fit(self, paragraphs: list[list[Line]], room: int) -> list[list[Line]]:
        tallest = max(map(len, paragraphs), default=1)
        for height in range(tallest, self.height):
            columns = _columns(paragraphs, height)
            if sum(_width(column) + _GAP for column in columns) <= room + _GAP:
                return columns
        return _columns(paragraphs, self.height)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        narrow = options.update(width=_CARD_WIDTH, height=None)
        paragraphs = _paragraphs(console.render_lines(self.card, narrow, pad=False))
        columns = self._lowest_that_fit(paragraphs, options.max_width)
        room = options.max_width + _GAP
        padded = []
        for column in columns:
            width = _width(column) + _GAP
            room -= width
            if room < 0:
                break
            blank_lines: list[Line] = [[] for _ in range(self.height - len(column))]
            padded.append([Segment.adjust_line_length(line, width) for line in column + blank_lines])
        for parts in zip(*padded, strict=True):
            line = [segment for part in parts for segment in part]
            yield from Segment.adjust_line_length(line, options.max_width)
            yield Segment.line()


class SideCard(Static):
    app: Shell

    def __init__(self) -> None:
        super().__init__(id="side", markup=False)
        self.card: RenderableType = ""
        self._contents: Contents | None = None
        self._position: int | None = None

    def follow(self, grid: Grid, contents: Contents) -> None:
        if contents is not self._contents or grid.position != self._position:
            self._contents = contents
            self._position = grid.position
            self.app.in_background(self, self._load)

    async def _load(self) -> None:
        await asyncio.sleep(SECONDS_AT_REST)
        if not (self.screen.is_active or self.app.screen.is_modal):  # it would hold up a card that is opening
            self._contents = None
            return
        contents = self._contents
        if contents is None or contents.asked is None or contents.part.side is None or self._position is None:
            self.card = ""
            self._draw()
            return
        session = self.app.session
        row = contents.frame.iloc[self._position]
        card: RenderableType
        try:
            card = await session.ask(contents.part.side, contents.asked, row)
        except Exception as error:
            card = Text(printable_lines(self.app.explain(error)))
        self.card = card
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        is_below = self.screen.has_class("side-below")
        self.update(Flow(self.card, self.size.height) if is_below else self.card, layout=False)
