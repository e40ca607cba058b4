"""What the app remembers between runs. It is read from memory, and saved in the background."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from hockeytui.core.errors import UsageError
from hockeytui.core.filters import FILTERS, Filters
from hockeytui.core.library import Library
from store.db.preferences import save_preferences
from store.errors import DatabaseError

_SECONDS_AT_REST = 0.5  # so that a run of keys is saved once, and none of them waits for it


class Memory:
    def __init__(self, library: Library, values: dict[str, Any], warn: Callable[[str], None]) -> None:
        self._library = library
        self._values = values
        self._warn = warn
        self._unsaved: dict[str, Any] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._writer = ThreadPoolExecutor(1)
        self._warned = False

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

    def keep_filters(self, screen: str, changes: dict[str, Any]) -> None:
        self.keep(f"filters.{screen}", self.filters(screen) | changes)

    def save(self) -> asyncio.Future[None]:
        """Now, for a value that a query is about to read."""
        loop = asyncio.get_running_loop()
        values = self._unsaved
        self._unsaved = {}
        if self._timer:
            self._timer.cancel()

        def write() -> None:
            try:
                if values:
                    with self._library.open() as db:
                        save_preferences(db, values)
            except DatabaseError as error:
                loop.call_soon_threadsafe(self._cannot_save, error)

        return loop.run_in_executor(self._writer, write)

    async def close(self) -> None:
        await self.save()
        self._writer.shutdown()

    def _cannot_save(self, error: DatabaseError) -> None:
        """Said once: a read-only database can still be browsed."""
        if not self._warned:
            self._warned = True
            self._warn(f"Your choices will not be remembered. {error}")
