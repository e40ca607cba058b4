"""Carries out the app's jobs, inside the engine's process."""

from collections.abc import Callable
from pathlib import Path

from hockeytui.demo.install import install_demo
from hockeytui.engine import jobs
from hockeytui.engine.fitting import fit_season
from hockeytui.engine.summaries import (
    fetch_warnings,
    import_totals,
    import_warnings,
    why_nothing_was_imported,
    with_first_warnings,
)
from hockeytui.engine.upgrade import upgrade
from store.db.catalogue import remove_season
from store.db.connection import open_database
from store.download.service import cache_folder
from store.errors import StoreError
from store.importing.importer import import_paths
from store.importing.packing import Labels


def run_job(path: Path, job: jobs.Job, send: Callable[[jobs.Message], None]) -> jobs.Finished:
    def progress(stage: str, done: int, total: int) -> None:
        send(jobs.Progressed(stage, done, total))

    with open_database(path) as db:
        # Whatever the job: the upgrade itself may have been cancelled.
        told = upgrade(db, path, progress)
        match job:
            case jobs.UpgradeJob():
                return jobs.Finished(told[:1], told[1:])
            case jobs.FitJob():
                outcome = fit_season(
                    db,
                    job.season_id,
                    job.steps,
                    job.changes,
                    progress,
                    lambda value: send(jobs.Objective(value)),
                    lambda step: send(jobs.Published(step)),
                    job.force,
                )
                return jobs.Finished(unsupported=outcome.failed)
            case jobs.ImportJob():
                report = import_paths(
                    db, [Path(job.path)], Labels(job.league, job.season), progress, job.replace
                )
                if cause := why_nothing_was_imported(report):
                    raise StoreError(with_first_warnings(cause, report))
                return jobs.Finished(import_totals(report), import_warnings(report))
            case jobs.FetchJob():
                from store.download.season import fetch_season

                fetched = fetch_season(
                    db,
                    job.season,
                    cache_dir=cache_folder(path),
                    playoffs=job.playoffs,
                    team=job.team,
                    progress=progress,
                )
                return jobs.Finished([fetched.summary()], fetch_warnings(fetched))
            case jobs.RemoveJob():
                remove_season(db, job.season_id)
            case jobs.DemoJob():
                install_demo(db, progress)
    return jobs.Finished()
