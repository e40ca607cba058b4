"""A grid of characters to write on, with braille dots for lines."""

from itertools import groupby

import numpy as np
from numpy.typing import ArrayLike
from rich.cells import cell_len
from rich.text import Text

from hockeytui.core.text import printable

# The visitor's and the home team's. Both read on light and dark backgrounds.
SIDE_COLOURS = ("rgb(222,120,25)", "rgb(60,140,230)")
FAINT = "rgb(130,135,142)"
MARKING_STYLES = {"boards": FAINT, "circle": FAINT, "red": "rgb(200,115,115)", "blue": "rgb(105,135,190)"}
DOTS_ACROSS = 2  # in one character
DOTS_DOWN = 4
_BRAILLE = 0x2800
_DOT_BITS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]])


class Canvas:
    """Whatever falls outside it is left out."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self._cells = np.full((height, width), " ", object)
        self._styles = np.full((height, width), "", object)
        self._dots = np.zeros((height, width), int)

    def write(self, column: int, row: int, text: str, style: str = "") -> None:
        for letter in printable(text) if 0 <= row < self.height else "":
            size = cell_len(letter)
            if size and column >= 0 and column + size <= self.width:
                self._cells[row, column : column + size] = ""  # a wide letter takes two cells
                self._cells[row, column] = letter
                self._styles[row, column : column + size] = style
            column += size

    def is_free(self, column: int, row: int, length: int) -> bool:
        """Whether text would hide nothing there but faint guides."""
        if not (0 <= row < self.height and column >= 0 and column + length <= self.width):
            return False
        return set(self._styles[row, column : column + length]) <= {"", FAINT}

    def plot(self, x: ArrayLike, y: ArrayLike, style: str, replace: bool = False) -> None:
        """Dots, counted from the top left. They join or `replace` those in the same character."""
        across, down = (np.round(one).astype(int).ravel() for one in np.broadcast_arrays(x, y))
        inside = (across >= 0) & (across < DOTS_ACROSS * self.width)
        inside &= (down >= 0) & (down < DOTS_DOWN * self.height)
        column, dot_column = np.divmod(across[inside], DOTS_ACROSS)
        row, dot_row = np.divmod(down[inside], DOTS_DOWN)
        if replace:
            self._dots[row, column] = 0
        np.bitwise_or.at(self._dots, (row, column), _DOT_BITS[dot_row, dot_column])
        self._cells[row, column] = [chr(_BRAILLE + bits) for bits in self._dots[row, column]]
        self._styles[row, column] = style

    def lines(self) -> list[Text]:
        lines = []
        for cells, styles in zip(self._cells, self._styles, strict=True):
            line = Text(no_wrap=True, overflow="crop")
            for style, run in groupby(zip(cells, styles, strict=True), key=lambda cell: cell[1]):
                line.append("".join(letter for letter, _ in run), style)
            lines.append(line)
        return lines
