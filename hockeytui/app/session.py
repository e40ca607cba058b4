"""What the screens share: the database, the engine, and the filters that they have in common."""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from textual.signal import Signal

from hockeytui.app.guarded_app import GuardedApp
from hockeytui.app.memory import Preferences
from hockeytui.app.work import Work
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import SEASON_FILTERS, SHARED_FILTERS, Filters
from hockeytui.core.library import Library
from hockeytui.core.seasons import latest_with_line_ups, matching_seasons
from hockeytui.core.subjects import Subject
from hockeytui.engine.jobs import DemoJob, UpgradeJob
from hockeytui.engine.upgrade import copy_if_it_cannot_be_upgraded, needs_upgrade
from store.db.catalogue import SeasonEntry
from store.db.preferences import load_preferences
from store.errors import DatabaseError

T = TypeVar("T")
_SECONDS_BETWEEN_LOOKS = 2.0


class Session:
    def __init__(self, app: GuardedApp, on_games: Callable[[], None]) -> None:
        """`on_games` is called whenever the database has changed, and has games."""
        self.app = app
        self._on_games = on_games
        self._is_open = False
        self.changed: Signal[None] = Signal(app, "the database or the shared filters changed")
        self.work = Work(app, self)
        self.has_passes = False  # of the games last looked at
        self.marked: Subject | None = None  # the first half of a comparison
        self.seasons: list[SeasonEntry] = []
        self.pending = 0
        # One thread, so that queries never compete with each other for the interpreter or their caches.
        self._reader = ThreadPoolExecutor(1)
        self._stamp: Hashable = None
        app.set_interval(_SECONDS_BETWEEN_LOOKS, self.look_again)
        app.theme_changed_signal.subscribe(app, lambda theme: self.memory.keep("theme", theme.name))

    async def open(self, path: Path, demo: bool, filters: dict[str, Any], settings: dict[str, str]) -> None:
        """`filters` and `settings` are those of the command line."""
        path = await asyncio.to_thread(copy_if_it_cannot_be_upgraded, path)
        self.library = Library(path).trying(settings)
        self._stamp = await self.ask(self.library.stamp)
        self.seasons = await self.ask(self.library.seasons)
        preferences = await self.ask(self._preferences)
        self.memory = Preferences(
            self.library, preferences, lambda message: self.app.tell(message, "warning")
        )
        self.demo = demo
        self.given = filters
        if self.memory.get("theme") in self.app.available_themes:
            self.app.theme = self.memory.get("theme")
        self.shared = self.memory.filters("shared")
        if filters.keys() & SEASON_FILTERS or not matching_seasons(self.seasons, self.filters()):
            self._forget_season()
        self.shared |= {name: value for name, value in filters.items() if name in SHARED_FILTERS}
        if not self.shared.get("season") and (season := self.filters().season):
            self.app.tell(f"This is {season}, the latest season with line-ups. S chooses another.")
        if await self.ask(self._needs_upgrade):
            self.work.start(UpgradeJob())
        if demo:
            self.work.start(DemoJob())
        self.work.fit_what_is_missing()
        self._is_open = True

    async def switch_to(self, path: Path, demo: bool) -> None:
        await self.memory.save()
        await self.open(path, demo, filters={}, settings={})

    def _preferences(self) -> dict[str, Any]:
        with self.library.open() as db:
            return load_preferences(db)

    def _needs_upgrade(self) -> bool:
        with self.library.open() as db:
            return needs_upgrade(db)

    async def close(self) -> None:
        await self.work.engine.close()
        self._reader.shutdown(wait=False, cancel_futures=True)
        await self.memory.close()

    async def ask(self, query: Callable[..., T], *arguments: Any) -> T:
        """Run a query off the event loop, so that keys never wait for it."""
        library = self.library

        def answer() -> T:
            with library.transaction():
                return query(*arguments)

        self.pending += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._reader, answer)
        finally:
            self.pending -= 1

    def filters(self, own: dict[str, Any] | None = None) -> Filters:
        """Unless a season was chosen, they name the latest that has line-ups."""
        filters = Filters(**self.shared | (own or {}))
        if not filters.season and (entry := latest_with_line_ups(self.seasons, filters)):
            return replace(filters, season=entry.key.season)
        return filters

    def share(self, changes: dict[str, Any]) -> None:
        self.shared = self.shared | changes
        self.memory.keep("filters.shared", self.shared)
        if changes.keys() & {*SEASON_FILTERS, "model"}:
            self.work.fit_what_is_missing()

    def _forget_season(self) -> None:
        """Fall back on the latest season, which may be playoffs if there is nothing else."""
        self.shared = {name: value for name, value in self.shared.items() if name not in SEASON_FILTERS}
        if self.seasons and all(entry.key.playoffs for entry in self.seasons):
            self.shared["playoffs"] = True

    def look_again(self) -> None:
        """Notice what the engine, or any other program, has done to the database."""
        if self._is_open:
            self.app.in_background(self.app, self._look)

    async def _look(self) -> None:
        try:
            if await self.memory.read_watch_list():
                self.changed.publish(None)
            stamp = await self.ask(self.library.stamp)
            if stamp == self._stamp:
                return
            self.seasons = await self.ask(self.library.seasons)
        except DatabaseError:
            return  # the screens report it, where the user is looking
        self._stamp = stamp
        if not matching_seasons(self.seasons, self.filters()):
            self._forget_season()
        if self.seasons:
            self._on_games()
        self.changed.publish(None)
        self.work.fit_what_is_missing()

    def require_real_database(self) -> None:
        if self.demo:
            raise QueryError(
                "The demo is kept apart from real games. Start hockeytui without --demo to add them."
            )
