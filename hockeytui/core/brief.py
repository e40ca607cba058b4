"""A brief: the answer to one question, ready for the command's text, the printed page and Python."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd
from rich.console import Group, RenderableType

from hockeytui.core.charts import Chart
from hockeytui.core.glossary import Term
from hockeytui.core.marks import heading
from hockeytui.core.rendering import frame_table, paragraphs


@dataclass(frozen=True, eq=False)
class Listing:
    """A small table. Python gets the whole frame, and a reader only the columns and rows that are shown."""

    name: str  # its key among a card's tables
    title: str
    frame: pd.DataFrame
    columns: Sequence[str]
    terms: Mapping[str, Term] = field(default_factory=dict)  # where the glossary's will not do
    note: str = ""
    most_rows: int | None = None
    half_width: bool = False  # on a page, it can stand beside another

    @property
    def shown(self) -> pd.DataFrame:
        """A column that is unknown throughout only takes room."""
        rows = self.frame.iloc[: self.most_rows]
        return rows[[name for name in self.columns if name in rows and rows[name].notna().any()]]


@dataclass(frozen=True, eq=False)
class Figure:
    """One picture, in the two ways that it can be drawn. Either may be missing."""

    chart: Chart | None
    text: RenderableType | None = None
    half_width: bool = True


@dataclass(frozen=True, eq=False)
class Brief:
    title: str
    details: Sequence[str]  # such as the season and the date
    findings: Sequence[str]  # a few plain sentences of what stands out
    parts: Sequence[Listing | Figure]
    caveats: Sequence[str] = ()

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return {part.name: part.frame for part in self.parts if isinstance(part, Listing)}

    def __rich__(self) -> RenderableType:
        return Group(*self._lines())

    def _lines(self) -> Iterator[RenderableType]:
        yield heading(self.title, *self.details)
        yield from paragraphs(self.findings)
        for part in self.parts:
            if isinstance(part, Figure):
                yield from ("", part.text) if part.text is not None else ()
            elif len(part.frame):
                yield from ("", heading(part.title, part.note), frame_table(part.shown, part.terms))
        if self.caveats:
            yield ""
            yield from paragraphs(self.caveats, "dim")
