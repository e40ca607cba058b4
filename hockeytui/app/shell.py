"""What a screen may ask of the app: the session, other screens, and the demo."""

from __future__ import annotations

from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from hockeytui.app.guarded_app import GuardedApp
from hockeytui.core.paths import database_path
from hockeytui.demo import is_installed

if TYPE_CHECKING:  # they load pandas, for which the first frame does not wait
    from hockeytui.app.session import Session
    from hockeytui.questions.links import Link

_SCREENS_UNDER_A_CARD = 2  # the splash and a main screen


def screen_module(name: str) -> ModuleType:
    return import_module(f"hockeytui.app.screens.{name}_screen")


class Shell(GuardedApp):
    session: Session

    def __init__(self, own_database: Path | None) -> None:
        """`own_database` is the user's, unless the app was started on the demo."""
        super().__init__()
        self._own_database = own_database
        self.main_screen = ""

    @property
    def shows_a_card(self) -> bool:
        return len(self.screen_stack) > _SCREENS_UNDER_A_CARD

    def start_screen(self) -> None:
        """The leaderboard, or the welcome if there is nothing to rank."""
        self.action_show("players" if self.session.seasons or self.session.demo else "welcome")

    def leave_welcome(self) -> None:
        if self.main_screen == "welcome":
            self.start_screen()

    def installed(self, name: str) -> Any:
        """A main screen. It is made once, and keeps its state."""
        if not self.is_screen_installed(name):
            self.install_screen(screen_module(name).create(), name)
        return self.get_screen(name)

    def action_show(self, name: str, tab: int | None = None) -> None:
        screen = self.installed(name)
        while self.shows_a_card:
            self.pop_screen()
        if not self.main_screen:
            self.push_screen(name)
        elif name != self.main_screen:
            self.switch_screen(name)
        self.main_screen = name
        if tab is not None:
            screen.action_turn_to(tab)

    def open_link(self, link: Link) -> None:
        """Open a card over the current screen."""
        screen = screen_module("card").create(link, self.screen, self.session)
        self.clear_notifications()
        self.push_screen(screen)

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
            self.session.work.finish_demo()
        else:
            await self.session.switch_to(database_path(self.session.library.path, demo=True), demo=True)
        self.start_screen()

    async def _leave_unfinished_demo(self) -> None:
        """Go back to the welcome, and to the user's own database if the demo was opened from it."""
        if self._own_database:
            await self.session.switch_to(self._own_database, demo=False)
        elif self.session.seasons:
            self.tell("Cancelled. The demo lacks some of its games; r adds them.")
            return
        self.action_show("welcome")
