"""Shot maps in the terminal. Blocks are more and dashes fewer, so that they need no colour."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np
from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from hockeytui.core.canvas import DOTS_ACROSS, DOTS_DOWN, FAINT, MARKING_STYLES, Canvas
from hockeytui.core.charts import HalfRink, HalfRinks
from hockeytui.core.rink_markings import HALF_LENGTH, HALF_WIDTH, MAPPED_FROM, is_on_the_ice, markings
from hockeytui.core.shading import GOOD_COLOUR, POOR_COLOUR

_MORE = "░▒▓"
_FEWER = "-=≡"
_KEY = Text.assemble(
    (f"{_MORE} more and {_FEWER} fewer than average. ", FAINT),
    ("Blue is good", GOOD_COLOUR),
    (", ", FAINT),
    ("orange poor", POOR_COLOUR),
    (".", FAINT),
)
_ROWS_PER_COLUMN = (HALF_LENGTH - MAPPED_FROM) / (2 * HALF_WIDTH) * DOTS_ACROSS / DOTS_DOWN
_HEADING_ROWS = 2
_GAP = 1
_NARROWEST = 25  # it holds a map's figures
_USUAL_WIDTH = 35  # where the height is not limited
_WIDEST = 61


@dataclass(frozen=True)
class ShotMapPicture:
    """As large as the room allows. Maps that do not fit even at their smallest go on below."""

    chart: HalfRinks

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        return self.lines(options.max_width, options.height)

    def lines(self, room: int, height: int | None) -> Iterator[Text]:
        rinks = self.chart.rinks
        across, width = self._layout(room, height)
        for first in range(0, len(rinks), across):
            maps = [_drawn(rink, width).lines() for rink in rinks[first : first + across]]
            for row in zip_longest(*maps):
                yield Text(" " * _GAP, no_wrap=True, overflow="crop").join(row)
        yield _KEY

    def _layout(self, room: int, height: int | None) -> tuple[int, int]:
        """How many maps stand in a row, and the width of each."""
        count = len(self.chart.rinks)

        def width_of(across: int, rows_in_sight: int = 0) -> int:
            by_width = (room + _GAP) // across - _GAP
            if height is None:
                return min(by_width, _USUAL_WIDTH)
            lines = (height - 1) // (rows_in_sight or math.ceil(count / across)) - _HEADING_ROWS
            return min(by_width, math.ceil((lines + 1) / _ROWS_PER_COLUMN) - 1, _WIDEST)

        most = max((room + _GAP) // (_NARROWEST + _GAP), 1)
        choices = [across for across in (self.chart.across, count) if across <= most] or [min(most, 2)]
        across = max(choices, key=width_of)
        if width_of(across) >= _NARROWEST:
            return across, width_of(across)
        return across, max(width_of(across, rows_in_sight=1), _NARROWEST)


def _drawn(rink: HalfRink, width: int) -> Canvas:
    """The net is at the top, as the shooter sees it."""
    rows = int(width * _ROWS_PER_COLUMN)
    canvas = Canvas(width, rows + _HEADING_ROWS)
    canvas.write(0, 0, rink.title, "bold")
    canvas.write(0, 1, rink.figures)
    depth = HALF_LENGTH - MAPPED_FROM

    def mark(*kinds: str) -> None:
        for marking in markings(step=1):
            if marking.kind in kinds:
                shown = marking.x >= MAPPED_FROM
                across = (HALF_WIDTH - marking.y[shown]) / (2 * HALF_WIDTH) * (DOTS_ACROSS * width - 1)
                down = (HALF_LENGTH - marking.x[shown]) / depth * (DOTS_DOWN * rows - 1)
                canvas.plot(across, down + DOTS_DOWN * _HEADING_ROWS, MARKING_STYLES[marking.kind])

    mark("circle", "red")
    x = HALF_LENGTH - (np.arange(rows) + 0.5) * depth / rows
    y = HALF_WIDTH - (np.arange(width) + 0.5) * 2 * HALF_WIDTH / width
    excess = rink.excess(x, y) * is_on_the_ice(x[:, None], y)
    levels = np.digitize(np.abs(excess), HalfRinks.LEVELS)
    for row, column in np.argwhere(levels):
        is_more = excess[row, column] > 0
        colour = GOOD_COLOUR if is_more == rink.more_is_good else POOR_COLOUR
        canvas.write(
            column, row + _HEADING_ROWS, (_MORE if is_more else _FEWER)[levels[row, column] - 1], colour
        )
    mark("blue", "boards")
    return canvas
