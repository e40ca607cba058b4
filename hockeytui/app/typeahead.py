"""Hands keys to the app one at a time.

Textual routes a key the moment that it arrives. In a burst, as over a slow link, later keys would reach
the screen that an earlier one is about to leave.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from textual.app import App
from textual.events import Key
from textual.message_pump import MessagePump

_LONGEST_WAIT = 3.0  # seconds; nothing may hold the keyboard for longer


class Typeahead:
    def __init__(self, app: App[None], must_wait: Callable[[str], bool]) -> None:
        """`must_wait` tells whether a key acts on rows that are still loading."""
        self._app = app
        self._must_wait = must_wait
        self._keys: asyncio.Queue[Key] = asyncio.Queue()
        self._released: Key | None = None
        self._task: asyncio.Task[None] | None = None

    @property
    def busy(self) -> bool:
        return self._released is not None or not self._keys.empty()

    def holds(self, key: Key) -> bool:
        """Take a key that has just arrived. It is posted again when its turn comes."""
        if key is self._released or key.is_forwarded:
            return False
        self._keys.put_nowait(key)
        self._task = self._task or asyncio.create_task(self._release())
        return True

    def close(self) -> None:
        if self._task:
            self._task.cancel()

    async def _release(self) -> None:
        while True:
            key = self._released = await self._keys.get()
            await self._wait_while(partial(self._must_wait, key.key))
            self._app.post_message(key)
            with suppress(TimeoutError):
                async with asyncio.timeout(_LONGEST_WAIT):
                    await self._digested()
            self._released = None

    async def _wait_while(self, condition: Callable[[], bool]) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_WAIT):
                while condition():
                    await asyncio.sleep(0.005)

    async def _digested(self) -> None:
        """Follow the key down to the focused widget and back, and then whatever it caused."""
        app = self._app
        for _ in range(2):
            await _drained(app)
            if not app.screen_stack:
                return
            for node in (app.focused or app.screen).ancestors_with_self:
                await _drained(node)
            await self._wait_while(lambda: bool(app.screen_stack) and not _takes_keys(app))


def _takes_keys(app: App[None]) -> bool:
    return app.screen.is_mounted and (app.focused is not None or not app.screen.focus_chain)


async def _drained(node: MessagePump) -> None:
    """Until it has handled the messages that it has now, or has been closed."""
    done = asyncio.Event()
    if node.call_later(done.set):
        while not done.is_set() and node.is_running:
            with suppress(TimeoutError):
                await asyncio.wait_for(done.wait(), 0.01)
