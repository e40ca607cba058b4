"""A database made ready for a request: upgraded, fitted, and held still while it is read."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import sqlite_utils

from hockeytui.api.options import Options
from hockeytui.api.reporter import Reporter
from hockeytui.core.errors import HOW_TO_GET_GAMES, QueryError
from hockeytui.core.freshness import settings_of, stale_steps
from hockeytui.core.library import Library
from hockeytui.demo import NOTICE
from hockeytui.engine.fitting import FitOutcome, fit_season
from hockeytui.engine.upgrade import copy_if_it_cannot_be_upgraded, needs_upgrade, upgrade
from models.settings import Settings
from store.db.catalogue import SeasonEntry
from store.db.connection import open_database
from store.progress import Progress

_ATTEMPTS = 3


class Workspace:
    def __init__(self, path: Path, demo: bool, reporter: Reporter) -> None:
        self.path = path
        self.demo = demo
        self.reporter = reporter
        self._library: Library | None = None

    @contextmanager
    def for_writing(self) -> Iterator[sqlite_utils.Database]:
        """Creates the file if there is none."""
        with open_database(self.path) as db:
            self._upgrade(db, self.path)
            yield db

    @property
    def library(self) -> Library:
        """For reading, and for storing the fits that the reading needs."""
        if self._library is None:
            self.require_games()
            path = copy_if_it_cannot_be_upgraded(self.path)
            if path != self.path:
                cause = f"{self.path} is from an earlier hockeytui and is read-only"
                self.reporter.warn([f"{cause}, so a temporary copy is used."])
            with open_database(path) as db:
                self._upgrade(db, path)
            self._library = Library(path)
        return self._library

    def require_games(self) -> None:
        if self.demo:
            from hockeytui.demo.install import install_demo  # it loads every reader

            with self.for_writing() as db, self.reporter.progress() as progress:
                install_demo(db, progress)
            self.reporter.say(NOTICE)
        if not self.path.exists():
            raise QueryError(f"{self.path} does not exist, so it has no games. {HOW_TO_GET_GAMES}")

    def _upgrade(self, db: sqlite_utils.Database, path: Path) -> None:
        if needs_upgrade(db):
            with self.reporter.progress() as progress:
                messages = upgrade(db, path, progress)
            self.reporter.say(*messages[:1])
            self.reporter.warn(messages[1:])

    def fit(
        self,
        entry: SeasonEntry,
        steps: Iterable[str],
        required: Iterable[str] = (),
        settings: Mapping[str, str] | None = None,
        force: bool = False,
    ) -> FitOutcome:
        """What is missing or stale. A step that these games cannot support is an error only if `required`.

        The season keeps any `settings`.
        """
        with self.library.open() as db, self.reporter.progress() as progress:
            if entry.is_hypothetical:
                outcome = self._fit_in_memory(entry, list(steps), progress)
            else:
                outcome = fit_season(
                    db, entry.id, steps, settings, progress, force=force, share=self.library.keep_games
                )
        for name in required:
            if name in outcome.failed:
                raise QueryError(f"{name} cannot be fitted for {entry.key}: {outcome.failed[name]}")
        self.reporter.warn(
            f"{name} was not fitted for {entry.key}: {cause}" for name, cause in outcome.failed.items()
        )
        return outcome

    def _fit_in_memory(self, entry: SeasonEntry, steps: list[str], progress: Progress) -> FitOutcome:
        unstored = self.library.unstored(entry)
        fitted = unstored.fit(steps, progress)
        failed = {name: cause for name, cause in unstored.failed.items() if name in steps}
        return FitOutcome([name for name in fitted if name not in failed], failed)

    @contextmanager
    def fitted(
        self, options: Options, steps: list[str], refresh_all: bool = False, looks_ahead: bool = False
    ) -> Iterator[Library]:
        """Fit `steps`, and with `refresh_all` whatever else is stale. Then hold the database still.

        Fits again if another program changed the games or the settings meanwhile.
        """
        library = self.library.trying(options.settings).looking_ahead(looks_ahead)

        def state() -> list[tuple[str, Settings]]:
            entries = library.entries(options.filters, with_plays=False)
            return [(entry.revision, settings_of(entry)) for entry in entries]

        for attempts_left in reversed(range(_ATTEMPTS)):
            before = state()
            required = {options.filters.model} & set(steps)
            for entry in library.entries(options.filters) if steps else []:
                if not entry.games:
                    continue
                with library.open() as db:
                    stale = stale_steps(db, entry) if refresh_all else []
                self.fit(entry, steps + stale, required)
            with library.transaction():
                # A download in progress changes the games every time. The result then says that it is stale.
                if state() == before or not attempts_left:
                    yield library
                    return
