"""A step is one thing that is fitted and stored under a name: a metric, or an analysis."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd
from sqlite_utils import Database

from hockeytui import plugins
from models.metrics import Run, get_metric, metric_names
from models.on_ice import Lineups
from models.season import Season
from models.settings import Settings
from store.catalogue import SeasonEntry
from store.fits import Fit, list_fits

# What a leaderboard needs comes first, so that it can be browsed while the rest is fitted.
DEFAULT_STEPS = ("irl-dk", "ratings", "xg", "si", "policies")
_ANALYSES = "hockeytui.analyses"


@dataclass(frozen=True)
class Context:
    db: Database
    entry: SeasonEntry
    season: Season
    lineups: Lineups
    settings: Settings
    run: Run


@dataclass
class Result:
    frames: dict[str, pd.DataFrame]  # stored without their index
    summary: dict[str, Any] = field(default_factory=dict)  # stored as JSON


@dataclass(frozen=True)
class Step:
    """`run` raises ModelError where the games cannot support it; the other steps then go on."""

    label: str
    run: Callable[[Context], Result]
    uses: tuple[str, ...] = ()  # the fields of Settings that change its result
    inputs: Callable[[Database, SeasonEntry], dict[str, Any]] = lambda *_: {}  # whatever else makes it stale
    slow: bool = False  # never refitted unasked
    version: int = 1  # raise it with every change to the result, and stored fits go stale


def step_names() -> list[str]:
    return metric_names() + plugins.names_in(_ANALYSES)


def get_step(name: str) -> Step:
    if name in plugins.names_in(_ANALYSES):
        return plugins.load(_ANALYSES, name).STEP
    metric = get_metric(name)

    def run(context: Context) -> Result:
        from hockeytui.engine.metric_result import metric_result

        return metric_result(context, metric.fit(context.season, context.settings, context.run))

    return Step(metric.label, run, metric.uses, slow=metric.slow, version=metric.version)


def latest_fits(db: Database, season_id: int) -> dict[str, Fit]:
    known = step_names()
    return {fit.name: fit for fit in reversed(list_fits(db, season_id)) if fit.name in known}


def settings_of(entry: SeasonEntry, changes: Mapping[str, Any] | None = None) -> Settings:
    return Settings().updated({**entry.settings, **(changes or {})})


def signature(db: Database, entry: SeasonEntry, name: str, settings: Settings) -> dict[str, Any]:
    """Everything but the season's games that a step's result depends on."""
    step = get_step(name)
    return {setting: getattr(settings, setting) for setting in step.uses} | step.inputs(db, entry)


def is_current(db: Database, entry: SeasonEntry, fit: Fit | None, settings: Settings) -> bool:
    if fit is None or fit.revision != entry.revision or fit.version != get_step(fit.name).version:
        return False
    return fit.settings == signature(db, entry, fit.name, settings)


def stale_steps(db: Database, entry: SeasonEntry, changes: Mapping[str, Any] | None = None) -> list[str]:
    """What was fitted, is out of date, and is quick enough to refit unasked."""
    quick = [name for name in latest_fits(db, entry.id) if not get_step(name).slow]
    return missing_steps(db, entry, quick, changes)


def missing_steps(
    db: Database, entry: SeasonEntry, names: Iterable[str], changes: Mapping[str, Any] | None = None
) -> list[str]:
    """Those of `names` that are not fitted, or are out of date."""
    settings, fits = settings_of(entry, changes), latest_fits(db, entry.id)
    return [name for name in dict.fromkeys(names) if not is_current(db, entry, fits.get(name), settings)]
