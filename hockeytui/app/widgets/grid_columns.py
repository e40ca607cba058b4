"""How wide a table's columns are, and how a cell fits in one."""

from functools import lru_cache
from operator import length_hint
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from rich.cells import cell_len, set_cell_size

from hockeytui.core.glossary import Term

WIDEST_TEXT = 60
WIDEST_FIRST = 48  # the first stays in sight, so it must leave room for others
_MANY_ROWS = 500
_NEARLY_ALL = 0.995
_WIDEST_SECONDS = 599  # the longest time that is shown with a decimal


class GridColumn(NamedTuple):
    name: str
    term: Term
    width: int
    values: Any
    shades: np.ndarray | None
    compact: bool = False  # with no space after it

    @property
    def span(self) -> int:
        return self.width + (1 if self.compact else 2)

    def padded(self, text: str) -> str:
        return f" {self.fit(text)}" if self.compact else f" {self.fit(text)} "

    def fit(self, text: str) -> str:
        spare = self.width - (len(text) if text.isascii() else cell_len(text))
        if spare < 0:
            return set_cell_size(text, self.width - 1) + "…"
        return " " * spare + text if self.term.is_number else text + " " * spare


def column_width(values: pd.Series, about: Term, room: int, roomy: bool) -> int:
    if about.is_number and pd.api.types.is_numeric_dtype(values):
        numbers = values.to_numpy(float, na_value=np.nan) if values.dtype != float else values.to_numpy()
        samples = [extreme.reduce(numbers, initial=np.nan) for extreme in (np.fmin, np.fmax)]
        if about.format == "minutes":
            samples.append(_WIDEST_SECONDS)
    elif len(values) > _MANY_ROWS and pd.api.types.is_string_dtype(values):
        samples = [" " * _text_width(values, roomy)]
    else:
        samples = list(values.unique())
    return min(max(cell_len(text) for text in (about.heading, *map(about.show, samples))), room)


def _text_width(texts: pd.Series, roomy: bool) -> int:
    if isinstance(texts.dtype, pd.CategoricalDtype):
        return _width_of_categories(texts.dtype, roomy)
    return _width_of(np.asarray(texts.array), roomy)


@lru_cache(maxsize=8)
def _width_of_categories(dtype: pd.CategoricalDtype, roomy: bool) -> int:
    """They stay the same from one filter to the next."""
    return _width_of(np.asarray(dtype.categories), roomy)


def _width_of(texts: np.ndarray, roomy: bool) -> int:
    """Where room is short, one very long name should not push the figures off the screen."""
    if not len(texts):
        return 0
    lengths = np.fromiter(map(length_hint, texts), int, len(texts))  # 0 for what is missing
    return int(lengths.max() if roomy else np.quantile(lengths, _NEARLY_ALL, method="higher"))
