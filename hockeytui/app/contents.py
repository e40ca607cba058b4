"""What a sheet shows under some filters. Loading runs on the query thread, and touches no widget."""

import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
from rich.console import RenderableType

from hockeytui.app.data_status import DataStatus, data_status_of
from hockeytui.app.sheet import Sheet
from hockeytui.core.charts import Chart, Curves, Scatter
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import ROW_FILTERS, Filters
from hockeytui.core.glossary import Term, is_missing, term
from hockeytui.core.library import Library
from hockeytui.core.names import search_rows
from hockeytui.core.selection import Everyone, chosen_rows, everyone_in
from hockeytui.core.shading import shades_of

_USUAL_DEPTH = 0.6  # of a heat map's, so that a table still reads as text


@dataclass
class Contents:
    sheet: Sheet
    filters: Filters
    status: DataStatus = field(default_factory=DataStatus)
    frame: pd.DataFrame = field(default_factory=pd.DataFrame)
    passing: np.ndarray | None = (
        None  # which rows pass the filters, where `frame` is the sheet's `everything`
    )
    chosen: np.ndarray | None = None  # those of them that also hold the `words`
    words: str = ""  # a search of the shown text, where the query has no search of its own
    columns: Sequence[str] = ()
    terms: Mapping[str, Term] = field(default_factory=dict)
    shades: Mapping[str, np.ndarray] = field(default_factory=dict)
    charts: Sequence[Chart] = ()
    card: RenderableType | None = None
    figure: RenderableType | None = None
    notice: str = ""
    error: Exception | None = None
    everyone: Everyone | None = None  # with `passing`

    @property
    def n_rows(self) -> int:
        return len(self.frame) if self.chosen is None else int(self.chosen.sum())

    @property
    def row_count(self) -> str:
        return "" if self.chosen is None else f"{self.n_rows:,} of {len(self.frame):,}"

    def term(self, column: str) -> Term:
        return self.terms.get(column) or term(column)

    def searched(self, words: str) -> "Contents":
        """With only the rows whose text holds these words."""
        if words == self.words:
            return self
        chosen = self.passing
        if words:
            text = [name for name in self.columns if self.term(name).format == "text"]
            found = search_rows(self.frame, words, text or self.columns)
            chosen = found if chosen is None else chosen & found
        return replace(self, words=words, chosen=chosen)

    def narrowed(self, filters: Filters) -> "Contents | None":
        """The same under other filters, if the rows at hand are enough to tell. It makes no query."""
        # A team does more than choose rows: its traded players count only their games for it.
        unchanged = {name: getattr(self.filters, name) for name in ROW_FILTERS if name != "team"}
        if self.everyone is None or self.error or filters.watched:
            return None
        if replace(filters, **unchanged) != self.filters:
            return None
        try:
            passing = chosen_rows(self.everyone, self.frame, filters)
        except QueryError:
            return None
        return replace(self, filters=filters, passing=passing, chosen=passing, words="").searched(self.words)


def load_contents(sheet: Sheet, library: Library, filters: Filters) -> Contents:
    """Whatever could be loaded, with the error that stopped the rest."""
    contents = Contents(sheet, filters)
    try:
        _fill(contents, sheet, library, filters)
    except sqlite3.Error:
        raise  # it is put into words where the database was opened
    except Exception as error:
        return Contents(sheet, filters, contents.status, card=contents.card, error=error)
    return contents


def _usual_shades(frame: pd.DataFrame, columns: Sequence[str]) -> dict[str, np.ndarray]:
    return {column: _USUAL_DEPTH * values for column, values in shades_of(frame, columns).items()}


def _has_a_value(column: pd.Series) -> bool:
    """The first row nearly always tells, and to look at all of a column of text is slow."""
    values = column.array
    return not (is_missing(values[0]) and values.isna().all())


def _fill(contents: Contents, sheet: Sheet, library: Library, filters: Filters) -> None:
    steps = [filters.model, *sheet.needs] if "model" in sheet.filters else list(sheet.needs)
    contents.status = data_status_of(library, filters, steps, sheet.compares_models)
    contents.card = sheet.card(library, filters) if sheet.card else None
    frame = contents.frame = (sheet.everything or sheet.load)(library, filters)
    if sheet.everything:
        contents.everyone = everyone_in(library, filters)
        contents.passing = contents.chosen = chosen_rows(contents.everyone, frame, filters)
    contents.notice = sheet.notice(library, filters)
    if frame.empty:
        return
    if callable(sheet.columns):
        contents.columns = sheet.columns(frame)
    else:  # a column that is unknown throughout only takes room
        present = [name for name in sheet.columns if name in frame]
        contents.columns = [name for name in present if _has_a_value(frame[name])]
    contents.figure = sheet.figure(library, filters, frame) if sheet.figure else None
    contents.terms = sheet.terms(frame)
    contents.shades = _usual_shades(frame, contents.columns) | dict(sheet.shades(frame))
    contents.charts = [chart for chart in sheet.charts(frame) if isinstance(chart, Curves | Scatter)]
