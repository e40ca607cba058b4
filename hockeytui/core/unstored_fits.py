"""A season as of a past date, or under other settings. Its fits are made in memory, and nothing is stored."""

import itertools
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd

from hockeytui.core.errors import QueryError
from hockeytui.core.freshness import get_step, is_current, latest_fits, seasons_read, settings_of, signature
from hockeytui.core.games import Games
from hockeytui.core.season_view import SeasonView
from hockeytui.core.step import Context
from hockeytui.core.threads import one_blas_thread
from models.errors import ModelError
from models.metrics import Run
from models.season import Season
from models.season.on_ice import OnIce
from store.db.as_of import seasons_as_of
from store.db.catalogue import SeasonEntry
from store.db.connection import open_database
from store.db.fits import Fit, load_snapshot
from store.db.season_frames import load_season_frames, with_people

_THREADS = 2  # the steps are independent, and most of their work releases the interpreter
_fit_ids = itertools.count(-1, -1)  # no stored fit's id is negative


class UnstoredFits:
    """It starts with the stored fits that the date and the settings leave as they are."""

    def __init__(
        self, path: Path, entry: SeasonEntry, stored_frame: Callable[[Fit, str], pd.DataFrame | None]
    ) -> None:
        self._path = path
        self._entry = entry
        self._settings = settings_of(entry)
        self._stored_frame = stored_frame
        self._when = f"as of {entry.as_of}" if entry.as_of else "with these settings"
        self.failed: dict[str, str] = {}  # step -> why these games cannot support it
        self._frames: dict[int, dict[str, pd.DataFrame]] = {}  # by the fit's id
        self._views: dict[str, SeasonView] = {}
        self._asked = False  # whether a caller has said which steps it needs
        with open_database(path) as db:
            stored = latest_fits(db, entry.id).items()
            self.fits = {name: fit for name, fit in stored if is_current(db, entry, fit, self._settings)}
            frames = load_snapshot(db, entry.id, entry.revision)
            frames = frames or load_season_frames(db, entry.id, until=entry.as_of)[1]
            self._games = Games(OnIce(Season(**with_people(db, entry.key.league, frames))))

    def fit(self, names: Iterable[str], progress: Callable[[str, int, int], None] | None = None) -> list[str]:
        """Fit those of `names` that are missing, and return them. With `progress`, they are all it needs."""
        self._asked |= progress is not None
        missing = [name for name in dict.fromkeys(names) if name not in self.fits and name not in self.failed]
        missing.sort(key=lambda name: name != "ratings")  # the longest first
        if missing:
            self._views = {}
            if progress:
                progress(f"Fitting {self._entry.key} {self._when}", 0, 0)
            with one_blas_thread(), ThreadPoolExecutor(_THREADS) as pool:
                list(pool.map(self._fit, missing))
        return missing

    def frame(self, fit: Fit, name: str) -> pd.DataFrame | None:
        return self._frames[fit.id].get(name) if fit.id in self._frames else self._stored_frame(fit, name)

    def fitted_frame(self, step: str, name: str) -> pd.DataFrame | None:
        self.fit([step])
        return self.frame(self.fits[step], name) if step in self.fits else None

    def view(self, model: str) -> SeasonView:
        """The app names no steps beforehand, so it gets those that its screens show."""
        self.fit([model] if self._asked else ["ratings", model, "xg"])
        if model in self.failed:
            raise QueryError(f"{model} cannot be fitted {self._when}: {self.failed[model]}")
        if model not in self._views:
            self._views[model] = SeasonView(self._entry, model, self._games, self.fits.copy(), self.frame)
        return self._views[model]

    def _fit(self, name: str) -> None:
        entry = self._entry
        step = get_step(name)
        started = time.perf_counter()
        with open_database(self._path) as db:
            others = seasons_read(db, entry, step, self._settings)
            if entry.as_of and "pool" in step.uses:  # only then may they include later seasons
                others = seasons_as_of(db, others, entry.as_of)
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
        self._frames[fit.id] = {key: frame.reset_index(drop=True) for key, frame in result.frames.items()}
        self.fits[name] = fit
