"""`?`: the keys that work here, and what each column of this view means."""

from collections.abc import Iterable

from rich.console import Group
from rich.table import Table
from rich.text import Text
from textual.screen import Screen

from hockeytui.app.dialogs.reading_dialog import ReadingDialog
from hockeytui.app.explorer import Explorer
from hockeytui.app.navigation import documented_bindings
from hockeytui.core.text import printable


def _section(title: str, rows: Iterable[tuple[str, str]]) -> Group:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", no_wrap=True)
    for name, meaning in rows:
        table.add_row(Text(printable(name)), Text(printable(meaning)))
    return Group(Text(title, "bold underline"), table, Text())


def help_dialog(screen: Screen) -> ReadingDialog:
    keys = [
        (binding.key_display or binding.key, binding.tooltip) for _, binding in documented_bindings(screen)
    ]
    sections = [_section("Keys", keys)]
    if isinstance(screen, Explorer):
        # The bars have this too, as far as it fits.
        status = screen.status
        sections.insert(
            0, Group(status.line(" · ".join(filter(None, (status.coverage, screen.hint)))), Text())
        )
        if screen.grid.columns:
            columns = [(about.heading, about.meaning) for about in screen.grid.columns.values()]
            sections.append(_section(f"Columns of {printable(screen.part.title)}", columns))
    return ReadingDialog("Help: keys, then columns", Group(*sections))
