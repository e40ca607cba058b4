"""What a tab shows under some filters. Loading runs on the query thread, and touches no widget."""

import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from rich.console import RenderableType

from hockeytui.app.data_status import DataStatus, data_status_of
from hockeytui.core.charts import Chart, Curves, Scatter
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import ROW_FILTERS, Filters
from hockeytui.core.glossary import Term, is_missing, term
from hockeytui.core.names import search_rows
from hockeytui.core.selection import Everyone, chosen_rows, everyone_in
from hockeytui.core.shading import shades_of
from hockeytui.questions.part import Part
from hockeytui.questions.question import Question

_USUAL_DEPTH = 0.6  # of a heat map's, so that a table still reads as text


@dataclass
class Contents:
    part: Part
    filters: Filters
    asked: Question[Any] | None = None  # that loaded it
    status: DataStatus = field(default_factory=DataStatus)
    frame: pd.DataFrame = field(default_factory=pd.DataFrame)
    passing: np.ndarray | None = None  # which rows pass the filters, where the part `has_everyone`
    chosen: np.ndarray | None = None  # those of them that also hold the `words`
    words: str = ""  # a search of the shown text, where the query has no search of its own
    columns: Sequence[str] = ()
    terms: Mapping[str, Term] = field(default_factory=dict)
    shades: Mapping[str, np.ndarray] = field(default_factory=dict)
    charts: Sequence[Chart] = ()
    card: RenderableType | None = None
    figure: RenderableType | None = None
    below: Sequence[Chart] = ()
    depends_on_model: bool = True  # without rows, it may be why there are none
    has_passes: bool | None = None  # None if the tab read no plays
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


def load_contents(part: Part, asked: Question[Any], is_tall: bool = False) -> Contents:
    """Whatever could be loaded, with the error that stopped the rest. Only a tall terminal has room below."""
    contents = Contents(part, asked.filters, asked)
    try:
        _fill(contents, part, asked)
        if is_tall and contents.n_rows:
            contents.below = [chart for chart in part.below(asked) if chart]
    except sqlite3.Error:
        raise  # it is put into words where the database was opened
    except Exception as error:
        return Contents(part, asked.filters, status=contents.status, card=contents.card, error=error)
    return contents


def _usual_shades(frame: pd.DataFrame, columns: Sequence[str]) -> dict[str, np.ndarray]:
    return {column: _USUAL_DEPTH * values for column, values in shades_of(frame, columns).items()}


def _has_a_value(column: pd.Series) -> bool:
    """The first row nearly always tells, and to look at all of a column of text is slow."""
    values = column.array
    return not (is_missing(values[0]) and values.isna().all())


def _fill(contents: Contents, part: Part, asked: Question[Any]) -> None:
    library = asked.library
    filters = asked.filters
    model = [filters.model] if "model" in asked.filters_of(part) else []
    contents.status = data_status_of(
        library, filters, [*model, *asked.NEEDS, *part.needs], part.compares_models
    )
    contents.card = part.card(asked)
    frame = contents.frame = part.rows(asked)
    if model:
        with suppress(QueryError):
            contents.has_passes = any(view.season.records_passes for view in library.views(filters))
    if part.has_everyone:
        contents.everyone = everyone_in(library, filters)
        contents.passing = contents.chosen = chosen_rows(contents.everyone, frame, filters)
    contents.notice = part.notice(asked)
    if frame.empty:
        return
    present = [name for name in (*part.columns(frame), *part.more) if name in frame]
    # A column that is unknown throughout only takes room.
    contents.columns = [name for name in present if part.is_matrix or _has_a_value(frame[name])]
    contents.figure = part.figure(asked) if part.figure else None
    contents.depends_on_model = asked.depends_on_model(part, frame)
    contents.terms = part.terms_of(asked, frame)
    contents.shades = _usual_shades(frame, contents.columns) | dict(part.shades(frame))
    contents.charts = [chart for chart in part.charts(frame) if isinstance(chart, Curves | Scatter)]
