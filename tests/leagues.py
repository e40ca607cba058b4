"""Simulated leagues and command-line helpers for tests."""

from pathlib import Path

import pandas as pd

from hockeytui.cli import main
from hockeytui.demo.files import write_season
from hockeytui.demo.league import LeagueSpec, make_league
from models.season import Season
from store.db.catalogue import list_seasons
from store.db.connection import open_database
from store.db.season_frames import load_season_frames

SMALL = LeagueSpec(teams=4, games_per_team=20)
ONE_GAME = LeagueSpec(teams=2, games_per_team=1)


def run(db, *arguments):
    """Run a command, which must succeed."""
    assert main(["--db", str(db), *map(str, arguments)]) == 0


def import_league(spec, db: Path):
    """Simulate a league into a database, leaving its files beside it. Returns the truth."""
    league, folder = make_league(spec), db.parent / f"games-{spec.start_year}-{spec.seed}"
    write_season(league, folder)
    run(db, "import", folder)
    return league


def load_season(db: Path, index=-1):
    with open_database(db) as connection:
        return Season(**load_season_frames(connection, list_seasons(connection)[index].id)[1])


def read_export(path):
    ids = ["player_id", "game_id", *(f"player{number}_id" for number in range(1, 6))]
    return pd.read_csv(path, dtype=dict.fromkeys(ids, str))


def export(db: Path, table, *flags):
    """One table as `--export` writes it."""
    run(db, "--export", db.parent / "export", "--table", table, *flags)
    return read_export(db.parent / "export" / f"{table}.csv")
