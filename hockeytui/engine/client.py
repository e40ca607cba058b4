"""Runs jobs one after another, each in a process of its own, without blocking the event loop."""

import asyncio
import os
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

import msgspec

from hockeytui.engine.jobs import Failed, Finished, Job, Message
from hockeytui.engine.process import SECONDS_TO_TIDY_UP

_LONGEST_MESSAGE = 2**24
_decoder = msgspec.json.Decoder(Message)


def _stop(process: asyncio.subprocess.Process) -> None:
    """Ask it to end, and end it if it is too deep in a library to hear."""

    def kill() -> None:
        with suppress(ProcessLookupError):
            process.kill()

    with suppress(ProcessLookupError):
        process.terminate()
        asyncio.get_running_loop().call_later(SECONDS_TO_TIDY_UP, kill)


class Engine:
    def __init__(self, listener: Callable[[Job, Message], None]) -> None:
        """Every job that is not cancelled ends with a Finished or a Failed message."""
        self._listener = listener
        self._waiting: deque[tuple[Path, Job]] = deque()
        self._task: asyncio.Task[None] | None = None
        self.job: Job | None = None
        self.process: asyncio.subprocess.Process | None = None

    @property
    def jobs(self) -> list[Job]:
        """The running job and those that wait."""
        return ([self.job] if self.job else []) + [job for _, job in self._waiting]

    def submit(self, database: Path, job: Job) -> None:
        self._waiting.append((database, job))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._work())

    def cancel(self) -> None:
        """Stop the running job, and drop those that wait."""
        self._waiting.clear()
        if self.job and self.process:
            _stop(self.process)
        self.job = None

    async def close(self) -> None:
        self.cancel()
        if self._task:
            await self._task

    async def _work(self) -> None:
        while self._waiting:
            database, job = self._waiting.popleft()
            self.job = job
            try:
                last = await self._run(database, job)
            except OSError as error:
                last = Failed(f"The engine could not start: {error}.")
            cancelled = self.job is None
            self.job = None
            self.process = None
            if not cancelled:
                self._listener(job, last)

    async def _run(self, database: Path, job: Job) -> Finished | Failed:
        # -P keeps the working folder, which may hold a user's own models.py, off the import path.
        command = (
            sys.executable,
            "-P",
            "-m",
            "hockeytui.engine.process",
            database,
            msgspec.json.encode(job).decode(),
        )
        search = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
        last = None
        with TemporaryFile() as errors:
            environment = os.environ | {"PYTHONPATH": os.pathsep.join(search)}
            process = self.process = await asyncio.create_subprocess_exec(
                *command,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=asyncio.subprocess.PIPE,
                stderr=errors,
                env=environment,
                limit=_LONGEST_MESSAGE,
            )
            assert process.stdout
            if self.job is None:  # cancelled while it was starting
                _stop(process)
            async for line in process.stdout:
                try:
                    message = _decoder.decode(line)
                except msgspec.DecodeError:
                    continue  # a heartbeat, a line cut off by a kill, or one that a library printed
                if isinstance(message, Finished | Failed):
                    last = message
                elif self.job is not None:
                    self._listener(job, message)
            code = await process.wait()
            errors.seek(0)
            stopped = f"The engine stopped unexpectedly (code {code}). Earlier results are kept; try again."
            return last or Failed(stopped, errors.read().decode(errors="replace"))
