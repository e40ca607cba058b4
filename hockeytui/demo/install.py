"""Puts the demo into a database."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlite_utils import Database

from hockeytui.demo import is_installed
from hockeytui.demo.files import write_season
from hockeytui.demo.league import LeagueSpec, make_league
from store.db.catalogue import list_seasons
from store.importing.importer import import_paths


def install_demo(db: Database, progress: Callable[[str, int, int], None] = lambda *_: None) -> None:
    """Simulate and import the demo season, unless the database already has all of it."""
    if not is_installed(list_seasons(db)):
        with TemporaryDirectory() as folder:
            write_season(make_league(LeagueSpec()), Path(folder), progress)
            import_paths(db, [Path(folder)], progress=progress)
