"""Any frame as plain columns, so that every format agrees on what is a number, text or unknown."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from pandas.api import types

from hockeytui.core.glossary import Term, find_term
from hockeytui.core.text import printable


class ReportColumn(NamedTuple):
    name: str
    kind: Literal["integer", "real", "flag", "text"]
    values: list[Any]  # Python values; None where unknown

    @property
    def term(self) -> Term:
        """The glossary's entry, or one made up from the column's name and kind."""
        plain = {"integer": "count", "real": ",.3f"}.get(self.kind, self.kind)
        return find_term(self.name) or Term(printable(self.name), plain, "")

    def mapped(self, convert: Callable[[Any], Any]) -> list[Any]:
        """Each value converted. Names and teams repeat, so each distinct one is converted once."""
        converted = {value: convert(value) for value in set(self.values)}
        return list(map(converted.__getitem__, self.values))


def report_columns(frame: pd.DataFrame) -> list[ReportColumn]:
    """An index that holds more than row numbers, as a heat map's does, becomes the first columns."""
    if any(frame.index.names) or (len(frame) and not types.is_integer_dtype(frame.index)):
        frame = frame.reset_index(allow_duplicates=True)
    return [_column(str(name), values) for name, values in frame.items()]


def _column(name: str, values: pd.Series) -> ReportColumn:
    if values.dtype == object:
        values = values.convert_dtypes()
    if types.is_float_dtype(values):
        numbers = values.to_numpy(na_value=np.nan)
        if numbers.dtype == np.float32:  # by way of text, or 0.1 would become 0.10000000149
            numbers = numbers.astype(str)
        numbers = numbers.astype(float) + 0.0  # no negative zero
        cells = numbers.tolist()
        for row in np.flatnonzero(~np.isfinite(numbers)).tolist():
            cells[row] = None
        return ReportColumn(name, "real", cells)
    cells = values.to_numpy(object, na_value=None).tolist()  # type: ignore[call-overload]
    if types.is_bool_dtype(values):
        return ReportColumn(name, "flag", cells)
    if types.is_integer_dtype(values):
        return ReportColumn(name, "integer", cells)
    return ReportColumn(name, "text", [None if cell is None or cell == "" else str(cell) for cell in cells])
