"""Which fits the app starts without being asked."""

from contextlib import suppress
from typing import NamedTuple

from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.freshness import missing_steps, stale_steps
from hockeytui.core.library import Library
from hockeytui.core.step import DEFAULT_STEPS
from hockeytui.engine.jobs import FitJob
from store.db.catalogue import SeasonEntry


class PlannedFit(NamedTuple):
    entry: SeasonEntry
    job: FitJob


def plan_fits(library: Library, filters: Filters, changes: dict[str, str]) -> list[PlannedFit]:
    """What is missing or stale: the seasons being looked at first, then the others, newest first.

    The chosen model and the `changes` of settings apply only to the seasons being looked at.
    """
    chosen = []
    with suppress(QueryError):
        chosen = library.entries(filters)
    playable = [entry for entry in reversed(library.seasons()) if entry.games_with_plays]
    others = [entry for entry in playable if entry not in chosen]
    plan = []
    with library.open() as db:
        for entry in chosen + others:
            models = [filters.model] if entry in chosen else []
            settings = changes if entry in chosen else {}
            wanted = [*models, *DEFAULT_STEPS, *stale_steps(db, entry, settings)]
            if steps := missing_steps(db, entry, wanted, settings):
                plan.append(PlannedFit(entry, FitJob(entry.id, tuple(steps), settings)))
    return plan
