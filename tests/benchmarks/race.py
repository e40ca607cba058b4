"""The playoff race beside a fit, in one run."""

import time

from hockeytui.analysis.race.today import race_of
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from tests.benchmarks.measuring import measure, report


def ten_thousand_seasons(games, scratch):
    """10,000 seasons and their playoffs, from opening night"""
    db = scratch / "race.db"
    measure(db, "import", games)
    fit = measure(db, "fit")
    race = race_of(Library(db), Filters(as_of="2013-09-30"))
    started = time.perf_counter()
    teams = len(race.outlook)
    seconds = time.perf_counter() - started
    report("A fit of the whole season", fit)
    report(
        f"{len(race.left):,} games of {teams} teams", f"{seconds:.1f} s, or {seconds / fit[0]:.2f} of the fit"
    )
