"""Fits a season's steps in order, publishing each as it finishes."""

import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

import scipy.linalg  # noqa: F401  # loaded now, so that the limit on threads reaches its BLAS too
from sqlite_utils import Database
from threadpoolctl import threadpool_limits

from hockeytui.core.errors import QueryError
from hockeytui.core.freshness import get_step, is_current, latest_fits, seasons_read, settings_of, signature
from hockeytui.core.step import Context, Step
from models.errors import ModelError
from models.metrics import Run
from models.season import Season
from models.season.on_ice import OnIce
from store.db.catalogue import SeasonEntry, list_seasons
from store.db.fits import Fit, load_fit_frame, load_snapshot, save_fit
from store.db.season_frames import Frames, load_season_frames, with_people


@dataclass
class FitOutcome:
    fitted: list[str] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)  # step -> why these games cannot support it


class _Games(NamedTuple):
    revision: str  # later than the catalogue's, if another program has added games meanwhile
    snapshot: Frames
    on_ice: OnIce


def fit_season(
    db: Database,
    season_id: int,
    names: Iterable[str],
    changes: Mapping[str, Any] | None = None,
    progress: Callable[[str, int, int], None] = lambda *_: None,
    objective: Callable[[float], None] = lambda _: None,
    published: Callable[[str], None] = lambda _: None,
    force: bool = False,
) -> FitOutcome:
    """Fit those of `names` that are missing or stale, under the season's settings with `changes`."""
    entry = next((entry for entry in list_seasons(db) if entry.id == season_id), None)
    if entry is None or not entry.games_with_plays:
        raise QueryError("That season has no games with plays. Import some first.")
    settings = settings_of(entry, changes)
    steps = list(dict.fromkeys(names))
    outcome = FitOutcome()
    games: _Games | None = None
    for done, name in enumerate(steps):
        step = get_step(name)
        previous = None if force else latest_fits(db, season_id).get(name)
        if is_current(db, entry, previous, settings):
            continue
        if games is None:
            progress(f"Loading {entry.key}", done, len(steps))
            games = _load(db, entry)
            entry = replace(entry, revision=games.revision)
        progress(f"Fitting {step.label} for {entry.key}", done, len(steps))
        depends_on = signature(db, entry, name, settings)
        run = Run(progress, objective)
        if previous and _same_method(step, previous, depends_on):
            run = replace(run, previous=partial(load_fit_frame, db, previous.id))
        others = seasons_read(db, entry, step, settings)
        started = time.perf_counter()
        try:
            # These matrices are too small to gain from threads, which would also compete with the app.
            with threadpool_limits(1, "blas"):
                result = step.run(
                    Context(db, entry, others, games.on_ice.season, games.on_ice, settings, run)
                )
        except ModelError as error:
            outcome.failed[name] = str(error)
            continue
        seconds = time.perf_counter() - started
        fit = Fit(entry.id, name, entry.revision, depends_on, result.summary, seconds, step.version)
        save_fit(db, fit, result.frames, games.snapshot, asdict(settings))
        outcome.fitted.append(name)
        published(name)
    return outcome


def _same_method(step: Step, previous: Fit, settings: Mapping[str, Any]) -> bool:
    """Only then may a fit start from where the last one ended."""
    same_settings = all(previous.settings.get(name) == settings[name] for name in step.uses)
    return same_settings and previous.version == step.version


def _load(db: Database, entry: SeasonEntry) -> _Games:
    revision = entry.revision
    frames = load_snapshot(db, entry.id, revision)
    if not frames:
        revision, frames = load_season_frames(db, entry.id)
    return _Games(revision, frames, OnIce(Season(**with_people(db, entry.key.league, frames))))
