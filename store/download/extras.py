"""Pages that a download can do without. When their host will not serve them, it is asked no more."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from store.errors import Absent, ChangedReply, DownloadError, Refused, Unavailable, Unreachable

# A firewall may also refuse with a server error, or with a page of its own and the status 200.
_FAILURES_IN_A_ROW = 4


class OptionalPages:
    def __init__(self, name: str, loss: str) -> None:
        self._name = name
        self._loss = loss
        self._failures = 0
        self._warnings: list[str] = []
        self.given_up = False

    @contextmanager
    def asking(self) -> Iterator[None]:
        """Around one request. Raises Unavailable or ChangedReply where the page does not arrive."""
        if self.given_up:
            raise self._unavailable()
        try:
            yield
        except Absent:
            self._failures = 0
            raise
        except (Refused, Unreachable) as error:
            self._give_up(error)
            raise self._unavailable() from error
        except (Unavailable, ChangedReply) as error:
            self._failures += 1
            if self._failures >= _FAILURES_IN_A_ROW:
                self._give_up(error)
            raise
        self._failures = 0

    def take_warnings(self) -> list[str]:
        """Why the pages were given up, the first time that this is called afterwards."""
        warnings = self._warnings
        self._warnings = []
        return warnings

    def _give_up(self, error: DownloadError) -> None:
        self.given_up = True
        self._warnings.append(f"{error.cause} No more {self._name} were asked for, so {self._loss}.")

    def _unavailable(self) -> Unavailable:
        return Unavailable(f"The {self._name} are unavailable.")


def _reports() -> OptionalPages:
    return OptionalPages("HTML shift reports", "games without a whole shift chart are stored as partial")


def _rosters() -> OptionalPages:
    return OptionalPages("rosters", "some birth dates and shooting hands may be missing")


@dataclass(frozen=True)
class Extras:
    """The seasons of one command share this, so that a refusal holds for them all."""

    reports: OptionalPages = field(default_factory=_reports)
    rosters: OptionalPages = field(default_factory=_rosters)

    def take_warnings(self) -> list[str]:
        return self.reports.take_warnings() + self.rosters.take_warnings()
