"""The demo: a seeded simulation of a league whose teams and players are fictional."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sqlite_utils import Database

    from store.db.catalogue import SeasonEntry

SIMULATED = "Simulated"  # the league's name, which every screen and export shows
NOTICE = "Simulated league: its teams, players and games are fictional."


def is_installed(seasons: Iterable[SeasonEntry]) -> bool:
    """Whether these seasons include the whole of the demo's."""
    from hockeytui.demo.league import LeagueSpec

    spec = LeagueSpec()
    games = spec.teams // 2 * spec.games_per_team
    return any(entry.key.league == SIMULATED and entry.games_complete == games for entry in seasons)


def install_demo(db: Database, progress: Callable[[str, int, int], None] = lambda *_: None) -> None:
    """Simulate and import the demo season, unless the database already has all of it."""
    from hockeytui.demo.files import write_season
    from hockeytui.demo.league import LeagueSpec, make_league
    from store.db.catalogue import list_seasons
    from store.importing.importer import import_paths

    if not is_installed(list_seasons(db)):
        with TemporaryDirectory() as folder:
            write_season(make_league(LeagueSpec()), Path(folder), progress)
            import_paths(db, [Path(folder)], progress=progress)
