"""How a season is loaded for fitting and a step is run, whether or not the fit is then stored."""

import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database
from threadpoolctl import threadpool_limits

from hockeytui.core.freshness import get_step, seasons_read, signature
from hockeytui.core.games import Games
from hockeytui.core.step import Context
from models.errors import ModelError
from models.metrics import Run
from models.season import Season
from models.season.on_ice import OnIce
from models.settings import Settings
from store.db.as_of import seasons_as_of
from store.db.catalogue import SeasonEntry
from store.db.connection import open_database
from store.db.fits import Fit, load_fit_frame, load_snapshot
from store.db.season_frames import Frames, load_season_frames, with_people


def one_blas_thread() -> threadpool_limits:
    """A fit's matrices are too small to gain from BLAS's threads, which would also compete with the app."""
    import scipy.linalg  # noqa: F401  # its BLAS is SciPy's own, which the limit reaches only once loaded

    return threadpool_limits(1, "blas")


class Loaded(NamedTuple):
    revision: str  # later than the catalogue's, if another program has added games meanwhile
    snapshot: Frames
    games: Games


class Fitted(NamedTuple):
    fit: Fit
    frames: Frames


def load_games(db: Database, entry: SeasonEntry) -> Loaded:
    revision = entry.revision
    frames = load_snapshot(db, entry.id, revision)
    if not frames:
        revision, frames = load_season_frames(db, entry.id, until=entry.as_of)
    return Loaded(revision, frames, Games(OnIce(Season(**with_people(db, entry.key.league, frames)))))


def run_step(
    path: Path,
    entry: SeasonEntry,
    games: Games,
    settings: Settings,
    name: str,
    run: Run,
    previous: Fit | None = None,
) -> Fitted | ModelError:
    """Any thread may call it. The error says why these games cannot support the step."""
    step = get_step(name)
    with open_database(path) as db:
        depends_on = signature(db, entry, name, settings)
        # Only a fit that differs in nothing but the season's own games may be built on.
        if previous and previous.settings == depends_on and previous.version == step.version:
            run = replace(run, previous=partial(load_fit_frame, db, previous.id))
        others = seasons_read(db, entry, step, settings)
        if entry.as_of and "pool" in step.uses:  # only then may they include later seasons
            others = seasons_as_of(db, others, entry.as_of)
        started = time.perf_counter()
        try:
            result = step.run(Context(db, entry, others, games, settings, run))
        except ModelError as error:
            return error
    seconds = time.perf_counter() - started
    fit = Fit(entry.id, name, entry.revision, depends_on, result.summary, seconds, step.version)
    return Fitted(fit, result.frames)
