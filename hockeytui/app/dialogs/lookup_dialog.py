"""`p`: find a pair or a player by typing fragments of names."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from hockeytui.analysis.pairs.lookup import Lookup, lookup_of
from hockeytui.app.links import Link, link_of
from hockeytui.app.shell import Shell
from hockeytui.app.widgets.grid import Grid
from hockeytui.app.widgets.text_box import TextBox
from hockeytui.core.text import printable_lines

_TIMES = "Times are at all strengths. A pair opens at 5v5."


class LookupDialog(ModalScreen[Link | None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss"),
        Binding("down", "move(1)"),
        Binding("up", "move(-1)"),
    ]
    app: Shell

    def __init__(self) -> None:
        super().__init__()
        self.grid = Grid()
        self.grid.can_focus = False
        self._lookup: Lookup | None = None

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = "Pair or player"
            yield TextBox(placeholder="Parts of one or two names, in any order")
            yield Static(id="hint")
            yield self.grid

    def on_mount(self) -> None:
        self.app.in_background(self, self._prepare)

    async def _prepare(self) -> None:
        session = self.app.session
        try:
            self._lookup = await session.ask(lookup_of, session.library, session.filters())
        except Exception as error:
            self._say(self.app.explain(error))
        self.on_input_changed()

    def _say(self, hint: str) -> None:
        self.query_one("#hint", Static).update(Text(printable_lines(hint)), layout=False)

    def on_input_changed(self) -> None:
        if self._lookup:
            found = self._lookup.find(self.query_one(Input).value)
            self.grid.row = 0
            self.grid.show(found, ["match", "team", "toi_seconds"] if len(found) else [])
            self._say(_TIMES if len(found) else "Nobody in this season matches. Try fewer letters.")

    def action_move(self, step: int) -> None:
        self.grid.action_move(step, 0)

    async def on_input_submitted(self) -> None:
        if self._lookup is None:  # Enter came before the names were loaded
            await self._prepare()
        self.on_grid_selected()

    def on_grid_selected(self) -> None:
        if (row := self.grid.current) is not None:
            self.dismiss(link_of(row))
