"""Decides what the engine does in the background, and keeps track of how far it is."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple, Protocol, TypeVar

from textual.signal import Signal

from hockeytui.app.guarded_app import GuardedApp
from hockeytui.core.errors import EXPECTED_ERRORS, QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.freshness import get_step, missing_steps, stale_steps
from hockeytui.core.library import Library
from hockeytui.core.step import DEFAULT_STEPS
from hockeytui.engine.client import Engine
from hockeytui.engine.jobs import (
    DemoJob,
    Failed,
    Finished,
    FitJob,
    Job,
    Message,
    Objective,
    Progressed,
    Published,
)
from store.db.catalogue import SeasonEntry

T = TypeVar("T")
_FEWEST_ITEMS_TO_TIME = 20


class PlannedFit(NamedTuple):
    entry: SeasonEntry
    job: FitJob


def plan_fits(library: Library, filters: Filters) -> list[PlannedFit]:
    """What is missing or stale: the seasons being looked at first, then the others, oldest first.

    In that order each season finds the memory of the earlier ones stored. A hypothetical season is fitted
    by its queries. The chosen model applies only to the seasons being looked at.
    """
    chosen = []
    with suppress(QueryError):
        chosen = [entry for entry in library.entries(filters) if not entry.is_hypothetical]
    playable = [entry for entry in library.seasons() if entry.games_with_plays]
    others = [entry for entry in playable if entry not in chosen]
    plan = []
    with library.open() as db:
        for entry in chosen + others:
            models = [filters.model] if entry in chosen else []
            wanted = [*models, *DEFAULT_STEPS, *stale_steps(db, entry)]
            if steps := missing_steps(db, entry, wanted):
                plan.append(PlannedFit(entry, FitJob(entry.id, tuple(steps))))
    return plan


class OpenDatabase(Protocol):
    """What the work needs of the session."""

    library: Library
    seasons: list[SeasonEntry]
    changed: Signal[None]

    def filters(self) -> Filters: ...

    def look_again(self) -> None: ...

    async def ask(self, query: Callable[..., T], *arguments: Any) -> T: ...


class _Attempt(NamedTuple):
    """A step, on a season's games as they were at the time."""

    season_id: int
    revision: str
    step: str


class Work:
    def __init__(self, app: GuardedApp, session: OpenDatabase) -> None:
        self._app = app
        self._session = session
        self.engine = Engine(self._hear)
        self.advanced: Signal[None] = Signal(app, "the engine made progress")
        self.progress: Progressed | None = None
        self.curve: list[float] = []  # the objective of the optimiser that ran last
        self.curve_title = ""
        self.paused = False  # after a cancel or a failure, nothing starts unasked
        self._unsupported: dict[_Attempt, str] = {}  # why each cannot be fitted
        self._new_stage = False
        self._stage_began = 0.0

    @property
    def seconds_left(self) -> float | None:
        """For a long stage of like items, such as a download."""
        progress = self.progress
        if progress is None or progress.total < _FEWEST_ITEMS_TO_TIME or not progress.done:
            return None
        elapsed = time.monotonic() - self._stage_began
        return elapsed * (progress.total - progress.done) / progress.done

    def start(self, *jobs: Job) -> None:
        """The user's own jobs. They replace any fits under way, which are planned again afterwards."""
        self.paused = False
        self.curve = []
        self._unsupported.clear()
        if all(isinstance(other, FitJob) for other in self.engine.jobs):
            self.engine.cancel()
            self._hear(jobs[0], Progressed("Starting", 0, 0))
        for job in jobs:
            self.engine.submit(self._session.library.path, job)

    def finish_demo(self) -> None:
        if DemoJob() not in self.engine.jobs:
            self.start(DemoJob())

    def cancel(self) -> None:
        if not self.engine.jobs:
            self._app.tell("Nothing is running.")
            return
        self._app.tell("Cancelled. Earlier results are kept.")
        self.engine.cancel()
        self._stop(paused=True)

    def fit_what_is_missing(self) -> None:
        self._app.in_background(self._app, self._fit_next)

    async def _fit_next(self) -> None:
        session = self._session
        try:
            plan = await session.ask(plan_fits, session.library, session.filters())
        except EXPECTED_ERRORS:
            return  # the screens report it
        for entry, job in plan:
            steps = tuple(step for step in job.steps if not self._why_not(entry, step))
            if steps and not (self.paused or self.engine.jobs):
                self.engine.submit(session.library.path, FitJob(entry.id, steps))

    def _why_not(self, entry: SeasonEntry, step: str) -> str:
        return self._unsupported.get(_Attempt(entry.id, entry.revision, step), "")

    def need(self, entries: Iterable[SeasonEntry], step: str) -> str:
        """Have a step fitted that a screen is missing, and say what the user should know meanwhile."""
        for entry in entries:
            if why := self._why_not(entry, step):
                return why
            jobs = [job for job in self.engine.jobs if isinstance(job, FitJob) and job.season_id == entry.id]
            if any(step in job.steps for job in jobs):
                continue
            if self.paused or get_step(step).slow:
                wait = " It takes a minute or more." if get_step(step).slow else ""
                return f"Press r to fit {get_step(step).label} for {entry.key}.{wait}"
            self.engine.submit(self._session.library.path, FitJob(entry.id, (step,)))
        return "Fitting; this fills in when it is done. Press 4 to watch, or x to cancel."

    def _hear(self, job: Job, message: Message) -> None:
        match message:
            case Progressed():
                if self.progress is None or message.stage != self.progress.stage:
                    self._new_stage = True
                    self._stage_began = time.monotonic()
                self.progress = message
            case Objective(value) if value is not None:
                self.curve = [value] if self._new_stage else [*self.curve, value]
                self.curve_title = self.progress.stage if self.progress else ""
                self._new_stage = False
            case Finished():
                self._finish(job, message)
            case Failed():
                self._app.details = message.details or message.message
                self._app.tell(message.message, "error")
                self._stop(paused=isinstance(job, FitJob))
            case Published():
                self._session.look_again()
        self.advanced.publish(None)

    def _finish(self, job: Job, message: Finished) -> None:
        if isinstance(job, FitJob):
            for entry in self._session.seasons:
                if entry.id == job.season_id:
                    for step, why in message.unsupported.items():
                        self._unsupported[_Attempt(entry.id, entry.revision, step)] = why
        lines = list(message.summary)
        if message.warnings:
            self._app.details = "\n".join(message.warnings)
            lines.append("Press ! to see the warnings.")
        if lines:
            self._app.tell("\n".join(lines))
        self._stop(paused=False)

    def _stop(self, paused: bool) -> None:
        self.paused = paused
        self.progress = None
        self.advanced.publish(None)
        self._session.changed.publish(None)
        self._session.look_again()
        self.fit_what_is_missing()
