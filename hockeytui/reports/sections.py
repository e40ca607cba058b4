"""A table as people read it, in Markdown or HTML: its title and its main columns."""

from typing import NamedTuple

import pandas as pd

from hockeytui.core.table import get_table, table_names
from hockeytui.core.text import printable
from hockeytui.reports.cells import Column, columns_of


class Section(NamedTuple):
    title: str
    description: str
    columns: list[Column]

    @property
    def legend(self) -> list[tuple[str, str]]:
        return [(column.term.heading, column.term.meaning) for column in self.columns if column.term.meaning]


def section_of(name: str, frame: pd.DataFrame) -> Section:
    """A known table shows its main columns. Any other frame is shown whole."""
    if name not in table_names():
        title = printable(name).replace("-", " ").replace("_", " ")
        return Section(title[:1].upper() + title[1:], "", columns_of(frame))
    table = get_table(name)
    shown = [column for column in table.shown if column in frame]
    if 2 * len(shown) <= len(table.shown):  # a view of another shape under the table's name
        return Section(table.title, "", columns_of(frame))
    if "season" in frame and "season" not in shown and frame["season"].nunique() > 1:
        shown.insert(0, "season")
    return Section(table.title, table.description, columns_of(frame[shown]))


def shown_values(column: Column) -> list[str]:
    return column.mapped(column.term.show)
