"""Puts the demo into a database."""

from pathlib import Path
from tempfile import TemporaryDirectory

from sqlite_utils import Database

from hockeytui.demo import SIMULATED, WITH_PASSES, league, missing_leagues
from hockeytui.demo.files import write_season, write_season_ahead
from store.db.catalogue import list_seasons
from store.importing.importer import import_paths
from store.progress import Progress


def install_demo(db: Database, progress: Progress = lambda *_: None) -> None:
    """Simulate and import the demo's seasons, unless the database already has all of them."""
    missing = missing_leagues(list_seasons(db))
    if not missing:
        return
    with TemporaryDirectory() as folder:
        if SIMULATED in missing:
            simulated = league.make_league(league.LeagueSpec())
            write_season(simulated, Path(folder), progress)
            write_season_ahead(simulated, Path(folder))
        if WITH_PASSES in missing:
            from hockeytui.demo.passing.files import write_passing_season  # it loads SciPy

            write_passing_season(league.make_league(league.PASSING_SPEC), Path(folder), progress)
        import_paths(db, [Path(folder)], progress=progress)
