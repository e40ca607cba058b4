"""The engine's own process: `python -m hockeytui.engine.process DATABASE JOB`.

It writes messages to standard output, one a line, and stops when standard input closes. That is how
it is cancelled, and how it learns that the app has died.
"""

import _thread
import os
import sys
import threading
import time
import traceback
from pathlib import Path

import msgspec

from hockeytui.engine.jobs import Failed, Job, Message
from hockeytui.errors import EXPECTED_ERRORS

_SECONDS_TO_TIDY_UP = 1.0


def _stop_when_input_closes() -> None:
    while os.read(sys.stdin.fileno(), 1):
        pass
    _thread.interrupt_main()
    time.sleep(_SECONDS_TO_TIDY_UP)
    os._exit(1)  # safe at any moment: whatever is not committed never happened


def _send(message: Message) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(message) + b"\n")
    sys.stdout.buffer.flush()


def main(database: str, job: str) -> None:
    threading.Thread(target=_stop_when_input_closes, daemon=True).start()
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
    main(*sys.argv[1:])
