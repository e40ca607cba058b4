"""A database as the queries see it: its seasons, their fits, and caches of what was loaded."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd
from sqlite_utils import Database

from hockeytui.engine.steps import is_current, latest_fits, settings_of
from hockeytui.errors import NotFitted, QueryError
from hockeytui.filters import Filters
from hockeytui.queries.view import Recent, SeasonView
from models.metrics import get_metric, metric_names
from models.on_ice import Lineups
from models.season import Season
from store.catalogue import SeasonEntry, database_stamp, list_seasons
from store.database import open_database, reading
from store.fits import Fit, load_fit_frame, load_snapshot
from store.labels import NHL, normalise_season

T = TypeVar("T")


def matching_seasons(entries: list[SeasonEntry], filters: Filters) -> list[SeasonEntry]:
    """The seasons, of any league unless one is named, that the filters admit."""
    first, pooled, last = (normalise_season(part) for part in (filters.season or "").partition(".."))
    return [
        entry
        for entry in entries
        if entry.key.playoffs == filters.playoffs
        and (filters.league or entry.key.league).casefold() == entry.key.league.casefold()
        and (not first or first <= entry.key.season <= (last if pooled else first))
    ]


class Library:
    """Safe to share between threads: each has its own connection."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # Few enough that memory does not grow with the number of seasons.
        self._lineups, self._views, self._frames, self._results = Recent(2), Recent(2), Recent(32), Recent(12)
        self._catalogue = Recent(64)
        self._lock, self._moment = threading.RLock(), threading.local()

    @contextmanager
    def open(self) -> Iterator[Database]:
        if db := getattr(self._moment, "db", None):
            yield db
        else:
            with open_database(self.path) as db:
                yield db

    @contextmanager
    def moment(self) -> Iterator[Database]:
        """Within it, this thread's queries share a connection, and agree whatever others write meanwhile."""
        if db := getattr(self._moment, "db", None):
            yield db
            return
        with open_database(self.path) as db, reading(db):
            self._moment.stamp, self._moment.db = database_stamp(db), db
            try:
                yield db
            finally:
                self._moment.db = None

    def _about_the_catalogue(self, key: Hashable, compute: Callable[[Database], T]) -> T:
        with self.moment() as db, self._lock:
            return self._catalogue.get((self.stamp(), key), lambda: compute(db))

    def seasons(self) -> list[SeasonEntry]:
        return self._about_the_catalogue("seasons", list_seasons)

    def entries(self, filters: Filters, with_plays: bool = True) -> list[SeasonEntry]:
        """The chosen seasons of one league, oldest first. By default the NHL's latest."""
        known = self.seasons()
        if not known:
            raise QueryError(
                "The database has no games. Try `hockeytui fetch 2025-26`, `hockeytui import PATH` or --demo."
            )
        found = matching_seasons(known, filters)
        if not found and not filters.playoffs and all(entry.key.playoffs for entry in known):
            raise QueryError("The database has only playoff games. Add --playoffs.")
        if not found:
            wanted = " ".join(filter(None, [filters.league, filters.season, filters.playoffs and "playoffs"]))  # type: ignore[list-item]
            raise QueryError(
                f"The database has no {wanted}. It has {', '.join(str(one.key) for one in known)}."
            )
        playable = [entry for entry in found if entry.games_with_plays]
        if with_plays and not playable:
            raise QueryError(f"No game of {found[-1].key} has plays. `hockeytui coverage` says why.")
        found = playable if with_plays or (playable and not filters.season) else found
        league = NHL if any(entry.key.league == NHL for entry in found) else found[-1].key.league
        found = [entry for entry in found if entry.key.league == league]
        return found if filters.season else found[-1:]

    def fits(self, entry: SeasonEntry) -> dict[str, tuple[Fit, bool]]:
        """Each step's latest fit, and whether it is current."""

        def load(db: Database) -> dict[str, tuple[Fit, bool]]:
            settings, fits = settings_of(entry), latest_fits(db, entry.id)
            return {name: (fit, is_current(db, entry, fit, settings)) for name, fit in fits.items()}

        return self._about_the_catalogue(repr(entry), load)

    def caveats(self, entries: list[SeasonEntry], model: str) -> list[str]:
        """What a model's fits ask their reader to know."""
        fits = (self.fits(entry).get(model) for entry in entries)
        return sorted(
            {found[0].summary["caveat"] for found in fits if found and "caveat" in found[0].summary}
        )

    def frame(self, fit: Fit, name: str) -> pd.DataFrame | None:
        """A stored frame, shared with other callers: do not change it."""

        def load() -> pd.DataFrame | None:
            with self.open() as db:
                return load_fit_frame(db, fit.id, name)

        with self._lock:
            return self._frames.get((fit.id, name), load)

    def view_of(self, entry: SeasonEntry, model: str) -> SeasonView:
        """The model's latest fit, with the games as it saw them, even if it is stale."""
        with self.moment() as db, self._lock:
            fits = self.fits(entry)
            if model not in fits:
                raise NotFitted(model, str(entry.key))
            revision = fits[model][0].revision
            # Results of other games cannot be lined up with these.
            fits = {name: pair for name, pair in fits.items() if pair[0].revision == revision}
            key = entry.id, entry.revision, model, tuple((fit.id, current) for fit, current in fits.values())

            def load_games() -> Lineups:
                return Lineups(Season(**load_snapshot(db, entry.id, revision)))

            def build() -> SeasonView:
                return SeasonView(
                    key, entry, model, self._lineups.get((entry.id, revision), load_games), fits, self.frame
                )

            return self._views.get(key, build)

    def views(self, filters: Filters) -> Iterator[SeasonView]:
        """One for each chosen season, oldest first. Take them one at a time: each holds a season's plays."""
        return (self.view_of(entry, filters.model) for entry in self.entries(filters))

    def view(self, filters: Filters) -> SeasonView:
        """The latest of the chosen seasons."""
        return self.view_of(self.entries(filters)[-1], filters.model)

    def stamp(self) -> Hashable:
        """Changes whenever any program adds a game or a fit, or removes a season."""
        with self.moment():
            return self._moment.stamp

    def cached(
        self, filters: Filters, key: Hashable, compute: Callable[[], T], games_only: bool = False
    ) -> T:
        """`compute()`, remembered until a chosen season gets a new fit or game.

        With `games_only` it depends on no fitted value, and is kept while the model's games are the same.
        """
        with self.moment(), self._lock:
            state: list[Hashable] = []
            for entry in self.entries(filters, with_plays=False):
                fits = {name: fit for name, (fit, _) in self.fits(entry).items()}
                if games_only and filters.model in fits:
                    state.append((entry.id, fits[filters.model].revision))
                else:
                    state.append((repr(entry), *(fit.id for fit in fits.values())))
            return self._results.get((tuple(state), key), compute)


def model_labels() -> dict[str, str]:
    return {name: get_metric(name).label for name in metric_names()}


def season_label(entries: list[SeasonEntry]) -> str:
    first, last = entries[0].key.season, entries[-1].key.season
    return first if first == last else f"{first}..{last}"


def describe_seasons(entries: list[SeasonEntry]) -> str:
    """With the league, unless it is the NHL, and whether they are playoffs."""
    return str(entries[-1].key._replace(season=season_label(entries))) if entries else ""


def labelled(frame: pd.DataFrame, entries: list[SeasonEntry], **labels: Any) -> pd.DataFrame:
    """The frame, led by columns that say whose figures these are."""
    key = entries[-1].key
    leading = {"season": season_label(entries), **labels}
    rest = frame.drop(columns=[*leading, "league", "playoffs"], errors="ignore").reset_index(drop=True)
    table = pd.concat([pd.DataFrame(leading, index=rest.index), rest], axis=1)
    # The copy gathers the columns into a few blocks, from which rows are picked faster.
    return table.assign(league=key.league, playoffs=key.playoffs).copy()
