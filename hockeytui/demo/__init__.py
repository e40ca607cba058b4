"""The demo: a seeded simulation of a league whose teams and players are fictional."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sqlite_utils import Database

SIMULATED = "Simulated"  # the league's name, which every screen and export shows
NOTICE = "Simulated league: its teams, players and games are fictional."


def install_demo(db: Database, progress: Callable[[str, int, int], None] = lambda *_: None) -> None:
    """Simulate and import the demo season, unless the database already has all of it."""
    from hockeytui.demo.files import schedule, write_season
    from hockeytui.demo.league import LeagueSpec, make_league
    from store.catalogue import list_seasons
    from store.importer import import_paths

    league = make_league(LeagueSpec())
    games = len(list(schedule(league)))
    if not any(entry.key.league == SIMULATED and entry.games_complete == games for entry in list_seasons(db)):
        with TemporaryDirectory() as folder:
            write_season(league, Path(folder), progress)
            import_paths(db, [Path(folder)], progress=progress)
