"""An app that an error never closes: the user is told in a sentence."""

import traceback
from collections.abc import Awaitable, Callable
from functools import partial, wraps
from typing import Any

from textual.actions import SkipAction
from textual.app import App
from textual.dom import DOMNode
from textual.notifications import SeverityLevel

from hockeytui.core.errors import EXPECTED_ERRORS
from hockeytui.core.text import printable_lines

_SHORTEST_NOTICE_SECONDS = 4
_LETTERS_READ_A_SECOND = 25


_ASKING = "an action that awaits a query"


def awaits_a_query(action: Callable[..., Awaitable[None]]) -> Callable[..., None]:
    """Marks a screen's action. Textual would read no key until it ended, so it runs in the background."""

    @wraps(action)
    def start(screen: Any, *arguments: Any) -> None:
        screen.app.in_background(screen, partial(action, screen, *arguments), _ASKING)

    return start


class GuardedApp(App[None]):
    details = ""  # the last traceback or warnings

    @property
    def is_asking(self) -> bool:
        return any(worker.group == _ASKING and not worker.is_finished for worker in self.workers)

    async def run_action(self, *args: Any, **kwargs: Any) -> bool:
        try:
            return await super().run_action(*args, **kwargs)
        except SkipAction:
            raise
        except Exception as error:
            self.tell(self.explain(error), "error")
            return True

    def in_background(self, owner: DOMNode, work: Callable[[], Awaitable[None]], group: str = "") -> None:
        """Start `work`, cancelling its last call if that is still running. An error is told, not raised."""

        async def guarded() -> None:
            try:
                await work()
            except Exception as error:
                self.tell(self.explain(error), "error")

        # Not `guarded()`: a coroutine that is cancelled before it starts would warn that it never ran.
        start: Callable[[], Any] = guarded
        owner.run_worker(start, group=group or work.__name__, exclusive=True)

    def explain(self, error: Exception) -> str:
        """A sentence for the user. A bug also keeps its traceback one key away."""
        if isinstance(error, EXPECTED_ERRORS):
            return str(error)
        if isinstance(error, OSError):
            return f"{error.filename or 'A file'}: {error.strerror or error}. Check the path and the disk."
        self.details = "".join(traceback.format_exception(error))
        return f"Something went wrong ({type(error).__name__}). Your data is safe. Press ! for the details."

    def tell(self, message: str, severity: SeverityLevel = "information") -> None:
        self.clear_notifications()  # a stack of them would hide the table
        seconds = _SHORTEST_NOTICE_SECONDS + len(message) / _LETTERS_READ_A_SECOND
        self.notify(printable_lines(message), severity=severity, markup=False, timeout=seconds)
