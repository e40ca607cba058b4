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
