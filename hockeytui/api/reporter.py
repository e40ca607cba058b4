"""Where progress, messages and warnings go: nowhere, to a caller's function, or to standard error."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext

from hockeytui.core import console
from store.progress import Progress


class Reporter:
    def __init__(self, progress: bool | Progress) -> None:
        self.prints = progress is True
        self._listener: Progress = progress if callable(progress) else lambda *_: None
        self.warnings: list[str] = []

    def progress(self) -> AbstractContextManager[Progress]:
        return console.progress_bar() if self.prints else nullcontext(self._listener)

    def say(self, *messages: str) -> None:
        for message in messages if self.prints else ():
            console.say(message)

    def notice(self, message: str) -> None:
        """No fault, but a silent caller should find it among the warnings."""
        self.warnings.append(message)
        self.say(message)

    def warn(self, messages: Iterable[str]) -> None:
        """Each is printed once, however many calls give it."""
        for message in messages:
            is_new = message not in self.warnings
            self.warnings.append(message)
            if self.prints and is_new:
                console.warn(message)
