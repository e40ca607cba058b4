"""A season as it stood on a past date. Its fits are made in memory, and the database is left as it is."""

import itertools
import time
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pandas as pd

from hockeytui.core.errors import QueryError
from hockeytui.core.freshness import get_step, seasons_read, settings_of, signature
from hockeytui.core.games import Games
from hockeytui.core.season_view import SeasonView
from hockeytui.core.step import Context
from hockeytui.core.threads import one_blas_thread
from models.errors import ModelError
from models.metrics import Run
from models.season import Season
from models.season.on_ice import OnIce
from models.settings import Settings
from store.db.as_of import seasons_as_of
from store.db.catalogue import SeasonEntry
from store.db.connection import open_database
from store.db.fits import Fit
from store.db.season_frames import load_season_frames, with_people

_THREADS = 2  # the steps are independent, and most of their work releases the interpreter
_fit_ids = itertools.count(-1, -1)  # no stored fit's id is negative


class SeasonAsOf:
    def __init__(self, path: Path, entry: SeasonEntry) -> None:
        self._path = path
        self._entry = entry
        self._settings = settings_of(entry)
        self.fits: dict[str, Fit] = {}
        self.failed: dict[str, str] = {}  # step -> why these games cannot support it
        self._frames: dict[str, dict[str, pd.DataFrame]] = {}
        self._views: dict[str, SeasonView] = {}
        self._asked = False  # whether a caller has said which steps it needs
        with open_database(path) as db:
            _, frames = load_season_frames(db, entry.id, until=entry.as_of)
            self._games = Games(OnIce(Season(**with_people(db, entry.key.league, frames))))

    def fit(
        self,
        names: Iterable[str],
        changes: Mapping[str, Any] | None = None,
        progress: Callable[[str, int, int], None] = lambda *_: None,
    ) -> list[str]:
        """Fit those of `names` that are missing, and return them. `changes` of None keeps the last ones."""
        if changes is not None:
            self._asked = True
            self._use(settings_of(self._entry, changes))
        missing = [name for name in dict.fromkeys(names) if name not in self.fits and name not in self.failed]
        missing.sort(key=lambda name: name != "ratings")  # the longest first
        if missing:
            self._views = {}
            progress(f"Fitting {self._entry.key} as of {self._entry.as_of}", 0, 0)
            with one_blas_thread(), ThreadPoolExecutor(_THREADS) as pool:
                list(pool.map(self._fit, missing))
        return missing

    def fitted_frame(self, step: str, name: str) -> pd.DataFrame | None:
        self.fit([step])
        return self._frames[step].get(name) if step in self.fits else None

    def view(self, model: str) -> SeasonView:
        """The app names no steps beforehand, so it gets those that its screens show."""
        self.fit([model] if self._asked else ["ratings", model, "xg"])
        if model in self.failed:
            raise QueryError(f"{model} cannot be fitted as of {self._entry.as_of}: {self.failed[model]}")
        if model not in self._views:
            frames = self._frames.copy()
            self._views[model] = SeasonView(
                self._entry,
                model,
                self._games,
                self.fits.copy(),
                lambda fit, name: frames[fit.name].get(name),
            )
        return self._views[model]

    def _use(self, settings: Settings) -> None:
        if settings != self._settings:
            self._settings = settings
            self.fits = {}
            self.failed = {}

    def _fit(self, name: str) -> None:
        entry = self._entry
        step = get_step(name)
        started = time.perf_counter()
        with open_database(self._path) as db:
            others = seasons_read(db, entry, step, self._settings)
            if "pool" in step.uses:  # only then may they include later seasons
                others = seasons_as_of(db, others, str(entry.as_of))
            depends_on = signature(db, entry, name, self._settings)
            try:
                result = step.run(Context(db, entry, others, self._games, self._settings, Run()))
            except ModelError as error:
                self.failed[name] = str(error)
                return
        seconds = time.perf_counter() - started
        fit = Fit(
            entry.id, name, entry.revision, depends_on, result.summary, seconds, step.version, next(_fit_ids)
        )
        self._frames[name] = {key: frame.reset_index(drop=True) for key, frame in result.frames.items()}
        self.fits[name] = fit
