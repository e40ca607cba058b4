"""A sheet is one tab of a screen: a query, and how to show what it returns."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from rich.console import RenderableType

from hockeytui.app.navigation import Link
from hockeytui.core.filters import SCOPE_FILTERS, Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.subjects import Subject
from hockeytui.core.table import CHOSEN_MODEL, get_table

if TYPE_CHECKING:
    from textual_plotext import Plot

Query = Callable[[Library, Filters], pd.DataFrame]
SEASON = ("season", "model")
SCOPE = (*SEASON, *SCOPE_FILTERS)
ROWS = (*SCOPE, "team", "player", "search", "kind", "min_toi", "watched")
NO_MATCH = "Nothing matches. Press f to change the filters, or 0 to clear them."


@dataclass(frozen=True)
class Sheet:
    title: str
    name: str  # of the exported file; the name of a `--table` where it is one
    load: Query
    columns: Sequence[str] | Callable[[pd.DataFrame], Sequence[str]]
    filters: tuple[str, ...] = SCOPE  # those that change what it shows
    sort: str | None = None  # highest first
    everything: Query | None = None  # where `load` is `select_rows` of this: typing then needs no query
    link: Callable[[pd.Series, str], Link | None] = lambda row, column: link_of(row)  # what Enter opens
    card: Callable[[Library, Filters], RenderableType] | None = None  # above the table
    side: Callable[[Library, Filters, pd.Series], RenderableType] | None = None  # for the cursor's row
    plot: Callable[[Plot, pd.DataFrame], None] | None = None
    terms: Callable[[pd.DataFrame], Mapping[str, Term]] = lambda _: {}  # where the glossary will not do
    shades: Callable[[pd.DataFrame], Mapping[str, np.ndarray]] = lambda _: {}
    exported: Query | None = None  # where the screen shows a table in another shape
    empty: str = NO_MATCH
    needs: tuple[str, ...] = ()  # steps besides the model
    compares_models: bool = False  # so it says if any that is fitted is stale
    needs_ice_time: bool = False
    note: str = ""
    notice: Callable[[Library, Filters], str] = lambda *_: ""  # stands in for the note, if there is one


def table_sheet(name: str, title: str | None = None, **options: Any) -> Sheet:
    """The sheet of a table that `--export` writes."""
    table = get_table(name)
    needs = tuple(step for step in table.needs if step != CHOSEN_MODEL)
    defaults: dict[str, Any] = {
        "load": table.build,
        "columns": table.shown,
        "filters": (*SEASON, *table.filters),
        "needs": needs,
        "compares_models": table.compares_models,
        "note": table.description,
    }
    return Sheet(title or table.title, name, **defaults | options)


def subject_of(row: pd.Series | None) -> Subject | None:
    """The player or the group that a row is about."""
    if row is None:
        return None
    columns = ["player_id", "partner_id", *(f"player{number}_id" for number in range(1, 6))]
    ids = tuple(value for column in columns if isinstance(value := row.get(column), str) and value)
    if not ids:
        return None
    on_one_team = len(ids) > 1 and "partner_id" not in row
    return Subject(ids, (row.get("team") or None) if on_one_team else None)


def link_to(subject: Subject) -> Link:
    return Link({1: "player", 2: "pair"}.get(len(subject.ids), "line"), (subject,))


def link_of(row: pd.Series) -> Link | None:
    subject = subject_of(row)
    return link_to(subject) if subject else None


def signed_shades(
    frame: pd.DataFrame, columns: Sequence[str], full: float | None = None
) -> dict[str, np.ndarray]:
    """Shades for numbers around zero; `full` is the size that gets the deepest, by default a large one."""
    values = frame[list(columns)].to_numpy(float, na_value=np.nan)
    if full is None:
        full = 1.0 if np.isnan(values).all() else max(float(np.nanquantile(np.abs(values), 0.95)), 1e-9)
    return dict(zip(columns, values.T / full, strict=True))
