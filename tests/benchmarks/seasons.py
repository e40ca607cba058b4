"""Whole seasons, from raw files to a report."""

import shutil
import time

import orjson

from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from tests.benchmarks.measuring import Cost, measure, report

_LAST_NIGHT = 10  # games


def fitted_database(games, scratch):
    db = scratch / "season.db"
    if not db.exists():
        measure(db, "import", games)
        measure(db, "fit")
    return db


def parsing_seconds(games):
    """One core parsing the files with orjson, without reading them."""
    seconds = 0.0
    for file in games.iterdir():
        if data := file.read_bytes():
            started = time.perf_counter()
            orjson.loads(data)
            seconds += time.perf_counter() - started
    return seconds


def one_season(games, scratch):
    """2013-14, from raw files through the default fit to a CSV report"""
    parsing = min(parsing_seconds(games) for _ in range(3))
    db = scratch / "season.db"
    imported = measure(db, "import", games)
    fitted = measure(db, "fit")
    exported = measure(db, "--export", scratch / "report")
    whole = imported.then(fitted).then(exported)
    report("orjson alone, one core, best of three", f"{parsing:.1f} s")
    report("import", imported)
    report("fit", fitted)
    library = Library(db)
    for name, (fit, _) in library.fits(library.entries(Filters())[0]).items():
        report(f"  {name}, beside another step", f"{fit.seconds:.1f} s")
    report("export", exported)
    report("together", whole)
    report("as a multiple of orjson", f"{whole.seconds / parsing:.1f}")
    report("database", f"{db.stat().st_size / 1e6:.0f} MB")
    report("the default workbook", measure(db, "--export", scratch / "report", "--format", "xlsx"))
    report("ratings as of 1 January", measure(db, *_as_of(scratch)))
    report("a season's predictions", measure(db, "--export", scratch / "report", "--table", "predictions"))


def _as_of(scratch):
    return "--export", scratch / "report", "--table", "players", "--as-of", "2014-01-01"


def _time_a_night(db, night, scratch):
    tables = "--export", scratch / "report", "--table", "players", "--table", "pairs"
    measure(db, "game", "DET")  # the morning before
    imported = measure(db, "import", *night)
    exported = measure(db, *tables)
    report(f"{_LAST_NIGHT} more games in", imported)
    report("refitted, and players and pairs out", exported)
    report("together", imported.then(exported))
    report("the same, with nothing to fit", imported.then(measure(db, *tables)))
    report("a review of one of those games, afterwards", measure(db, "game", "DET"))


def _split_off_a_night(folder):
    """The files of the earlier games, and those of the last few ids."""
    files = sorted(folder.iterdir())
    last = sorted({file.name[:10] for file in files})[-_LAST_NIGHT:]
    return [file for file in files if file.name[:10] not in last], [
        file for file in files if file.name[:10] in last
    ]


def one_more_night(games, scratch):
    """The season's last night, added to a fitted database"""
    earlier, night = _split_off_a_night(games)
    db = scratch / "night.db"
    measure(db, "import", *earlier)
    measure(db, "fit")
    _time_a_night(db, night, scratch)
    report("SI and the held-out comparison, afterwards", measure(db, "fit"))


def ten_seasons(games, scratch):
    """Ten seasons in one database (2013-14 under ten sets of game ids), and one more night"""
    from tests.benchmarks.interaction import app_figures

    db = scratch / "ten.db"
    folder = scratch / "renumbered"
    costs = []
    for year in range(2004, 2014):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for file in games.iterdir():
            content = file.read_bytes().replace(b"201302", b"%d02" % year)
            (folder / file.name.replace("201302", f"{year}02")).write_bytes(content)
        earlier, night = _split_off_a_night(folder)
        costs.append(measure(db, "import", *earlier).then(measure(db, "--export", scratch / "report")))
        if len(costs) == 1:
            first_size = db.stat().st_size
    whole = Cost(sum(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))
    report("the first season", costs[0])
    report("all ten", whole)
    report("time, as a multiple of the first", f"{whole.seconds / costs[0].seconds:.1f}")
    report("disk, as a multiple of the first", f"{db.stat().st_size / first_size:.1f}")
    _time_a_night(db, night, scratch)
    report("ratings as of 1 January", measure(db, *_as_of(scratch)))
    measure(db, "fit")
    app_figures(db)
