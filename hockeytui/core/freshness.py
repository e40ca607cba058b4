"""Which steps there are, and whether a season's fits of them are up to date."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import pandas as pd
from sqlite_utils import Database

from hockeytui.core import discovery
from hockeytui.core.metric_step import metric_step
from hockeytui.core.step import Step
from models.metrics import metric_names
from models.settings import Settings
from store.db.catalogue import SeasonEntry, list_seasons
from store.db.fits import Fit, list_fits, load_fit_frame


def step_names() -> list[str]:
    """A metric that needs more than its own season has a step of its name."""
    return list(dict.fromkeys(metric_names() + discovery.names_of("step")))


def get_step(name: str) -> Step:
    if name not in discovery.names_of("step"):
        return metric_step(name)
    step: Step = discovery.load("step", name).STEP
    return step


def latest_fits(db: Database, season_id: int) -> dict[str, Fit]:
    known = step_names()
    return {fit.name: fit for fit in reversed(list_fits(db, season_id)) if fit.name in known}


def last_frames(db: Database, season_id: int, name: str) -> Callable[[str], pd.DataFrame | None]:
    """The frames of a step's last fit by today's method, however stale.

    They suit work that can itself tell what still holds. A call-up's birth date withholds `Run.previous`.
    """
    fit = latest_fits(db, season_id).get(name)
    if fit is None or fit.version != get_step(name).version:
        return lambda _: None
    return partial(load_fit_frame, db, fit.id)


def settings_of(entry: SeasonEntry, changes: Mapping[str, Any] | None = None) -> Settings:
    return Settings().updated({**entry.settings, **(changes or {})})


def seasons_read(db: Database, entry: SeasonEntry, step: Step, settings: Settings) -> list[SeasonEntry]:
    return step.reads(entry, list_seasons(db), settings)


def signature(db: Database, entry: SeasonEntry, name: str, settings: Settings) -> dict[str, Any]:
    """Everything but the season's own games that a step's result depends on."""
    step = get_step(name)
    depends_on = {setting: getattr(settings, setting) for setting in step.uses}
    if others := seasons_read(db, entry, step, settings):
        depends_on["other_seasons"] = {str(other.key): other.revision for other in others}
    return depends_on | step.inputs(db, entry)


def is_current(db: Database, entry: SeasonEntry, fit: Fit | None, settings: Settings) -> bool:
    if fit is None or fit.revision != entry.revision or fit.version != get_step(fit.name).version:
        return False
    return fit.settings == signature(db, entry, fit.name, settings)


def stale_steps(db: Database, entry: SeasonEntry) -> list[str]:
    """What was fitted, is out of date, and is quick enough to refit unasked."""
    quick = [name for name in latest_fits(db, entry.id) if not get_step(name).slow]
    return missing_steps(db, entry, quick)


def missing_steps(db: Database, entry: SeasonEntry, names: Iterable[str]) -> list[str]:
    """Those of `names` that are not fitted, or are out of date."""
    settings = settings_of(entry)
    fits = latest_fits(db, entry.id)
    return [name for name in dict.fromkeys(names) if not is_current(db, entry, fits.get(name), settings)]
