"""A sheet is one tab of a screen: a query, and how to show what it returns."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from rich.console import RenderableType

from hockeytui.app.links import Link, link_of
from hockeytui.core.charts import Chart, Curves
from hockeytui.core.filters import SCOPE_FILTERS, Filters
from hockeytui.core.glossary import Term, term
from hockeytui.core.library import Library
from hockeytui.core.shading import large_size
from hockeytui.core.table import CHOSEN_MODEL, get_table

Query = Callable[[Library, Filters], pd.DataFrame]
SEASON = ("season", "model")
SCOPE = (*SEASON, *SCOPE_FILTERS)
NO_PASSES = "There are no passes here. Many sources record none; if this one does, 0 clears the filters."
NO_MATCH = "Nothing matches. Press f to change the filters, or 0 to clear them."


@dataclass(frozen=True)
class Sheet:
    title: str
    name: str  # of the exported file; the name of a `--table` where it is one
    load: Query
    columns: Sequence[str] | Callable[[pd.DataFrame], Sequence[str]]
    filters: tuple[str, ...] = SCOPE  # those that change what it shows
    own: Mapping[str, Any] = field(default_factory=dict)  # filters that this tab keeps apart, at first these
    sort: str | None = None  # highest first
    everything: Query | None = None  # where `load` is `select_rows` of this: typing then needs no query
    link: Callable[[pd.Series, str], Link | None] = lambda row, column: link_of(row)  # what Enter opens
    card: Callable[[Library, Filters], RenderableType] | None = None  # above the table
    side: Callable[[Library, Filters, pd.Series], RenderableType] | None = None  # for the cursor's row
    charts: Callable[[pd.DataFrame], Iterable[Chart]] = lambda _: ()  # drawn if a terminal can
    # Drawn in text from the sheet's rows, in the room of the charts. With no `columns`, it has all the room.
    figure: Callable[[Library, Filters, pd.DataFrame], RenderableType] | None = None
    terms: Callable[[pd.DataFrame], Mapping[str, Term]] = lambda _: {}  # where the glossary will not do
    shades: Callable[[pd.DataFrame], Mapping[str, np.ndarray]] = lambda _: {}  # besides the usual
    compact: bool = False  # one space between columns, for a matrix
    exported: Query | None = None  # where the screen shows a table in another shape
    empty: str = NO_MATCH
    needs: tuple[str, ...] = ()  # steps besides the model
    compares_models: bool = False  # so it says if any that is fitted is stale
    needs_ice_time: bool = False
    guide: str = ""  # a line above the table that tells a newcomer which number to read first
    note: str = ""
    notice: Callable[[Library, Filters], str] = lambda *_: ""  # stands in for the note, if there is one


def table_sheet(name: str, title: str | None = None, ignoring: Collection[str] = (), **changes: Any) -> Sheet:
    """The sheet of a table that `--export` writes, with the table's query, columns, filters and curves.

    It leaves out the filters in `ignoring`. `changes` are fields of `Sheet` that differ on screen.
    """
    table = get_table(name)
    chosen_by = SEASON if CHOSEN_MODEL in table.needs else ("season",)
    sheet = Sheet(
        title or table.title,
        name,
        table.build,
        table.shown,
        filters=tuple(one for one in (*chosen_by, *table.filters) if one not in ignoring),
        # The other kinds of chart rank or place the rows, which a screen does by sorting.
        charts=lambda frame: [chart for chart in table.charts(frame) if isinstance(chart, Curves)],
        needs=tuple(step for step in table.needs if step != CHOSEN_MODEL),
        compares_models=table.compares_models,
        note=table.description,
        notice=lambda library, filters: " ".join(table.warnings(library, filters)),
    )
    return replace(sheet, **changes)


def renamed(headings: Mapping[str, str]) -> Callable[[pd.DataFrame], dict[str, Term]]:
    """The `terms` of a sheet that gives some columns other headings."""
    return lambda _: {name: term(name)._replace(heading=heading) for name, heading in headings.items()}


def signed_shades(
    frame: pd.DataFrame, columns: Sequence[str], full: float | None = None
) -> dict[str, np.ndarray]:
    """Shades for numbers around zero; `full` is the size that gets the deepest, by default a large one."""
    values = frame[list(columns)].to_numpy(float, na_value=np.nan)
    return dict(zip(columns, values.T / (full or large_size(values)), strict=True))
