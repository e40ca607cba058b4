"""A part is one table of an answer: a tab on the screen, a listing on the page, and a frame in Python."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, Protocol, TypeVar, overload

import numpy as np
import pandas as pd
from rich.console import RenderableType

from hockeytui.core.brief import Listing
from hockeytui.core.charts import Chart, Curves
from hockeytui.core.filters import SCOPE_FILTERS, Filters
from hockeytui.core.glossary import Term, term
from hockeytui.core.library import Library
from hockeytui.core.small_samples import without_short_rates
from hockeytui.core.table import CHOSEN_MODEL, get_table
from hockeytui.questions.links import Link

SEASON = ("season", "model")
SCOPE = (*SEASON, *SCOPE_FILTERS)
NO_MATCH = "Nothing matches. Press f to change the filters, or 0 to clear them."

Answer = TypeVar("Answer")
Asked = Any  # the `Question` that a part belongs to; each of the part's functions takes it first
Query = Callable[[Asked], pd.DataFrame]


class _Answers(Protocol):
    def rows_of(self, query: Query) -> pd.DataFrame: ...


@dataclass(frozen=True)
class Part:
    """It decorates the question's method that computes its rows, and takes that method's name.

    As with a cached property, the question's attribute is then the rows, and its class's attribute the part.
    """

    title: str
    shown: Sequence[str] | Callable[[pd.DataFrame], Sequence[str]] = ()
    _: KW_ONLY
    name: str = ""  # its key among a card's tables
    query: Query = lambda _: pd.DataFrame()
    note: str = ""
    steady: bool = False  # rates from a few shifts, which would lead any sort, are only exported
    headings: Mapping[str, str] = field(default_factory=dict)  # where the glossary's will not do
    terms: Callable[[pd.DataFrame], Mapping[str, Term]] = lambda _: {}  # where a heading is not enough

    # On the page.
    caption: str = ""  # in place of the title
    most_rows: int | None = None
    half_width: bool = False  # it can stand beside another

    # On the screen.
    more: Sequence[str] = ()  # columns after those that are shown everywhere
    hint: str = ""  # in place of the note; it may name keys
    notice: Callable[[Asked], str] = lambda _: ""  # in place of both, where there is one
    guide: str = ""  # what the column of `sort` means, for a line above the table that a newcomer reads first
    empty: str = NO_MATCH
    sort: str | None = None  # highest first
    shades: Callable[[pd.DataFrame], Mapping[str, np.ndarray]] = lambda _: {}  # besides the usual
    is_matrix: bool = False  # its columns stand close, and an empty one stays
    card: Callable[[Asked], RenderableType | None] = lambda asked: asked.headline()  # above the table
    side: Callable[[Asked, pd.Series], RenderableType] | None = None  # for the cursor's row
    charts: Callable[[pd.DataFrame], Iterable[Chart]] = lambda _: ()  # drawn if a terminal can
    figure: Callable[[Asked], RenderableType] | None = None  # with no columns shown, it has all the room
    below: Callable[[Asked], Iterable[Chart | None]] = lambda _: ()  # fill the room under a short table
    link: Callable[[Asked, pd.Series, str], Link | None] = lambda asked, row, _: asked.link_of(row)
    actions: tuple[str, ...] = ()  # of those screen keys that work on some tabs only
    filters: tuple[str, ...] = ()  # those that change it, besides the question's
    own: Mapping[str, Any] = field(default_factory=dict)  # filters that this tab keeps apart, at first these
    has_everyone: bool = False  # the screen itself chooses among its rows, so that typing needs no query
    needs: tuple[str, ...] = ()  # steps to fit, besides the question's
    needs_ice_time: bool = False
    needs_passes: bool = False  # so it is offered only on a feed that has them
    compares_models: bool = False  # so it says if any that is fitted is stale
    exported: Query | None = None  # where the screen shows a table in another shape
    file: str = ""  # the name of the export, where it is that of a `--table`

    def __call__(self, query: Query) -> Part:
        return replace(self, query=query, name=self.name or query.__name__)

    @overload
    def __get__(self, asked: _Answers, owner: type) -> pd.DataFrame: ...  # type: ignore[overload-overlap]
    @overload
    def __get__(self, asked: object, owner: type) -> Part: ...
    def __get__(self, asked: Asked, owner: type) -> Part | pd.DataFrame:
        return self if asked is None else asked.rows_of(self.query)

    def of(self, rows: pd.DataFrame, **changes: Any) -> Part:
        """The same part with these rows, as when a page lists each team's apart."""
        return replace(self, query=lambda _: rows, **changes)

    def rows(self, asked: Asked) -> pd.DataFrame:
        """As people see them."""
        rows: pd.DataFrame = asked.rows_of(self.query)
        return without_short_rates(rows) if self.steady else rows

    def suits(self, has_passes: bool) -> bool:
        """Whether such a feed can fill it."""
        return has_passes or not self.needs_passes

    def columns(self, rows: pd.DataFrame) -> Sequence[str]:
        return self.shown(rows) if callable(self.shown) else self.shown

    def terms_of(self, asked: Asked, rows: pd.DataFrame) -> dict[str, Term]:
        """Of the columns that differ from the glossary."""
        terms = {**asked.terms(rows), **self.terms(rows)}
        for name, heading in self.headings.items():
            terms[name] = terms.get(name, term(name))._replace(heading=heading)
        return terms

    def listing(self, asked: Asked) -> Listing:
        rows = self.rows(asked)
        title = self.caption or self.title
        terms = self.terms_of(asked, rows)
        return Listing(
            self.name, title, rows, self.columns(rows), terms, self.note, self.most_rows, self.half_width
        )


def of_season(query: Callable[[Library, Filters], Answer]) -> Callable[[Asked], Answer]:
    """For a query that has no subject."""
    return lambda asked: query(asked.library, asked.filters)


def table_part(name: str, title: str = "", ignoring: Collection[str] = (), **changes: Any) -> Part:
    """A table that `--export` writes, with its query, columns, curves and all filters but those `ignoring`.

    `changes` are the fields of `Part` that differ on screen.
    """
    table = get_table(name)
    chosen_by = SEASON if CHOSEN_MODEL in table.needs else ("season",)
    part = Part(
        title or table.title,
        table.shown,
        name=name,
        file=name,
        query=of_season(table.build),
        filters=tuple(one for one in (*chosen_by, *table.filters) if one not in ignoring),
        # The other kinds of chart rank or place the rows, which a screen does by sorting.
        charts=lambda frame: [chart for chart in table.charts(frame) if isinstance(chart, Curves)],
        needs=tuple(step for step in table.needs if step != CHOSEN_MODEL),
        compares_models=table.compares_models,
        note=table.description,
        notice=lambda asked: " ".join(table.warnings(asked.library, asked.filters)),
    )
    return replace(part, **changes)
