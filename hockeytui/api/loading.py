"""Brings games in, from files or from the NHL, and says what became of them."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pandas as pd

from hockeytui.api.options import number
from hockeytui.api.workspace import Workspace
from hockeytui.core.errors import UsageError
from hockeytui.engine.summaries import (
    fetch_warnings,
    import_totals,
    import_warnings,
    why_nothing_was_imported,
    with_first_warnings,
)
from store.download import service as nhl
from store.errors import ChangedReply, DownloadError, StoreError, Unavailable
from store.importing.game_writer import Outcome
from store.importing.importer import import_paths
from store.importing.packing import Labels
from store.labels import SeasonRange, one_season, season_label

_COLUMNS = ["league", "season", "playoffs", "game_id", "status", "reason", "changed", "replaced", "refused"]


def import_files(
    workspace: Workspace, paths: list[Path], league: str | None, season: str | None, replace: bool
) -> pd.DataFrame:
    _refuse_the_demo(workspace, "import")
    if not paths:
        raise UsageError("Name a file, a folder or an archive to import.")
    try:
        labels = Labels(league, one_season(season) if season and season.strip() else None)
    except ValueError as error:
        raise UsageError(f"season: {error}.") from error
    reporter = workspace.reporter
    with workspace.for_writing() as db, reporter.progress() as progress:
        report = import_paths(db, paths, labels, progress, replace)
    reporter.warn(import_warnings(report))
    if cause := why_nothing_was_imported(report):
        raise StoreError(cause if reporter.prints else with_first_warnings(cause, report))
    reporter.say(*import_totals(report))
    return _games_frame(report.games)


def service_with(rate: float | None, **urls: str | None) -> nhl.Service:
    """`urls` are web, stats and reports. What is None keeps its default."""
    rate = nhl.DEFAULT_RATE if rate is None else number("rate", rate)
    if not nhl.MIN_RATE <= rate <= nhl.MAX_RATE:
        raise UsageError(f"rate must be a number between {nhl.MIN_RATE:g} and {nhl.MAX_RATE:g}.")
    usual = nhl.Service()
    return nhl.Service(
        web=urls["web"] or usual.web,
        stats=urls["stats"] or usual.stats,
        reports=urls["reports"] or usual.reports,
        rate=rate,
    )


def fetch(
    workspace: Workspace, seasons: Sequence[str], team: str | None, playoffs: bool, service: nhl.Service
) -> pd.DataFrame:
    # Imported here, so that other requests do not wait for the HTTP libraries.
    from store.download.extras import Extras
    from store.download.season import club_code, fetch_season

    _refuse_the_demo(workspace, "fetch")
    try:
        labels = _each_season(seasons)
        club = None if team is None else club_code(team)
    except (DownloadError, ValueError) as error:
        raise UsageError(f"{str(error).rstrip('.')}.") from error
    reporter = workspace.reporter
    folder = nhl.cache_folder(workspace.path)
    if nhl.is_first_download(folder):
        reporter.notice(nhl.TERMS_NOTICE)
    games: list[Outcome] = []
    extras = Extras()
    failures = []
    with workspace.for_writing() as db:
        download = partial(
            fetch_season, db, playoffs=playoffs, team=club, cache_dir=folder, service=service, extras=extras
        )
        for label in labels:
            try:
                with reporter.progress() as progress:
                    report = download(label, progress=progress)
            except (Unavailable, ChangedReply) as error:  # the service answers, and may serve the next season
                failures.append(f"{label}: {error}")
                continue
            reporter.warn(fetch_warnings(report))
            reporter.say(report.summary())
            games += report.games
    if failures:
        raise DownloadError("\n".join(failures))
    return _games_frame(games)


def _each_season(ranges: Sequence[str]) -> list[str]:
    from store.download.season import start_year

    years: list[int] = []
    for text in ranges:
        seasons = SeasonRange.parse(text)
        if not seasons.is_closed:
            raise ValueError(f"{text!r} has an open end. Name the first and the last season to download")
        years += range(start_year(seasons.first), start_year(seasons.last) + 1)
    if not years:
        raise ValueError("Name a season to download, such as 2025-26")
    return [season_label(year) for year in dict.fromkeys(years)]


def _refuse_the_demo(workspace: Workspace, command: str) -> None:
    if workspace.demo:
        raise UsageError(f"The demo is kept apart from real games. Run `{command}` without --demo.")


def _games_frame(games: list[Outcome]) -> pd.DataFrame:
    rows = [game.key._asdict() | game._asdict() for game in games]
    return pd.DataFrame(rows, columns=_COLUMNS)
