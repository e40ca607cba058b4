"""A season as of a past date, or under other settings. Its fits are made in memory, and nothing is stored."""

import itertools
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pandas as pd

from hockeytui.core.errors import QueryError
from hockeytui.core.freshness import is_current, latest_fits, settings_of
from hockeytui.core.running import load_games, one_blas_thread, run_step
from hockeytui.core.season_view import SeasonView
from models.errors import ModelError
from models.metrics import Run
from store.db.catalogue import SeasonEntry
from store.db.connection import open_database
from store.db.fits import Fit
from store.progress import Progress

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
            self._games = load_games(db, entry).games

    def fit(self, names: Iterable[str], progress: Progress | None = None) -> list[str]:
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
        fitted = run_step(self._path, self._entry, self._games, self._settings, name, Run())
        if isinstance(fitted, ModelError):
            self.failed[name] = str(fitted)
            return
        fit = replace(fitted.fit, id=next(_fit_ids))
        self._frames[fit.id] = {key: frame.reset_index(drop=True) for key, frame in fitted.frames.items()}
        self.fits[name] = fit
