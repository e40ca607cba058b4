"""The card beside or below a table, about the row that the cursor is on."""

import asyncio

from rich.console import RenderableType
from rich.text import Text
from textual.widgets import Static

from hockeytui.app.contents import Contents
from hockeytui.app.shell import Shell
from hockeytui.app.widgets.flow import Flow
from hockeytui.app.widgets.grid import Grid
from hockeytui.core.text import printable_lines

SECONDS_AT_REST = 0.2  # so that a run of keys is not held up by cards that nobody reads


class SideCard(Static):
    app: Shell

    def __init__(self) -> None:
        super().__init__(id="side", markup=False)
        self.card: RenderableType = ""
        self._contents: Contents | None = None
        self._position: int | None = None

    def follow(self, grid: Grid, contents: Contents) -> None:
        if contents is not self._contents or grid.position != self._position:
            self._contents = contents
            self._position = grid.position
            self.app.in_background(self, self._load)

    async def _load(self) -> None:
        await asyncio.sleep(SECONDS_AT_REST)
        if not (self.screen.is_active or self.app.screen.is_modal):  # it would hold up a card that is opening
            self._contents = None
            return
        contents = self._contents
        if contents is None or contents.sheet.side is None or self._position is None:
            self.card = ""
            self._draw()
            return
        session = self.app.session
        row = contents.frame.iloc[self._position]
        card: RenderableType
        try:
            card = await session.ask(contents.sheet.side, session.library, contents.filters, row)
        except Exception as error:
            card = Text(printable_lines(self.app.explain(error)))
        self.card = card
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        is_below = self.screen.has_class("side-below")
        self.update(Flow(self.card, self.size.height) if is_below else self.card, layout=False)
