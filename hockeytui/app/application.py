"""The app: how it starts, and the keys that work everywhere.

It draws its first frame before the data libraries load, so whatever needs them is imported when it is used.
"""

from __future__ import annotations

import asyncio
import gc
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from rich.text import Text
from textual.app import ComposeResult, SystemCommand
from textual.binding import BindingType
from textual.events import Event, Key
from textual.screen import Screen
from textual.widgets import Static

from hockeytui.app.navigation import DIGITS, MAIN_SCREENS, documented_bindings, key
from hockeytui.app.shell import Shell, screen_module
from hockeytui.app.typeahead import Typeahead
from hockeytui.core.errors import EXPECTED_ERRORS
from hockeytui.core.text import printable_lines

if TYPE_CHECKING:
    from hockeytui.questions.links import Link


_OBJECTS_BETWEEN_COLLECTIONS = 30_000  # more than one key makes; by default it would run many times in each


@cache
def _load_libraries() -> None:
    screen_module("players")
    gc.freeze()  # or the collector would stop a key for 0.3 s now and then, to walk their objects
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


class HockeyApp(Shell):
    TITLE = "hockeytui"
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(
            key(str(DIGITS[name]), f"show('{name}')", f"Go to the {title} screen")
            for name, title in MAIN_SCREENS.items()
        ),
        key("p", "lookup", "Find a player, a goalie, a team or a pair by name", "find"),
        key("colon", "jump", "Jump to any view by its name", "go"),
        key("U", "update", "Fetch last night's NHL games and the schedule, and refit"),
        key("x", "cancel_job", "Cancel the running fit, import or download"),
        key("exclamation_mark", "details", "Show the last error or warnings"),
        key("question_mark", "help", "Explain the keys and the columns", "help"),
        key("q", "quit", "Quit", "quit"),
    ]

    def __init__(
        self,
        database: Path,
        demo: bool = False,
        filters: dict[str, Any] | None = None,
        settings: dict[str, str] | None = None,
    ) -> None:
        super().__init__(own_database=None if demo else database)
        self._database = database
        self._starts_on_demo = demo
        self._given_filters = filters or {}
        self._given_settings = settings or {}
        self.ready = False
        self.animation_level = "none"
        self.typeahead = Typeahead(self, self._must_wait)

    def _must_wait(self, key: str) -> bool:
        if not self.ready:
            return key != "q"
        if self.is_asking:  # the key is likely meant for what that action opens
            return key not in ("q", "escape")
        awaits_rows = getattr(self.screen, "awaits_rows", None) if self.screen_stack else None
        return bool(awaits_rows and awaits_rows(key))

    async def on_event(self, event: Event) -> None:
        if not (isinstance(event, Key) and self.typeahead.holds(event)):
            await super().on_event(event)

    def compose(self) -> ComposeResult:
        yield Static("hockeytui\nLoading…", id="splash")

    def on_mount(self) -> None:
        self.call_after_refresh(self.run_worker, self._start)

    async def _start(self) -> None:
        await asyncio.to_thread(_load_libraries)
        from hockeytui.app.session import Session

        self.session = Session(self, on_games=self.leave_welcome)
        try:
            await self.session.open(
                self._database, self._starts_on_demo, self._given_filters, self._given_settings
            )
        except EXPECTED_ERRORS as error:
            self.exit(return_code=1, message=Text(printable_lines(f"error: {error}")))
            return
        self.ready = True
        self.start_screen()

    async def on_unmount(self) -> None:
        self.typeahead.close()
        if self.ready:
            await self.session.close()

    def action_update(self) -> None:
        from hockeytui.app.dialogs.data_forms import fetch_last_night

        if form := fetch_last_night(self.session):
            self.push_screen(form)

    def action_lookup(self) -> None:
        from hockeytui.app.dialogs.lookup_dialog import LookupDialog

        self.push_screen(LookupDialog(), self._open_found)

    def _open_found(self, link: Link | None) -> None:
        if link is None:
            return
        # Over all strengths, a pair's figures would mostly tell who plays on the power play.
        strength = {"strength": "5v5"} if link.question == "pair" else {}
        self.open_link(replace(link, filters={**link.filters, **strength}))

    def action_jump(self) -> None:
        from hockeytui.app.dialogs.picker import Picker
        from hockeytui.app.views import all_views

        views = {view.label: view for view in all_views(self)}

        def go(label: str | None) -> None:
            if label is not None:
                self.call_next(views[label].open)

        names = [f"{view.screen} {view.title}" for view in views.values()]
        self.push_screen(Picker("Go to", list(views), names), go)

    def action_help(self) -> None:
        from hockeytui.app.dialogs.help_dialog import help_dialog

        self.push_screen(help_dialog(self.screen))

    def action_details(self) -> None:
        from hockeytui.app.dialogs.reading_dialog import ReadingDialog

        details = printable_lines(self.details or "Nothing has gone wrong.")
        self.push_screen(ReadingDialog("Details", Text(details)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.ready or action == "quit"

    def get_system_commands(self, screen: Screen) -> Iterable[SystemCommand]:
        for owner, binding in documented_bindings(screen):
            run = partial(self.run_action, binding.action, owner)
            yield SystemCommand(binding.tooltip, f"Key: {binding.key_display}", run)
        yield from (command for command in super().get_system_commands(screen) if command.title == "Theme")
