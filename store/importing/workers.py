"""A pool of spawned processes that never outlives its parent.

loky would also leave the caller's script alone, but on POSIX it gives a worker no way to wait for its parent.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing.context import SpawnContext, SpawnProcess
from types import ModuleType
from typing import Any

from store.allocator import reuse_freed_memory
from store.errors import StoreError
from store.importing.garbage import OBJECTS_BETWEEN_COLLECTIONS

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]
_MAX_WORKERS = 6
_starting = threading.Lock()


class _Worker(SpawnProcess):
    def start(self) -> None:
        """Without the caller's script, which a spawned process would run again. Our tasks need none of it."""
        with _starting:
            script = sys.modules["__main__"]
            try:
                sys.modules["__main__"] = ModuleType("__main__")
                super().start()
            finally:
                sys.modules["__main__"] = script


class _WorkerContext(SpawnContext):
    Process = _Worker


def _bind_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    reuse_freed_memory()

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=exit_with_parent, daemon=True).start()


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A worker that is spawned meanwhile inherits this, and so is not interrupted while it starts."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def worker_map(parallel: bool) -> Iterator[Mapper]:
    """An ordered, lazy `map`, run in worker processes if `parallel`."""
    workers = min(os.cpu_count() or 1, _MAX_WORKERS)
    if not parallel or workers < 2:
        yield map
        return
    pool = ProcessPoolExecutor(workers, _WorkerContext(), _bind_to_parent)

    def mapper(function: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
        # Executor.map would take in every item at once, and memory with them.
        pending: deque[Future[Any]] = deque()
        for item in items:
            with _ctrl_c_held_back():
                pending.append(pool.submit(function, item))
            if len(pending) > 4 * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()

    try:
        yield mapper
    except BrokenProcessPool as error:
        raise StoreError(
            "A worker process died, perhaps for lack of memory. Run the import again."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)
