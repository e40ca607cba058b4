"""The simulated league with passes, imported and fitted once for all the tests that use it."""

from dataclasses import replace
from pathlib import Path

from hockeytui.demo.league import PASSING_SPEC, make_league
from hockeytui.demo.passing.files import write_passing_season
from tests.leagues import run
from tests.once import own_database

LEAGUE = make_league(PASSING_SPEC)


def import_passing_league(db: Path, **changes):
    """Leaves its files beside the database, and returns their folder."""
    spec = replace(PASSING_SPEC, **changes)
    folder = db.parent / f"passes-{spec.start_year}"
    write_passing_season(make_league(spec), folder)
    run(db, "import", folder)
    return folder


def passing_db(tmp_path_factory):
    def build(db):
        import_passing_league(db)
        run(db, "fit", "--model", "irl-dk")

    return own_database(tmp_path_factory, "with-passes", build)
