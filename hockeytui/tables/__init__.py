"""The tables that `--table` names and the app lists. Each module here defines `TABLE`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hockeytui import plugins
from hockeytui.filters import SCOPE_FILTERS

if TYPE_CHECKING:
    import pandas as pd

    from hockeytui.filters import Filters
    from hockeytui.queries.library import Library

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

    def steps(self, filters: Filters) -> list[str]:
        return [filters.model if name == CHOSEN_MODEL else name for name in self.needs]


def table_names() -> list[str]:
    return [*DEFAULT_TABLES, *(name for name in plugins.names_in(__name__) if name not in DEFAULT_TABLES)]


def get_table(name: str) -> Table:
    return plugins.load(__name__, name).TABLE
