"""The declaration of a table. `analysis/SUBJECT/NAME_table.py` defines one as `TABLE`, beside its query."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from hockeytui.core import discovery
from hockeytui.core.errors import UsageError
from hockeytui.core.filters import SCOPE_FILTERS

if TYPE_CHECKING:
    import pandas as pd

    from hockeytui.core.charts import Chart
    from hockeytui.core.filters import Filters
    from hockeytui.core.glossary import Term
    from hockeytui.core.library import Library

DEFAULT_TABLES = ("players", "pairs", "correlations", "fit", "actions", "coverage")
CHOSEN_MODEL = "--model"
BY_NAME = ("team", "player", "search")
OF_SKATERS = (*SCOPE_FILTERS, *BY_NAME, "kind", "min_toi")


@dataclass(frozen=True)
class Table:
    title: str
    description: str
    build: Callable[[Library, Filters], pd.DataFrame]
    shown: tuple[str, ...]  # the columns for a screen or a page, most important first
    needs: tuple[str, ...] = (CHOSEN_MODEL,)  # steps to fit first
    compares_models: bool = False  # so every model fitted so far must be up to date
    filters: tuple[str, ...] = ()  # those that change it, besides the season and the model
    terms: Mapping[str, Term] = field(default_factory=dict)  # of the columns that it is the first to have
    charts: Callable[[pd.DataFrame], Iterable[Chart]] = lambda _: ()
    # What the reader of these rows should be warned of.
    warnings: Callable[[Library, Filters], Iterable[str]] = lambda *_: ()
    looks_ahead: bool = False  # it can be of a season that has a schedule, but no game yet

    def steps(self, filters: Filters) -> list[str]:
        return [filters.model if name == CHOSEN_MODEL else name for name in self.needs]


def table_names() -> list[str]:
    return [*DEFAULT_TABLES, *(name for name in discovery.names_of("table") if name not in DEFAULT_TABLES)]


def get_table(name: str) -> Table:
    if name not in table_names():
        raise UsageError(f"There is no table {name!r}. Choose from {', '.join(table_names())}.")
    table: Table = discovery.load("table", name).TABLE
    return table
