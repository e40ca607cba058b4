"""A database as the queries see it: its seasons, their fits, and caches of what was loaded."""

import threading
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import NamedTuple, TypeVar

import pandas as pd
from sqlite_utils import Database

from hockeytui.core.caching import ResultCache
from hockeytui.core.errors import NotFitted, QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.freshness import is_current, latest_fits, settings_of
from hockeytui.core.games import Games
from hockeytui.core.season_ahead import season_ahead
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import chosen_seasons, matching_seasons
from hockeytui.core.unstored_fits import UnstoredFits
from models.season import Season
from models.season.on_ice import OnIce
from models.settings import Settings, describe_settings
from store.db.as_of import seasons_as_of
from store.db.catalogue import SeasonEntry, database_stamp, list_seasons, list_teams
from store.db.connection import open_database, reading
from store.db.dressed import ListedPlayer, list_dressed
from store.db.fits import Fit, load_fit_frame, load_snapshot
from store.db.season_frames import with_people

T = TypeVar("T")


class StoredFit(NamedTuple):
    fit: Fit
    current: bool


class Library:
    """Safe to share between threads: each has its own connection."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # Few enough that memory does not grow with the number of seasons.
        self._games = ResultCache(2)
        self._views = ResultCache(2)
        self._unstored = ResultCache(2)
        self._frames = ResultCache(32)
        self._results = ResultCache(12)
        self._catalogue = ResultCache(64)
        self._lock = threading.RLock()
        self._this_thread = threading.local()  # its open transaction, if any
        self._trial: Mapping[str, str] = {}
        self._looks_ahead = False

    def trying(self, settings: Mapping[str, str]) -> "Library":
        """The same library, whose chosen seasons have these settings in place of their own."""
        other = copy(self)
        other._trial = settings
        return other

    def looking_ahead(self, does: bool = True) -> "Library":
        """The same library, in which filters choose one regular season, which need only have a schedule."""
        other = copy(self)
        other._looks_ahead = does
        return other

    @contextmanager
    def open(self) -> Iterator[Database]:
        if db := getattr(self._this_thread, "db", None):
            yield db
        else:
            with open_database(self.path) as db:
                yield db

    @contextmanager
    def transaction(self) -> Iterator[Database]:
        """Within it, this thread's queries share a connection, and agree whatever others write meanwhile."""
        if db := getattr(self._this_thread, "db", None):
            yield db
            return
        with open_database(self.path) as db, reading(db):
            self._this_thread.stamp = database_stamp(db)
            self._this_thread.db = db
            try:
                yield db
            finally:
                self._this_thread.db = None

    def _about_the_catalogue(self, key: Hashable, compute: Callable[[Database], T]) -> T:
        with self.transaction() as db, self._lock:
            return self._catalogue.get_or_compute((self.stamp(), key), lambda: compute(db))

    def seasons(self) -> list[SeasonEntry]:
        return self._about_the_catalogue("seasons", list_seasons)

    def entries(self, filters: Filters, with_plays: bool = True) -> list[SeasonEntry]:
        """The chosen seasons of one league, oldest first. By default the NHL's latest."""
        if self._looks_ahead:
            filters = replace(filters, playoffs=False)
            key = "ahead", filters.league, filters.season, filters.as_of
            ahead = self._about_the_catalogue(key, lambda db: season_ahead(db, self.seasons(), filters))
            return [ahead] if ahead else chosen_seasons(self._seasons_begun(filters), filters, True)[-1:]
        entries = chosen_seasons(self._seasons_begun(filters), filters, with_plays)
        if filters.opponent and filters.opponent.lower() not in map(str.lower, self.teams(entries)):
            teams = ", ".join(self.teams(entries))
            raise QueryError(f"There is no opponent {filters.opponent!r}. Choose from {teams}.")
        return entries

    def _seasons_begun(self, filters: Filters) -> list[SeasonEntry]:
        day = filters.as_of
        seasons = [self._on_trial(entry) for entry in self.seasons()] if self._trial else self.seasons()
        if day is None:
            return seasons
        chosen_seasons(seasons, filters, with_plays=False)  # names any other fault first
        key = "as of", day, *self._trial.items()
        begun = self._about_the_catalogue(key, lambda db: seasons_as_of(db, seasons, day))
        if not matching_seasons(begun, filters):
            raise QueryError(f"No game of {filters.season or 'any season'} is dated {day} or earlier.")
        return begun

    def _on_trial(self, entry: SeasonEntry) -> SeasonEntry:
        wanted = settings_of(entry, self._trial)
        return entry if wanted == settings_of(entry) else replace(entry, settings=asdict(wanted), trial=True)

    def unstored(self, entry: SeasonEntry) -> UnstoredFits:
        """The games and the fits of an entry that `is_hypothetical`."""
        with self._lock:
            key = self._unstored_key(entry)
            return self._unstored.get_or_compute(key, lambda: UnstoredFits(self.path, entry, self.frame))

    def _unstored_key(self, entry: SeasonEntry) -> Hashable:
        """Any season's games may bear on the fits, and so may birth dates. A trial shares stored fits."""
        games = tuple((other.revision, other.people) for other in self.seasons())
        return entry.id, entry.as_of, settings_of(entry), games if entry.as_of else self.stamp()

    def dressed(self, entry: SeasonEntry) -> list[ListedPlayer]:
        key = "dressed", entry.id, entry.as_of
        return self._about_the_catalogue(key, lambda db: list_dressed(db, entry.id, entry.as_of))

    def teams(self, entries: list[SeasonEntry]) -> list[str]:
        ids = tuple(entry.id for entry in entries)
        return self._about_the_catalogue(("teams", ids), lambda db: list_teams(db, ids))

    def fits(self, entry: SeasonEntry) -> dict[str, StoredFit]:
        """Each step's latest fit, and whether it is current."""
        if entry.is_hypothetical:
            past = self._unstored.get(self._unstored_key(entry))
            return {name: StoredFit(fit, True) for name, fit in past.fits.copy().items()} if past else {}

        def load(db: Database) -> dict[str, StoredFit]:
            settings = settings_of(entry)
            fits = latest_fits(db, entry.id)
            return {name: StoredFit(fit, is_current(db, entry, fit, settings)) for name, fit in fits.items()}

        return self._about_the_catalogue(repr(entry), load)

    def caveats(self, entries: list[SeasonEntry], model: str) -> list[str]:
        """What a model's fits ask their reader to know."""
        fits = [self.fits(entry)[model].fit for entry in entries if model in self.fits(entry)]
        caveats = sorted({fit.summary["caveat"] for fit in fits if "caveat" in fit.summary})
        if ways := _differing_settings(fits):
            caveats.insert(
                0, f"These seasons do not add up, as their settings differ: {' against '.join(ways)}"
            )
        unusual = dict.fromkeys(settings_of(entry).departures() for entry in entries)
        return [*caveats, *(f"Not the default settings: {words}" for words in unusual if words)]

    def frame(self, fit: Fit, name: str) -> pd.DataFrame | None:
        """A stored frame, shared with other callers: do not change it."""

        def load() -> pd.DataFrame | None:
            with self.open() as db:
                return load_fit_frame(db, fit.id, name)

        with self._lock:
            return self._frames.get_or_compute((fit.id, name), load)

    def stored(self, entry: SeasonEntry, step: str, name: str) -> pd.DataFrame | None:
        """A frame of a step's latest fit."""
        if entry.is_hypothetical:
            with self._lock:
                return self.unstored(entry).fitted_frame(step, name)
        latest = self.fits(entry).get(step)
        return self.frame(latest.fit, name) if latest else None

    def view_of(self, entry: SeasonEntry, model: str) -> SeasonView:
        """The model's latest fit, with the games as it saw them, even if it is stale."""
        with self.transaction() as db, self._lock:
            if entry.is_hypothetical:
                return self.unstored(entry).view(model)
            if model not in self.fits(entry):
                raise NotFitted(model, str(entry.key))
            revision = self.fits(entry)[model].fit.revision
            # Results of other games cannot be lined up with these.
            fits = {name: fit for name, (fit, _) in self.fits(entry).items() if fit.revision == revision}

            def load_games() -> Games:
                frames = with_people(db, entry.key.league, load_snapshot(db, entry.id, revision))
                return Games(OnIce(Season(**frames)))

            def build() -> SeasonView:
                games = self._games.get_or_compute((entry.id, revision, entry.people), load_games)
                return SeasonView(entry, model, games, fits, self.frame)

            key = entry.revision, entry.people, model, *(fit.id for fit in fits.values())
            return self._views.get_or_compute(key, build)

    def keep_games(self, entry: SeasonEntry, games: Games) -> None:
        """Those of a fit in this process. Views then load nothing, and reuse what the fit worked out."""
        with self._lock:
            self._games.clear()  # fitting one season after another must not hold two
            self._games[entry.id, entry.revision, entry.people] = games

    def views(self, filters: Filters) -> Iterator[SeasonView]:
        """One for each chosen season, oldest first. Take them one at a time: each holds a season's plays."""
        return (self.view_of(entry, filters.model) for entry in self.entries(filters))

    def players(self, filters: Filters) -> pd.DataFrame:
        """Everyone of the chosen seasons, each by his latest row of `view.players`."""
        everyone = pd.concat([view.players for view in self.views(filters)], ignore_index=True)
        return everyone.drop_duplicates("player_id", keep="last")

    def view(self, filters: Filters) -> SeasonView:
        """The latest of the chosen seasons."""
        return self.view_of(self.entries(filters)[-1], filters.model)

    def stamp(self) -> Hashable:
        """Changes whenever any program adds a game or a fit, or removes a season."""
        with self.transaction():
            return self._this_thread.stamp

    def cached(
        self, filters: Filters, key: Hashable, compute: Callable[[], T], steps: Collection[str] | None = None
    ) -> T:
        """`compute()` for the filters' seasons and model, remembered until one gets a new game or fit.

        Given `steps`, it depends on no other step's fit.
        """
        with self.transaction(), self._lock:
            state: list[Hashable] = [key, filters.model]
            for entry in self.entries(filters, with_plays=False):
                state.append(repr(replace(entry, settings={})))
                if entry.is_hypothetical:  # its fits may be made only by `compute`
                    state.append(self._unstored_key(entry))
                for name, (fit, _) in self.fits(entry).items():
                    if steps is None or name in steps:
                        state.append(fit.id)
                    elif name == filters.model:
                        state.append(fit.revision)
            return self._results.get_or_compute(tuple(state), compute)


def _differing_settings(fits: list[Fit]) -> list[str]:
    """Each way in which these fits were set, in words; empty if they agree."""
    names = [setting.name for setting in fields(Settings)]
    differing = [name for name in names if len({fit.settings.get(name) for fit in fits}) > 1]
    ways = [describe_settings({name: fit.settings.get(name) for name in differing}) for fit in fits]
    return list(dict.fromkeys(ways)) if differing else []
