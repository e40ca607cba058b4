"""A brief as a page for a coach: one HTML file, made to be printed."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from hockeytui.core.brief import Brief, Figure, Listing
from hockeytui.core.errors import UsageError
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term, term
from hockeytui.core.library import Library
from hockeytui.core.text import printable
from hockeytui.reports.about import data_notices
from hockeytui.reports.drawing import draw
from hockeytui.reports.files import publish
from hockeytui.reports.shapes import Drawing

_LONGEST_UNBROKEN = 14  # letters


class _Block(NamedTuple):
    """A table or a drawing, ready for the template."""

    half_width: bool
    title: str = ""
    note: str = ""
    columns: tuple[Term, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    drawing: Drawing | None = None

    def wraps(self, column: int) -> bool:
        """Only long text does, so that no score or date is broken."""
        return any(len(row[column]) > _LONGEST_UNBROKEN for row in self.rows)


def with_data_caveats(brief: Brief, library: Library, filters: Filters) -> Brief:
    notices = data_notices(library, filters)
    return replace(brief, caveats=list(dict.fromkeys([*brief.caveats, *notices])))


def to_page(brief: Brief) -> str:
    from hockeytui.reports.templating import render  # Jinja is slow to load, and most briefs are only printed

    blocks = [block for part in brief.parts if (block := _block(part))]
    return render("brief.html", brief=brief, blocks=blocks)


def save_page(brief: Brief, file: Path) -> Path:
    if not file.name or file.is_dir():
        raise UsageError("--html needs the name of a file, such as page.html.")
    [written] = publish(file.parent, {file.name: to_page(brief).encode()})
    return written


def _block(part: Listing | Figure) -> _Block | None:
    if isinstance(part, Figure):
        return _Block(part.half_width, drawing=draw(part.chart)) if part.chart else None
    shown = part.shown
    if shown.empty:
        return None
    terms = (part.terms.get(name) or term(name) for name in shown.columns)
    columns = tuple(about._replace(heading=printable(about.heading)) for about in terms)
    rows = tuple(
        tuple(column.show(value) for column, value in zip(columns, row, strict=True))
        for row in shown.itertuples(index=False)
    )
    return _Block(part.half_width, part.title, part.note, columns, rows)
