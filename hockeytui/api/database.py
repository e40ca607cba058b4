"""The `Database` that `hockeytui.open()` returns. Every command has a method here."""

from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from hockeytui.analysis.games.coverage_table import seasons_table
from hockeytui.analysis.research.tuning_table import describe_selection
from hockeytui.api import removal
from hockeytui.api.card import Card, FilePath, answer
from hockeytui.api.options import SETTINGS, one_or_several, path_of, read_options, switch, text, texts
from hockeytui.api.reporter import Reporter
from hockeytui.api.tables import built_tables, callers_copy
from hockeytui.api.workspace import Workspace
from hockeytui.core.errors import UsageError
from hockeytui.core.filters import SEASON_FILTERS, STORED_SEASON_FILTERS
from hockeytui.core.paths import database_path
from hockeytui.core.step import DEFAULT_STEPS
from hockeytui.core.table import DEFAULT_TABLES, get_table
from hockeytui.reports import STANDARD_OUTPUT
from hockeytui.reports.files import make_folder
from hockeytui.reports.write import check_format, print_table, write_report
from models.metrics import get_metric, metric_names
from store.db.connection import open_database
from store.db.integrity import check_every_page, check_pages
from store.importing.outdated import files_to_import_again
from store.labels import stages_to_update
from store.progress import Progress

_REQUIRED_BY_DEFAULT = ("irl-dk", "si")


