"""The app: global keys and navigation. It draws its first frame before the data libraries load."""

from __future__ import annotations

import asyncio
import gc
import sys
import traceback
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from rich.text import Text
from textual.actions import SkipAction
from textual.app import App, ComposeResult, SystemCommand
from textual.binding import BindingType
from textual.dom import DOMNode
from textual.events import Event, Key
from textual.screen import Screen
from textual.widgets import Static

from hockeytui.app.navigation import MAIN_SCREENS, Link, documented_bindings, key
from hockeytui.app.typeahead import Typeahead
from hockeytui.core.errors import EXPECTED_ERRORS
from hockeytui.core.paths import database_path
from hockeytui.core.text import printable_lines
from hockeytui.demo import is_installed

if TYPE_CHECKING:
    from hockeytui.app.session import Session

_SCREENS = "hockeytui.app.screens"
# A frame makes thousands of objects. At Python's usual 700, one key in ten waits for a full collection.
_OBJECTS_BETWEEN_COLLECTIONS = 10_000


def _load_libraries() -> None:
    if f"{_SCREENS}.players" not in sys.modules:
        # The collector would otherwise walk the libraries' objects again and again, 70 ms at a time.
        gc.disable()
        import_module(f"{_SCREENS}.players")
        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        gc.enable()


class HockeyApp(App[None]):
    TITLE = "hockeytui"
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(
            key(str(digit), f"show('{name}')", f"Go to the {title} screen")
            for digit, (name, title) in enumerate(MAIN_SCREENS.items(), 1)
        ),
        key("p", "lookup", "Look up a pair or a player by name", "pair"),
        key("x", "cancel_job", "Cancel the running fit, import or download"),
        key("exclamation_mark", "details", "Show the last error or warnings"),
        key("question_mark", "help", "Explain the keys and the columns", "help"),
        key("q", "quit", "Quit", "quit"),
    ]
    session: Session

    def __init__(
        self,
        database: Path,
        demo: bool = False,
        filters: dict[str, Any] | None = None,
        settings: dict[str, str] | None = None,
    ) -> None:
        super().__init__()
        self._launch = database, demo, filters or {}, settings or {}
        self._own_database = None if demo else database
        self.ready = False
        self.details = ""
        self.main_screen = ""
        self.animation_level = "none"
        self.typeahead = Typeahead(self, self._must_wait)

    def _must_wait(self, key: str) -> bool:
        awaits_rows = getattr(self.screen, "awaits_rows", None) if self.screen_stack else None
        return bool(awaits_rows and awaits_rows(key)) if self.ready else key != "q"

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

        self.session = Session(self)
        try:
            await self.session.open(*self._launch)
        except EXPECTED_ERRORS as error:
            self.exit(return_code=1, message=Text(printable_lines(f"error: {error}")))
            return
        self.ready = True
        self.start_screen()

    async def on_unmount(self) -> None:
        self.typeahead.close()
        if self.ready:
            await self.session.close()

    def start_screen(self) -> None:
        """The leaderboard, or the welcome if there is nothing to rank."""
        self.action_show("players" if self.session.seasons or self.session.demo else "welcome")

    def action_show(self, name: str) -> None:
        if not self.is_screen_installed(name):
            self.install_screen(import_module(f"{_SCREENS}.{name}").create(), name)
        while len(self.screen_stack) > 2:
            self.pop_screen()
        if name != self.main_screen:
            (self.switch_screen if self.main_screen else self.push_screen)(name)
            self.main_screen = name

    def open_link(self, link: Link, **filters: Any) -> None:
        """Open a card over the current screen, by default at the same strength."""
        screen = import_module(f"{_SCREENS}.{link.screen}").create(*link.arguments)
        screen.inherit(self.screen)
        screen.own |= filters
        self.clear_notifications()
        self.push_screen(screen)

    def action_lookup(self) -> None:
        from hockeytui.app.dialogs.lookup import LookupDialog

        def show(link: Link | None) -> None:
            if link:  # over all strengths, a pair's figures would mostly tell who plays on the power play
                self.open_link(link, **{"strength": "5v5"} if link.screen == "pair" else {})

        self.push_screen(LookupDialog(), show)

    async def action_cancel_job(self) -> None:
        was_running = bool(self.session.work.engine.jobs)
        self.session.work.cancel()
        if was_running and self.demo_is_unfinished:
            await self._leave_unfinished_demo()

    @property
    def demo_is_unfinished(self) -> bool:
        return self.session.demo and not is_installed(self.session.seasons)

    async def open_demo(self) -> None:
        if self.session.demo:
            self.finish_demo()
        else:
            await self._open(database_path(self.session.library.path, demo=True), demo=True)
        self.start_screen()

    def finish_demo(self) -> None:
        from hockeytui.engine.jobs import DemoJob

        if DemoJob() not in self.session.work.engine.jobs:
            self.session.work.start(DemoJob())

    async def _leave_unfinished_demo(self) -> None:
        """Go back to the welcome, and to the user's own database if the demo was opened from it."""
        if self._own_database:
            await self._open(self._own_database, demo=False)
        elif self.session.seasons:
            self.tell("Cancelled. The demo lacks some of its games; r adds them.")
            return
        self.action_show("welcome")

    async def _open(self, database: Path, demo: bool) -> None:
        await self.session.memory.save()
        await self.session.open(database, demo, {}, {})

    def action_help(self) -> None:
        from hockeytui.app.dialogs.help import help_dialog

        self.push_screen(help_dialog(self.screen))

    def action_details(self) -> None:
        from hockeytui.app.dialogs.reading import ReadingDialog

        self.push_screen(
            ReadingDialog("Details", Text(printable_lines(self.details or "Nothing has gone wrong.")))
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.ready or action == "quit"

    def get_system_commands(self, screen: Screen) -> Iterable[SystemCommand]:
        for namespace, binding in documented_bindings(screen):
            yield SystemCommand(
                binding.tooltip,
                f"Key: {binding.key_display}",
                partial(self.run_action, binding.action, namespace),
            )
        yield from (command for command in super().get_system_commands(screen) if command.title == "Theme")

    async def run_action(self, *args: Any, **kwargs: Any) -> bool:
        try:
            return await super().run_action(*args, **kwargs)
        except SkipAction:
            raise
        except Exception as error:
            self.tell(self.explain(error), "error")
            return True

    def in_background(self, owner: DOMNode, work: Callable[[], Awaitable[None]]) -> None:
        """Start `work`, cancelling its last call if that is still running. An error is told, not raised."""

        async def guarded() -> None:
            try:
                await work()
            except Exception as error:
                self.tell(self.explain(error), "error")

        owner.run_worker(guarded, group=work.__name__, exclusive=True)  # type: ignore[arg-type]

    def explain(self, error: Exception) -> str:
        """A sentence for the user. A bug also keeps its traceback one key away."""
        if isinstance(error, EXPECTED_ERRORS):
            return str(error)
        if isinstance(error, OSError):
            return f"{error.filename or 'A file'}: {error.strerror or error}. Check the path and the disk."
        self.details = "".join(traceback.format_exception(error))
        return f"Something went wrong ({type(error).__name__}). Your data is safe. Press ! for the details."

    def tell(self, message: str, severity: Any = "information") -> None:
        self.clear_notifications()  # a stack of them would hide the table
        self.notify(printable_lines(message), severity=severity, markup=False, timeout=4 + len(message) / 25)
