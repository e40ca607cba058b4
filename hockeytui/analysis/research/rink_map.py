"""A value for each region, drawn on a rink. The acting team attacks to the right."""

from collections.abc import Mapping, Sequence

import numpy as np
from rich.console import Console, ConsoleOptions, RenderResult
from rich.measure import Measurement
from rich.style import Style
from rich.text import Text

from models.irl.passing.regions import NINE
from models.season.rink import REGIONS, Regions

_ROWS = 6
_WIDEST = 78
_LABEL_ROWS = {"circle left": 0, "circle right": 5, "wall": 0, "circle": 1, "behind the net": 4}
_RINK_LENGTH = 200
_RINK_WIDTH = 85
# Dark text on these reads in any theme. The sign of each number says the same as its colour.
_NEUTRAL = np.array([214, 219, 224])
_GOOD = np.array([70, 150, 235])
_POOR = np.array([240, 150, 50])


def regions_named(names: set[str]) -> Regions:
    """The division of the rink that has these regions."""
    return next(regions for regions in (*REGIONS.values(), NINE) if names <= set(regions.names))


class RinkMap:
    def __init__(
        self,
        title: str,
        values: Mapping[str, float],
        names: set[str],
        deepest: float,
        spot: str | None = None,
        spots: Sequence[str | None] = (),
    ) -> None:
        """`names` are the model's regions. A value as large as `deepest` gets the strongest shade.

        `spot` is marked. Each cell's style carries its region's place in `spots`, for a click to find.
        """
        self.spot = spot
        self.spots = spots
        self.title = title
        self.values = values
        self.deepest = max(deepest, 1e-9)
        self.regions: Regions = regions_named(names)

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement(20, _WIDEST)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        width = max(min(options.max_width, _WIDEST) - 2, 8)
        x = (np.arange(width) + 0.5) / width * _RINK_LENGTH - _RINK_LENGTH / 2
        y = _RINK_WIDTH / 2 - (np.arange(_ROWS) + 0.5) / _ROWS * _RINK_WIDTH
        region = self.regions.locate(*np.meshgrid(x, y))
        cells = np.where(np.diff(region, prepend=region[:, :1]) != 0, "▏", " ")
        if self.spot:
            marked = (region == self.regions.names.index(self.spot)) & (cells == " ")
            cells[marked & (np.arange(width) % 2 == 0)] = "·"
        for index, name in enumerate(self.regions.names):
            _write_label(cells, region == index, name, _label(self.values.get(name, np.nan)))
        yield Text("╭" + f" {self.title} "[:width].center(width, "─") + "╮")
        for row in range(_ROWS):
            line = Text("│")
            for cell, index in zip(cells[row], region[row], strict=True):
                line.append(str(cell), self._style(self.regions.names[index]))
            yield line + "│"
        yield Text("╰" + " attack → ".center(width, "─") + "╯")

    def _style(self, name: str) -> Style:
        depth = np.clip(np.nan_to_num(self.values.get(name, 0.0)) / self.deepest, -1, 1)
        red, green, blue = (_NEUTRAL + abs(depth) * ((_GOOD if depth > 0 else _POOR) - _NEUTRAL)).astype(int)
        style = Style.parse(f"#101418 on rgb({red},{green},{blue})")
        return style + Style(meta={"spot": self.spots.index(name)}) if name in self.spots else style


def _write_label(cells: np.ndarray, area: np.ndarray, name: str, label: str) -> None:
    """In the middle of its area, unless that is another region's or too narrow."""
    rows, columns = np.nonzero(area)
    if len(rows):
        row = _LABEL_ROWS.get(name, int(np.median(rows)))
        start = round(columns[rows == row].mean() - len(label) / 2 + 0.5)
        start = min(max(start, 0), cells.shape[1] - len(label))
        cells[row, start : start + len(label)] = list(label)


def _label(value: float) -> str:
    """At most six characters, such as +.012."""
    if np.isnan(value):
        return "–"
    text = f"{value:+z.3f}"
    if abs(value) < 1:
        text = text.replace("0.", ".")
    return text[:6]