class Database:
    """Holds no connection between calls, so there is nothing to close.

    A wrong name or value raises ValueError, with the choices.
    """

    def __init__(
        self, path: FilePath | None = None, *, demo: bool = False, progress: bool | Progress = False
    ) -> None:
        chosen = None if path is None else path_of("path", path)
        demo = switch("demo", demo)
        progress = progress if callable(progress) else switch("progress", progress)
        self._workspace = Workspace(database_path(chosen, demo), demo, Reporter(progress))

    def __repr__(self) -> str:
        return f"<hockeytui.Database {self.path}>"

    @property
    def path(self) -> Path:
        return self._workspace.path

    @property
    def warnings(self) -> list[str]:
        """All that the commands would have warned of so far, oldest first."""
        return list(self._workspace.reporter.warnings)

    def import_files(
        self,
        *paths: FilePath | Iterable[FilePath],
        league: str | None = None,
        season: str | None = None,
        replace: bool = False,
    ) -> pd.DataFrame:
        """Read files, folders and archives. Returns a row for each game that they hold."""
        from hockeytui.api import loading  # it loads every reader

        files = [path_of("paths", path) for given in paths for path in one_or_several(given)]
        replace = switch("replace", replace)
        return loading.import_files(self._workspace, files, text(league), text(season), replace)

    def fetch(
        self,
        *seasons: str,
        team: str | None = None,
        playoffs: bool = False,
        rate: float | None = None,
        web_url: str | None = None,
        stats_url: str | None = None,
        reports_url: str | None = None,
    ) -> pd.DataFrame:
        """Download the finished games that the database lacks. Returns a row for each that was looked at."""
        from hockeytui.api import loading

        urls = {"web": text(web_url), "stats": text(stats_url), "reports": text(reports_url)}
        service = loading.service_with(rate, **urls)
        labels = [label for given in seasons for label in texts(given)]
        return loading.fetch(self._workspace, labels, text(team), switch("playoffs", playoffs), service)

    def remove(
        self,
        season: str | None = None,
        *,
        game: str | Iterable[str] | None = None,
        league: str | None = None,
        playoffs: bool = False,
    ) -> list[str]:
        """Delete a season or a closed range, or only the games named. Returns what went, in words."""
        games = None if game is None else texts(game)
        playoffs = switch("playoffs", playoffs)
        self._workspace.require_games()
        with open_database(self.path) as db:
            check_every_page(db)
            removed = removal.remove(db, text(season), games, text(league), playoffs)
        self._workspace.reporter.say(*(f"Removed {one}." for one in removed))
        return removed

    def seasons(self) -> pd.DataFrame:
        """A row for each stored season, with how many of its games have plays and ice time."""
        return callers_copy(seasons_table(self._workspace.library))

    def coverage(self, **filters: Any) -> pd.DataFrame:
        """A row for each game of a season: what it has, and what was repaired or left out."""
        options = read_options(filters, SEASON_FILTERS)
        library = self._workspace.library
        games = get_table("coverage").build(library, options.filters)
        with library.open() as db:
            check_every_page(db)
            to_import = files_to_import_again(db)
        reporter = self._workspace.reporter
        reporter.warn([sentence for sentence in to_import if sentence not in reporter.warnings])
        return callers_copy(games)

    def update(self, season: str | None = None, /, **service: Any) -> pd.DataFrame:
        """Fetch today's NHL season, with its playoffs from April, and refit. Takes a rate and URLs too."""
        keys = stages_to_update(date.today(), text(season))
        games = [self.fetch(key.season, playoffs=key.playoffs, **service) for key in keys]
        for entry in self._workspace.library.seasons():
            if entry.key in keys and entry.games_with_plays:
                self.fit(**entry.key._asdict())
        return pd.concat(games, ignore_index=True)

    def fit(
        self, *, model: str | Iterable[str] | None = None, force: bool = False, **options: Any
    ) -> dict[str, list[str]]:
        """Fit what is missing or stale: the default steps, or the models named, or "all".

        Takes league, season, playoffs and the settings. Returns the steps that each season needed.
        """
        filters, settings = read_options(options, (*STORED_SEASON_FILTERS, *SETTINGS))
        steps, required = _steps_to_fit(texts(model))
        force = switch("force", force)
        fitted = {}
        for entry in self._workspace.library.entries(filters):
            done = self._workspace.fit(entry, steps, required, settings, force).fitted
            self._workspace.reporter.say(
                f"{entry.key}: {f'fitted {_listed(done)}' if done else 'up to date'}."
            )
            if "irl-dk" in done:
                summary = self._workspace.library.fits(entry)["irl-dk"].fit.summary
                self._workspace.reporter.say(*describe_selection(summary))
            fitted[str(entry.key)] = done
        return fitted

    def table(self, name: str, /, **options: Any) -> pd.DataFrame:
        """Any `--table`, under any filters and settings, fitting first what is missing."""
        with built_tables(self._workspace, [str(name)], read_options(options)) as (_, frames):
            return callers_copy(frames[name])

    def export(
        self,
        folder: FilePath,
        *,
        table: str | Iterable[str] | None = None,
        format: str = "csv",
        **options: Any,
    ) -> list[Path]:
        """Write a report and return its files. The folder "-" means standard output, for one table."""
        names = list(dict.fromkeys(DEFAULT_TABLES if table is None else texts(table)))
        place = path_of("folder", folder)
        prints = folder == STANDARD_OUTPUT
        request = read_options(options)
        # Whatever can be refused is refused before the fit.
        if folder == "":
            raise UsageError("--export needs a folder, or - for standard output.")
        if not names:
            raise UsageError("table: the list is empty, so there is nothing to write.")
        if prints and len(names) != 1:
            raise UsageError("--export - writes one table. Name it with --table.")
        tables = list(map(get_table, names))
        check_format(format, prints)
        library = self._workspace.library.looking_ahead(all(table.looks_ahead for table in tables))
        with library.open() as db:
            check_pages(db)
        library.entries(request.filters, with_plays=False)
        if not prints:
            make_folder(place)
        with built_tables(self._workspace, names, request) as (library, frames):
            if prints:
                print_table(library, request.filters, names[0], frames[names[0]], format)
                return []
            files = write_report(library, request.filters, frames, place, format)
        self._workspace.reporter.say(f"Wrote {_listed([file.name for file in files])} to {folder}.")
        return files

    def game(
        self,
        game: str | int | None = None,
        /,
        date: object = None,
        *,
        html: FilePath | None = None,
        **filters: Any,
    ) -> Card:
        """One game's review, by its id, or by a team and a date. By default the team's latest game."""
        return answer(self._workspace, "game", html, filters, game=game, date=date)

    def team(self, team: str, /, *, html: FilePath | None = None, **filters: Any) -> Card:
        """A team's lines, special teams, goalies, skaters and games, in the latest chosen season."""
        return answer(self._workspace, "team", html, filters, team=team)

    def player(self, name: str, /, html: FilePath | None = None, **filters: Any) -> Card:
        """A skater's or a goalie's season, career, projection and comparables.

        The season is his latest unless one is given. A skater's results are at 5v5 unless a strength is.
        """
        return answer(self._workspace, "player", html, filters, name=name)

    def pair(self, one: str, other: str, /, *more: str, html: FilePath | None = None, **filters: Any) -> Card:
        """Two to five skaters with and without each other, and their forecast. At 5v5 by default."""
        return answer(self._workspace, "pair", html, filters, one=one, other=other, more=more)

    def lineup(
        self,
        team: str,
        /,
        *,
        pin: Sequence[str] = (),
        injured: Sequence[str] = (),
        add: Sequence[str] = (),
        forward_shares: Sequence[float] | None = None,
        defence_shares: Sequence[float] | None = None,
        sides: bool = False,
        html: FilePath | None = None,
        **filters: Any,
    ) -> Card:
        """A team's best lines and pairs, beside those that it uses. A pin is names with + between them."""
        names = {"team": team, "pin": pin, "injured": injured, "add": add}
        shares = {"forward_shares": forward_shares, "defence_shares": defence_shares}
        return answer(self._workspace, "lineup", html, filters, **names, **shares, sides=sides)

    def matchup(
        self,
        away: str,
        home: str | None = None,
        /,
        *,
        injured: Sequence[str] = (),
        add: Sequence[str] = (),
        goalie: Sequence[str] = (),
        tired: Sequence[str] = (),
        series: bool | str = False,
        html: FilePath | None = None,
        **filters: Any,
    ) -> Card:
        """A game to come: lines, special teams, goalies, line against line, and the chance of winning.

        `injured`, `add` and `goalie` name players of either team; `tired`, teams that played the day before.
        One team alone means its next game. `series` is True for a series, or its score, such as "2-1".
        """
        names = {"injured": injured, "add": add, "goalie": goalie, "tired": tired}
        return answer(self._workspace, "matchup", html, filters, away=away, home=home, series=series, **names)

    def outlook(self, team: str | None = None, /, *, html: FilePath | None = None, **filters: Any) -> Card:
        """The playoff race; or one team's chances, its next games, and the games that matter most to it."""
        return answer(self._workspace, "outlook", html, filters, team=team)

    def trade(
        self,
        first: str,
        second: str | None = None,
        /,
        *,
        position: str | None = None,
        shoots: str | None = None,
        min_age: float | None = None,
        max_age: float | None = None,
        max_salary: float | None = None,
        top: int = 15,
        games: int | None = None,
        html: FilePath | None = None,
        **filters: Any,
    ) -> Card:
        """What each side gains. A side is "TEAM:NAME,NAME": a team, and whom it gives up.

        With one side, it ranks the candidates for that team. Its table has them all, and its text the `top`.
        """
        asked = {"first": first, "second": second, "position": position, "shoots": shoots}
        limits = {"min_age": min_age, "max_age": max_age, "max_salary": max_salary}
        return answer(self._workspace, "trade", html, filters, **asked, **limits, top=top, games=games)


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names)


class _Plan(NamedTuple):
    steps: list[str]  # in order
    required: list[str]  # those whose failure is an error


def _steps_to_fit(models: list[str]) -> _Plan:
    choices = [*metric_names(), "all"]
    for model in models:
        if model not in choices:
            raise UsageError(f"There is no model {model!r}. Choose from {_listed(choices)}.")
    required = [model for model in models if model != "all"] or list(_REQUIRED_BY_DEFAULT)
    optional = list(DEFAULT_STEPS) if not models or "all" in models else []
    if "all" in models:
        optional += sorted(metric_names(), key=lambda name: get_metric(name).slow)
    return _Plan(optional + required, required)
