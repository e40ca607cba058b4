"""Frames as Rich tables. Cells are Text objects, so that no name is ever read as markup."""

from collections.abc import Iterable, Mapping

import pandas as pd
from rich.table import Table
from rich.text import Text

from hockeytui.core.glossary import Term, term
from hockeytui.core.shading import colour_of, shades_of
from hockeytui.core.text import printable


def paragraphs(sentences: Iterable[str], style: str = "") -> list[Text]:
    return [Text(printable(sentence), style) for sentence in sentences if sentence]


def headed(headings: Mapping[str, str]) -> dict[str, Term]:
    """The glossary's terms, under other headings."""
    return {name: term(name)._replace(heading=heading) for name, heading in headings.items()}


def frame_table(frame: pd.DataFrame, own_terms: Mapping[str, Term] | None = None) -> Table:
    table = Table(box=None, pad_edge=False, collapse_padding=True, padding=(0, 1, 0, 1), header_style="bold")
    terms = [(own_terms or {}).get(column) or term(column) for column in frame.columns]
    for about in terms:
        table.add_column(
            Text(about.heading), justify="right" if about.is_number else "left", no_wrap=about.is_number
        )
    by_column = shades_of(frame, frame.columns)
    shades = [by_column.get(column) for column in frame.columns]
    for number, row in enumerate(frame.itertuples(index=False)):
        colours = ["" if column is None else colour_of(column[number]) for column in shades]
        texts = [about.show(value) for about, value in zip(terms, row, strict=True)]
        table.add_row(*map(Text, texts, colours))
    return table
