"""Frames as Rich tables. Cells are Text objects, so that no name is ever read as markup."""

from collections.abc import Mapping

import pandas as pd
from rich.table import Table
from rich.text import Text

from hockeytui.core.glossary import term
from hockeytui.core.shading import colour_of, shades_of


def frame_table(frame: pd.DataFrame, headings: Mapping[str, str] | None = None) -> Table:
    table = Table(box=None, pad_edge=False, collapse_padding=True, padding=(0, 1, 0, 1), header_style="bold")
    terms = [term(column) for column in frame.columns]
    for column, about in zip(frame.columns, terms, strict=True):
        heading = Text((headings or {}).get(column, about.heading))
        table.add_column(heading, justify="right" if about.is_number else "left", no_wrap=about.is_number)
    by_column = shades_of(frame, frame.columns)
    shades = [by_column.get(column) for column in frame.columns]
    for number, row in enumerate(frame.itertuples(index=False)):
        colours = ["" if column is None else colour_of(column[number]) for column in shades]
        texts = [about.show(value) for about, value in zip(terms, row, strict=True)]
        table.add_row(*map(Text, texts, colours))
    return table
