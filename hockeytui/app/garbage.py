"""Runs Python's garbage collector between keys, so that a key seldom waits for it.

Each line that Textual draws refers to itself, and so only the collector can free it. A frame leaves about
a thousand such objects. Left alone, the collector lets them pile up, and then stops a later key for 0.1 s.
"""

import asyncio
import gc
from collections.abc import Callable

# More than any one key makes. The collector then starts by itself only while frames come without a pause.
OBJECTS_BETWEEN_COLLECTIONS = 30_000
_SHORT_REST = 0.05  # seconds; less than a typist leaves between keys
_LONG_REST = 5.0
# These three count short rests. A line outlives the first, and is freed with the middle generation.
_RESTS_TO_THE_MIDDLE = 4
_FULL_IS_USEFUL = 50
_FULL_IS_OVERDUE = 500
_YOUNG, _MIDDLE, _ALL = range(3)


class Sweeper:
    def __init__(self, is_busy: Callable[[], bool]) -> None:
        """`is_busy` tells whether an answer is on its way, which a collection would hold up."""
        self._is_busy = is_busy
        self._timer: asyncio.TimerHandle | None = None
        self._rests = 0  # since the last full collection

    def await_a_rest(self) -> None:
        """Call it at each key and each frame."""
        self._start_timer(_SHORT_REST, self._after_a_short_rest)

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _start_timer(self, seconds: float, then: Callable[[], None]) -> None:
        def when_due() -> None:
            if self._is_busy():
                self._start_timer(_SHORT_REST, then)
            else:
                then()

        self.close()
        self._timer = asyncio.get_running_loop().call_later(seconds, when_due)

    def _after_a_short_rest(self) -> None:
        self._rests += 1
        if self._rests >= _FULL_IS_OVERDUE:
            self._collect_all()
            return
        gc.collect(_YOUNG if self._rests % _RESTS_TO_THE_MIDDLE else _MIDDLE)
        if self._rests >= _FULL_IS_USEFUL:
            self._start_timer(_LONG_REST, self._collect_all)

    def _collect_all(self) -> None:
        gc.collect(_ALL)
        self._rests = 0
