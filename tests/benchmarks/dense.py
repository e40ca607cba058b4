"""A simulated season with passes, as large as the IRL-DK paper's, in hockeytui's own CSV."""

import sqlite3
from contextlib import closing

from hockeytui.demo.league import LeagueSpec, make_league
from hockeytui.demo.passing.files import write_passing_season
from tests.benchmarks.measuring import measure, report

SPEC = LeagueSpec(teams=10, games_per_team=22, start_year=2030)
PACE = 2.43
COPIES = 12


def write_games(scratch):
    """Copies of 110 games under other ids and dates, which are quicker to make than so many games.

    As 110 is a multiple of five, all copies of a game fall in one fold, and none is held out from another.
    """
    write_passing_season(make_league(SPEC), scratch / "originals", pace=PACE)
    folder = scratch / "dense"
    folder.mkdir()
    for file in (scratch / "originals").iterdir():
        text = file.read_text("utf-8")
        for year in range(SPEC.start_year, SPEC.start_year + COPIES):
            (folder / f"{year} {file.name}").write_text(
                text.replace(f"{SPEC.start_year}-", f"{year}-"), "utf-8"
            )
    return folder


def dense_season(_, scratch):
    """One simulated season of 4.5 million events with passes"""
    db = scratch / "dense.db"
    imported = measure(db, "import", write_games(scratch), "--season", "2030-31")
    fitted = measure(db, "fit")
    with closing(sqlite3.connect(db)) as connection:
        report("events", f"{connection.execute('SELECT sum(events) FROM games').fetchone()[0]:,}")
    report("import", imported)
    report("default fit", fitted)
    report("together", imported.then(fitted))
    report("database", f"{db.stat().st_size / 1e6:.0f} MB")
