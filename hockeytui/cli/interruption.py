"""Makes sure that Ctrl+C ends a headless command.

KeyboardInterrupt can arrive between any two instructions. A library may then be left holding a lock that
its own clean-up waits for, may swallow the exception, or may turn it into another.
"""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

STATUS = 130
MESSAGE = "Interrupted. What was finished is kept; run the command again to go on."
_SECONDS_TO_TIDY_UP = 3.0
_SHOW_CURSOR = "\n\x1b[?25h"  # a progress bar hides it


def _exit_now() -> None:
    with suppress(OSError, ValueError):
        # Unbuffered, since the stream's lock may be the one that is held.
        errors = sys.stderr.fileno()
        os.write(errors, f"{_SHOW_CURSOR if os.isatty(errors) else ''}{MESSAGE}\n".encode())
    os._exit(STATUS)  # safe at any moment: whatever is not committed never happened


@contextmanager
def ending_on_ctrl_c() -> Iterator[None]:
    """After Ctrl+C, the block raises KeyboardInterrupt within seconds, or else the process exits."""
    on_main_thread = threading.current_thread() is threading.main_thread()
    if not on_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield  # a shell's background job is meant to stay deaf
        return
    deadline = threading.Timer(_SECONDS_TO_TIDY_UP, _exit_now)
    pressed = False

    def interrupt(*_: object) -> None:
        nonlocal pressed
        if not pressed:
            pressed = True
            deadline.start()
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        deadline.cancel()
        if pressed:
            raise KeyboardInterrupt
