"""`p`: find a pair or a player by typing fragments of names."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

import pandas as pd
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from hockeytui.app.navigation import Link
from hockeytui.app.sheet import link_of
from hockeytui.app.widgets.grid import Grid
from hockeytui.queries.lookup import lookup_of
from hockeytui.text import printable_lines

if TYPE_CHECKING:
    from hockeytui.app.application import HockeyApp


class LookupDialog(ModalScreen[Link | None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss"),
        Binding("down", "move(1)"),
        Binding("up", "move(-1)"),
    ]
    app: HockeyApp

    def __init__(self) -> None:
        super().__init__()
        self.grid = Grid(widest_first=48)
        self.grid.can_focus = False
        self._shown_for: str | None = None

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = "Pair or player"
            yield Input(placeholder="Parts of one or two names, in any order", compact=True)
            yield Static(id="hint")
            yield self.grid

    def on_mount(self) -> None:
        self.app.in_background(self, self._find)

    def on_input_changed(self) -> None:
        self.app.in_background(self, self._find)

    async def _find(self) -> None:
        session, text = self.app.session, self.query_one(Input).value
        filters = session.filters()
        try:
            found = await session.ask(lambda: lookup_of(session.library, filters).find(text))
            hint = "" if len(found) else "Nobody in this season matches. Try fewer letters."
        except Exception as error:
            found, hint = pd.DataFrame(), self.app.explain(error)
        self.grid.row, self._shown_for = 0, text
        self.grid.show(found, ["match", "team", "toi_seconds"] if len(found) else [])
        self.query_one("#hint", Static).update(Text(printable_lines(hint)), layout=False)

    def action_move(self, step: int) -> None:
        self.grid.action_move(step, 0)

    async def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.value != self._shown_for:  # Enter came before the results
            await self._find()
        self.on_grid_selected()

    def on_grid_selected(self) -> None:
        if (row := self.grid.current) is not None:
            self.dismiss(link_of(row))
