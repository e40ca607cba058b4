"""Whole seasons, from raw files to a report."""

import shutil
import time

import orjson

from hockeytui.analysis.games.coverage_table import coverage_table
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from tests.benchmarks.measuring import Cost, measure, report


def fitted_database(games, scratch):
    db = scratch / "season.db"
    if not db.exists():
        measure(db, "import", games)
        measure(db, "fit")
    return db


def one_season(games, scratch):
    """2013-14, from raw files through the default fit to a CSV report"""
    parsing = 0.0
    for file in games.iterdir():
        if data := file.read_bytes():
            started = time.perf_counter()
            orjson.loads(data)
            parsing += time.perf_counter() - started
    db = scratch / "season.db"
    imported, exported = measure(db, "import", games), measure(db, "--export", scratch / "report")
    whole = imported.then(exported)
    report("orjson alone, one core", f"{parsing:.1f} s")
    report("import", imported)
    report("fit and export", exported)
    report("together", whole, "1,200 MB")
    report("as a multiple of orjson", f"{whole.seconds / parsing:.1f}", "8, aiming for 4")
    library = Library(db)
    for name, (fit, _) in library.fits(library.entries(Filters())[0]).items():
        report(f"of which fitting {name}", f"{fit.seconds:.1f} s", "2 s" * (name == "irl-dk"))
    report("export of a fitted database", measure(db, "--export", scratch / "report"))
    report("database", f"{db.stat().st_size / 1e6:.0f} MB", "150 MB")


def one_more_night(games, scratch):
    """The season's last night, added to a fitted database"""
    coverage = coverage_table(Library(fitted_database(games, scratch)), Filters())
    last = set(coverage["game_id"][coverage["date"] == coverage["date"].max()])
    earlier, night = (
        [file for file in games.iterdir() if (file.name[:10] in last) == new] for new in (False, True)
    )
    db = scratch / "night.db"
    measure(db, "import", *earlier)
    measure(db, "fit")
    tables = "--export", scratch / "report", "--table", "players", "--table", "pairs"
    report(
        f"{len(last)} games in, players and pairs out",
        measure(db, "import", *night).then(measure(db, *tables)),
        "10 s",
    )
    report("SI and the held-out comparison, afterwards", measure(db, "fit"))


def ten_seasons(games, scratch):
    """Ten seasons in one database (2013-14 under ten sets of game ids)"""
    from tests.benchmarks.interaction import app_figures

    db, folder, costs = scratch / "ten.db", scratch / "renumbered", []
    for year in range(2004, 2014):
        folder.mkdir()
        for file in games.iterdir():
            content = file.read_bytes().replace(b"201302", b"%d02" % year)
            (folder / file.name.replace("201302", f"{year}02")).write_bytes(content)
        costs.append(measure(db, "import", folder).then(measure(db, "--export", scratch / "report")))
        shutil.rmtree(folder)
        if len(costs) == 1:
            first_size = db.stat().st_size
    whole = Cost(sum(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))
    report("the first season", costs[0])
    report("all ten", whole)
    report("time, as a multiple of the first", f"{whole.seconds / costs[0].seconds:.1f}", "11")
    report("disk, as a multiple of the first", f"{db.stat().st_size / first_size:.1f}", "11")
    app_figures(db)
