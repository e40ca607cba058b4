"""A table as people read it, in Markdown or HTML: its title and its main columns."""

from typing import NamedTuple

import pandas as pd

from hockeytui.core.table import get_table, table_names
from hockeytui.core.text import printable
from hockeytui.reports.cells import ReportColumn, report_columns


class Section(NamedTuple):
    title: str
    description: str
    columns: list[ReportColumn]

    @property
    def legend(self) -> list[tuple[str, str]]:
        return [(column.term.heading, column.term.meaning) for column in self.columns if column.term.meaning]


def section_of(name: str, frame: pd.DataFrame) -> Section:
    """A known table shows its main columns. Any other frame is shown whole."""
    if name not in table_names():
        title = printable(name).replace("-", " ").replace("_", " ")
        return Section(title[:1].upper() + title[1:], "", report_columns(frame))
    table = get_table(name)
    shown = [column for column in table.shown if column in frame]
    if 2 * len(shown) <= len(table.shown):  # a view of another shape under the table's name
        return Section(table.title, "", report_columns(frame))
    if "season" in frame and "season" not in shown and frame["season"].nunique() > 1:
        shown.insert(0, "season")
    return Section(table.title, table.description, report_columns(frame[shown]))


def shown_values(column: ReportColumn) -> list[str]:
    return column.mapped(column.term.show)
