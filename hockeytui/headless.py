"""Runs the engine in this process, with a progress bar, for commands that need results."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from hockeytui.console import progress_bar, say, warn
from hockeytui.engine.fitting import FitOutcome, fit_season
from hockeytui.engine.steps import stale_steps
from hockeytui.errors import QueryError
from hockeytui.filters import Filters
from hockeytui.queries.library import Library
from hockeytui.upgrade import copy_if_it_cannot_be_upgraded, needs_upgrade, upgrade
from store.catalogue import SeasonEntry
from store.database import open_database


def upgraded(path: Path, only_reading: bool) -> Path:
    """The database to use, up to date with this release."""
    usable = copy_if_it_cannot_be_upgraded(path) if only_reading else path
    if usable != path:
        warn(f"{path} is from an earlier hockeytui and is read-only, so a temporary copy is used.")
    with open_database(usable) as db:
        if needs_upgrade(db):
            with progress_bar() as progress:
                messages = upgrade(db, usable, progress)
            for message in messages:
                say(message)
    return usable


def prepare_demo(path: Path) -> None:
    from hockeytui.demo import NOTICE, install_demo

    with open_database(path) as db, progress_bar() as progress:
        install_demo(db, progress)
    say(NOTICE)


def fit_steps(
    library: Library,
    entry: SeasonEntry,
    names: Iterable[str],
    changes: Mapping[str, str],
    force: bool = False,
    required: Iterable[str] = (),
) -> FitOutcome:
    """Fit what is missing or stale. A step that these games cannot support is an error only if `required`."""
    with library.open() as db, progress_bar() as progress:
        outcome = fit_season(db, entry.id, names, changes, progress, force=force)
    for name in required:
        if name in outcome.failed:
            raise QueryError(f"{name} cannot be fitted for {entry.key}: {outcome.failed[name]}")
    return outcome


def bring_up_to_date(
    library: Library,
    filters: Filters,
    names: list[str],
    changes: Mapping[str, str],
    refresh_all: bool = False,
) -> None:
    """Fit `names` for the chosen seasons, and with `refresh_all` whatever else has gone stale."""
    for entry in library.entries(filters) if names else []:
        with library.open() as db:
            stale = stale_steps(db, entry, changes) if refresh_all else []
        outcome = fit_steps(library, entry, names + stale, changes, required={filters.model} & set(names))
        for name, cause in outcome.failed.items():
            warn(f"{name} was not fitted for {entry.key}: {cause}")
