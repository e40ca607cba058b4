"""The engine's own process: `python -m hockeytui.engine.process DATABASE JOB`.

It writes messages to standard output, one a line. The app cancels it by terminating it, and it learns
that the app has died when a blank line, which it writes a few times a second, has no reader.

It must never wait on standard input: on Windows, while one thread is blocked reading that pipe, loading
a compiled library such as NumPy, SciPy or PyTorch hangs (NumPy issue 24290).
"""

import _thread
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from hockeytui.core.errors import EXPECTED_ERRORS
from hockeytui.engine.jobs import Failed, Job, Message
from store.allocator import reuse_freed_memory

SECONDS_TO_TIDY_UP = 1.0
_SECONDS_BETWEEN_BEATS = 0.1
_output = threading.Lock()


def _write(line: bytes) -> None:
    with _output:
        sys.stdout.buffer.write(line + b"\n")
        sys.stdout.buffer.flush()


def _send(message: Message) -> None:
    _write(msgspec.json.encode(message))


def _beat(finished: threading.Event) -> None:
    try:
        while not finished.wait(_SECONDS_BETWEEN_BEATS):
            _write(b"")
    except OSError:
        _thread.interrupt_main()
        time.sleep(SECONDS_TO_TIDY_UP)
        os._exit(1)  # safe at any moment: whatever is not committed never happened


@contextmanager
def _stopping_with_the_app() -> Iterator[None]:
    """The block gets a KeyboardInterrupt when the app cancels it or dies."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    finished = threading.Event()
    heart = threading.Thread(target=_beat, args=[finished], daemon=True)
    heart.start()
    try:
        yield
    finally:
        finished.set()
        heart.join()


def main(database: str, job: str) -> None:
    if hasattr(os, "nice"):
        os.nice(10)  # keys come first
    try:
        from hockeytui.engine.tasks import run_job

        _send(run_job(Path(database), msgspec.json.decode(job, type=Job), _send))
    except (KeyboardInterrupt, BrokenPipeError):
        pass
    except (*EXPECTED_ERRORS, OSError) as error:
        _send(Failed(str(error)))
    except Exception as error:
        _send(Failed(f"The engine failed: {error!r}. Earlier results are kept.", traceback.format_exc()))


if __name__ == "__main__":
    reuse_freed_memory()
    with _stopping_with_the_app():
        main(*sys.argv[1:])
