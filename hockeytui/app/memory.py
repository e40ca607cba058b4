"""What the app remembers between runs. It is read from memory, and saved in the background."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from sqlite_utils import Database

from hockeytui.core.errors import UsageError
from hockeytui.core.filters import FILTERS, Filters
from hockeytui.core.library import Library
from store.db.preferences import WatchList, change_watch_list, load_watch_list, save_preferences
from store.errors import DatabaseError

TEAM_SCREEN = "team"  # under which its filters are kept
_SECONDS_AT_REST = 0.5  # so that a run of keys is saved once, and none of them waits for it


class Preferences:
    def __init__(self, library: Library, values: dict[str, Any], warn: Callable[[str], None]) -> None:
        self._library = library
        self._values = values
        self._warn = warn
        self._unsaved: dict[str, Any] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._writer = ThreadPoolExecutor(1)
        self._warned = False
        self.watched: WatchList = values.get("watched", [])

    def get(self, name: str, default: Any = None) -> Any:
        return self._values.get(name, default)

    def keep(self, name: str, value: Any) -> None:
        self._values[name] = self._unsaved[name] = value
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(_SECONDS_AT_REST, self.save)

    def filters(self, screen: str) -> dict[str, Any]:
        """Those that are still valid: another version may have written them, or had other models."""
        checked = Filters()
        kept = {}
        for name, value in self.get(f"filters.{screen}", {}).items():
            if name in FILTERS:
                with suppress(UsageError):
                    checked = checked.updated({name: value})
                    kept[name] = getattr(checked, name)
        return kept

    @property
    def last_team(self) -> str | None:
        """The one whose card was last seen."""
        return self.filters(TEAM_SCREEN).get("team")

    def keep_filters(self, screen: str, changes: dict[str, Any]) -> None:
        self.keep(f"filters.{screen}", self.filters(screen) | changes)

    def save(self) -> asyncio.Future[None]:
        values = self._unsaved
        self._unsaved = {}
        if self._timer:
            self._timer.cancel()
        return self._write(lambda db: save_preferences(db, values) if values else None)

    def watch(self, item: list[str], wanted: bool) -> asyncio.Future[None]:
        """Put one player or pair on the watch list, or take it off."""

        def change(watched: WatchList) -> WatchList:
            return [*watched, item] if wanted else [other for other in watched if other != item]

        self.watched = change(self.watched)
        return self._write(lambda db: change_watch_list(db, change))

    async def read_watch_list(self) -> bool:
        """Whether another window has changed it. It is read in turn with this window's writes."""

        def read() -> WatchList:
            with self._library.open() as db:
                return load_watch_list(db)

        known = self.watched
        stored = await asyncio.get_running_loop().run_in_executor(self._writer, read)
        if self._warned or self.watched is not known or stored == known:
            return False
        self.watched = stored
        return True

    def _write(self, write: Callable[[Database], None]) -> asyncio.Future[None]:
        loop = asyncio.get_running_loop()

        def attempt() -> None:
            try:
                with self._library.open() as db:
                    write(db)
            except DatabaseError as error:
                loop.call_soon_threadsafe(self._cannot_save, error)

        return loop.run_in_executor(self._writer, attempt)

    async def close(self) -> None:
        await self.save()
        self._writer.shutdown()

    def _cannot_save(self, error: DatabaseError) -> None:
        """Said once: a read-only database can still be browsed."""
        if not self._warned:
            self._warned = True
            self._warn(f"Your choices will not be remembered. {error}")
