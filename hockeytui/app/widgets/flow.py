"""Lays a tall, narrow card out in a wide, low space."""

from collections.abc import Iterable
from itertools import groupby

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.segment import Segment

Line = list[Segment]
_CARD_WIDTH = 60
_GAP = 4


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
