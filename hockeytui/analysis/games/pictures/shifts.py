"""Who was on the ice when."""

import numpy as np
import pandas as pd
from rich.cells import cell_len, set_cell_size
from rich.console import Console, ConsoleOptions, RenderResult

from hockeytui.analysis.games.pictures.flow import GOAL_MARKS
from hockeytui.core.canvas import FAINT, SIDE_COLOURS, Canvas
from hockeytui.core.charts import Period, ShiftChart

_HALVES = " ▌▐█"  # by whether he is on in the left half of a character, and in the right
# A gap under each bar keeps a line's three bars apart. Half characters are for where the room is short.
_BAR = "▇"
_SECONDS_FOR_BARS = 30  # a character
_LONGEST_NAME = 14


class ShiftPicture:
    def __init__(self, chart: ShiftChart, period: Period | None = None, first_side: int = 0) -> None:
        self.chart = chart
        self.span = period or Period("", 0, chart.periods[-1].end)
        self.sides = (first_side, 1 - first_side)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        skaters = self.chart.skaters
        longest = min(max(map(cell_len, skaters["label"]), default=0), _LONGEST_NAME, options.max_width // 8)
        for side in self.sides:
            yield from self._team(side, options.max_width, longest).lines()

    def _team(self, side: int, width: int, name_width: int) -> Canvas:
        chart = self.chart
        skaters = chart.skaters[chart.skaters["side"] == side]
        canvas = Canvas(width, len(skaters) + 1)
        left = name_width + 4
        columns = max(width - left - 5, 1)
        edges = np.linspace(self.span.start, self.span.end, columns + 1)
        half_edges = np.linspace(self.span.start, self.span.end, 2 * columns + 1)
        canvas.write(0, 0, set_cell_size(chart.teams[side], left - 1), f"bold {SIDE_COLOURS[side]}")
        canvas.write(width - 3, 0, "TOI", "bold")
        self._draw_events(canvas, left, edges, side)
        slot_above = ""
        for row, (place, skater) in enumerate(skaters.iterrows(), 1):
            canvas.write(0, row, "" if skater["slot"] == slot_above else skater["slot"], FAINT)
            slot_above = skater["slot"]
            canvas.write(3, row, set_cell_size(skater["label"], name_width))
            shifts = chart.shifts[chart.shifts["skater"] == place]
            if edges[1] - edges[0] <= _SECONDS_FOR_BARS:
                letters = np.where(_mostly_within(shifts, edges), _BAR, " ")
            else:
                letters = np.array(list(_HALVES))[_mostly_within(shifts, half_edges).reshape(-1, 2) @ [1, 2]]
            for column in np.flatnonzero(letters != " ").tolist():
                canvas.write(left + column, row, str(letters[column]), SIDE_COLOURS[side])
            minutes = _seconds_within(shifts, edges).sum() / 60
            canvas.write(width - 5, row, f"{minutes:5.1f}")
        return canvas

    def _draw_events(self, canvas: Canvas, left: int, edges: np.ndarray, side: int) -> None:
        """Periods, this team's power plays and kills, and both teams' goals, in and under the top line."""
        chart = self.chart

        def column_of(time: float) -> int:
            return left + int(np.clip(np.searchsorted(edges, time) - 1, 0, len(edges) - 2))

        def rule(time: float, letter: str, style: str) -> None:
            for row in range(1, canvas.height):
                canvas.write(column_of(time), row, letter, style)

        canvas.write(left, 0, "─" * (len(edges) - 1), FAINT)
        for team, spells in chart.power_plays.groupby("side"):
            for column in np.flatnonzero(_mostly_within(spells, edges)).tolist():
                canvas.write(left + column, 0, "+" if team == side else "=", SIDE_COLOURS[team == 1])
        for period in chart.periods:
            if self.span.start <= period.start < self.span.end:
                rule(period.start, "│", FAINT)
                canvas.write(column_of(period.start), 0, period.name, "bold")
        for time, scorers in zip(chart.goals["time"], chart.goals["side"], strict=True):
            if self.span.start < time <= self.span.end:
                rule(time, "┊", SIDE_COLOURS[scorers])
                canvas.write(column_of(time), 0, GOAL_MARKS[scorers], f"bold {SIDE_COLOURS[scorers]}")


def _seconds_within(spells: pd.DataFrame, edges: np.ndarray) -> np.ndarray:
    """(n,) how much of the time between each two of `edges` (n + 1,) the spells cover."""
    so_far = np.clip(edges[:, None], spells["start"].to_numpy(), spells["end"].to_numpy()).sum(axis=1)
    return np.diff(so_far)


def _mostly_within(spells: pd.DataFrame, edges: np.ndarray) -> np.ndarray:
    return _seconds_within(spells, edges) >= np.diff(edges) / 2
