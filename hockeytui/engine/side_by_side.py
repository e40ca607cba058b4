"""Runs steps on two threads, while whoever waits hears of them one at a time, in order.

NumPy, SciPy and SQLite release the interpreter for most of a step's work.
"""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

from models.metrics import Run

T = TypeVar("T")
_THREADS = 2
# A call to make on the waiting thread; None after a step's last.
_Report = Callable[[], None] | None


@contextmanager
def side_by_side(
    names: list[str], work: Callable[[str, Run], T], watcher: Run
) -> Iterator[Callable[[str], T]]:
    """Yields `wait_for(name)`, which passes that step's progress on to `watcher` and returns its result."""
    if len(names) == 1:
        yield lambda name: work(name, watcher)
        return
    reports: dict[str, SimpleQueue[_Report]] = {name: SimpleQueue() for name in names}
    abandoned = threading.Event()

    def report(name: str, listener: Callable[..., None], *arguments: Any) -> None:
        if abandoned.is_set():
            raise CancelledError  # the one way to stop a thread
        reports[name].put(partial(listener, *arguments))

    def run(name: str) -> T:
        try:
            return work(
                name, Run(partial(report, name, watcher.stage), partial(report, name, watcher.objective))
            )
        finally:
            reports[name].put(None)

    def wait_for(name: str) -> T:
        while call := reports[name].get():
            call()
        return futures.pop(name).result()

    pool = ThreadPoolExecutor(_THREADS)
    try:
        futures = {name: pool.submit(run, name) for name in names}
        yield wait_for
    finally:
        abandoned.set()
        pool.shutdown(cancel_futures=True)
