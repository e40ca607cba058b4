"""What every question declares, and how its answer becomes a brief."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, ClassVar, Generic, TypeVar

import pandas as pd
from rich.console import RenderableType

from hockeytui.core.brief import Brief, Figure, Listing
from hockeytui.core.filters import SEASON_FILTERS, Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.season_view import SeasonView
from hockeytui.questions import Argument
from hockeytui.questions.asking import Asking
from hockeytui.questions.links import Link, link_of
from hockeytui.questions.part import Part, Query

About = TypeVar("About")
Page = Iterator[Part | Listing | Figure]


@dataclass(frozen=True, eq=False)
class Question(Generic[About]):
    """One question about one thing, under one set of filters. It computes each of its parts once.

    The main screens, whose tables are about nothing in particular, use this class as it is.
    """

    NAME: ClassVar[str] = ""
    TITLE: ClassVar[str] = ""
    ARGUMENTS: ClassVar[tuple[Argument, ...]] = ()  # of its command, and of `asked`
    FILTERS: ClassVar[tuple[str, ...]] = ()  # those that change every part
    NEEDS: ClassVar[tuple[str, ...]] = ()  # steps to fit, besides the chosen model
    TABS: ClassVar[tuple[Part, ...]] = ()

    library: Library
    filters: Filters
    about: About
    _rows: dict[Query, pd.DataFrame] = field(default_factory=dict, init=False)

    @property
    def view(self) -> SeasonView:
        return self.library.view(self.filters)

    def rows_of(self, query: Query) -> pd.DataFrame:
        if query not in self._rows:
            self._rows[query] = query(self)
        return self._rows[query]

    def terms(self, rows: pd.DataFrame) -> Mapping[str, Term]:
        """Of the columns that all its parts show otherwise than the glossary does."""
        return {}

    # The command and the Python method.

    @classmethod
    def takes(cls) -> tuple[str, ...]:
        """The filters of its command."""
        return tuple(dict.fromkeys([*SEASON_FILTERS, *cls.FILTERS]))

    @classmethod
    def asked(cls, asking: Asking, *_: Any, **arguments: Any) -> Question[Any]:
        """The question that the `ARGUMENTS` mean."""
        raise NotImplementedError

    def further_tables(self) -> dict[str, pd.DataFrame]:
        """What Python gets besides the page's listings, or in their place."""
        return {}

    # The page, which the command also prints.

    def title(self) -> str:
        raise NotImplementedError

    def details(self) -> Iterable[str]:
        """For the line of the title, such as the season and the date."""
        return ()

    def findings(self) -> Iterable[str]:
        """A few plain sentences of what stands out."""
        return ()

    def page(self) -> Page:
        return iter(())

    def caveats(self) -> Iterable[str]:
        return ()

    @classmethod
    def has_a_page(cls) -> bool:
        return cls.page is not Question.page

    def brief(self) -> Brief:
        findings = list(self.findings())  # first, as they tell best why there is no answer
        parts = [one.listing(self) if isinstance(one, Part) else one for one in self.page()]
        return Brief(self.title(), list(self.details()), findings, parts, list(self.caveats()))

    # The screen.

    @classmethod
    def tabs(cls, about: About) -> Sequence[Part]:
        return cls.TABS

    @classmethod
    def filters_of(cls, part: Part) -> tuple[str, ...]:
        return (*cls.FILTERS, *part.filters)

    @classmethod
    def opening_strength(cls, shown: str, chosen: str | None) -> str | None:
        """From the strength `shown` on the screen below, and any `chosen` there. None is the usual one."""
        return shown

    def headline(self) -> RenderableType | None:
        """What stands above each tab."""
        return None

    def depends_on_model(self, part: Part, rows: pd.DataFrame) -> bool:
        """Whether the model's name heads a tab. Rows that it valued are labelled with it."""
        return "model" in rows

    def link_of(self, row: pd.Series) -> Link | None:
        """What Enter opens, unless the part says otherwise."""
        return link_of(row)

    def file_of(self, part: Part) -> str:
        """The name of a tab's export."""
        return part.file or f"{self.NAME}-{part.name}".replace("_", "-").strip("-")


def get_question(name: str) -> type[Question[Any]]:
    question: type[Question[Any]] = import_module(f"hockeytui.questions.{name}_question").QUESTION
    return question
