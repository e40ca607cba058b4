"""Shots on a rink."""

import numpy as np
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult

from hockeytui.core.canvas import DOTS_ACROSS, DOTS_DOWN, FAINT, MARKING_STYLES, SIDE_COLOURS, Canvas
from hockeytui.core.charts import ShotMap
from hockeytui.core.rink_markings import HALF_LENGTH, HALF_WIDTH, markings

GOOD_CHANCE = 0.1  # expected goals
_KEY = f"G goal  • on goal  × missed  ● ✖ xG {GOOD_CHANCE:.2f} or more"
_MARKS = {"missed shot": "×✖", "shot": "•●", "goal": "GG"}  # each is drawn over those before it
_USUAL_HEIGHT = 19
_WIDE_ENOUGH_FOR_CIRCLES = 60


class ShotPicture:
    def __init__(self, chart: ShotMap) -> None:
        self.chart = chart

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        # A dot is about square, so one scale serves both ways. Two rows are for the ends and the key.
        most_rows = max((options.height or _USUAL_HEIGHT) - 2, 4)
        scale = min(
            (DOTS_ACROSS * options.max_width - 1) / (2 * HALF_LENGTH),
            (DOTS_DOWN * most_rows - 1) / (2 * HALF_WIDTH),
        )
        width = round(2 * HALF_LENGTH * scale) // DOTS_ACROSS + 1
        rows = round(2 * HALF_WIDTH * scale) // DOTS_DOWN + 1
        canvas = Canvas(options.max_width, rows + 2)

        def dots(x: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            across = (x.clip(-HALF_LENGTH, HALF_LENGTH) + HALF_LENGTH) * scale
            down = DOTS_DOWN + (HALF_WIDTH - y.clip(-HALF_WIDTH, HALF_WIDTH)) * scale
            return across.round().astype(int), down.round().astype(int)

        for marking in markings(step=0.5 / scale):
            if marking.kind != "circle":
                canvas.plot(*dots(marking.x, marking.y), MARKING_STYLES[marking.kind])
            elif width >= _WIDE_ENOUGH_FOR_CIRCLES:  # dotted, so that the shots stand out
                canvas.plot(*dots(marking.x[::6], marking.y[::6]), FAINT)
        shots = self.chart.shots.sort_values("xg", na_position="first")
        goals: set[tuple[int, int]] = set()
        for play, marks in _MARKS.items():
            of_kind = shots[shots["play"] == play]
            across, down = dots(of_kind["x"].to_numpy(), of_kind["y"].to_numpy())
            for x, y, side, xg in zip(across, down, of_kind["side"], of_kind["xg"], strict=True):
                column = x // DOTS_ACROSS
                row = y // DOTS_DOWN
                style = SIDE_COLOURS[side]
                if play == "goal":
                    while (column, row) in goals:  # no goal hides another
                        column += -1 if side else 1
                    goals.add((column, row))
                    style += " bold reverse"
                canvas.write(column, row, marks[xg >= GOOD_CHANCE], style)
        away, home = self.chart.ends
        canvas.write(0, 0, away, f"bold {SIDE_COLOURS[0]}")
        canvas.write(max(width - cell_len(home), cell_len(away) + 2), 0, home, f"bold {SIDE_COLOURS[1]}")
        canvas.write(max((width - len(_KEY)) // 2, 0), rows + 1, _KEY, FAINT)
        yield from canvas.lines()
