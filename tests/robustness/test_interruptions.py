"""After kill -9 or Ctrl+C at any moment, running the command again gives the undisturbed result.

Set HOCKEYTUI_KILLS to try more moments than the default of one for each signal and command.
"""

import os
import shutil
import signal
import sqlite3
import time
from contextlib import closing
from random import Random
from typing import NamedTuple

import pytest

from tests.leagues import run
from tests.robustness.processes import contents, files_in, finish, members_of, posix_only, start
from tests.robustness.test_kept_databases import unpack

pytestmark = posix_only
_STATUS = {"SIGKILL": -9, "SIGINT": 130}
_MIGRATED = 'INSERT INTO "_sqlite_migrations"'


@pytest.fixture(
    params=[f"{name}-{n}" for name in _STATUS for n in range(int(os.getenv("HOCKEYTUI_KILLS", 1)))]
)
def blow(request):
    """A signal's name, and random numbers that are seeded by the test's."""
    return request.param.partition("-")[0], Random(request.node.name)


def interrupt(blow, launch, seconds):
    """Signal `launch()` within `seconds` of its first message; sooner, if it had finished by then."""
    name, random = blow
    delay = random.uniform(0, seconds)
    for _ in range(8):
        process = launch()
        process.stderr.readline()
        time.sleep(delay)
        if name == "SIGKILL":
            process.kill()  # its workers must notice by themselves
        elif process.poll() is None:
            os.killpg(process.pid, signal.SIGINT)
        status = finish(process).status
        # Once Python is shutting down, Ctrl+C has its default effect.
        if status not in (0, -signal.SIGINT):
            assert status == _STATUS[name]
            return
        delay /= 2
    pytest.fail("The command always finished first.")


def afresh(folder, source=None):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    return shutil.copy(source, folder / "hockey.db") if source else folder / "hockey.db"


def test_import(blow, games, imported, tmp_path):
    db = tmp_path / "data" / "hockey.db"
    interrupt(blow, lambda: start(afresh(db.parent), "import", games, with_workers=[]), 1)
    run(db, "import", games)
    assert contents(db) == contents(imported)


def test_ctrl_c_while_workers_start_is_quiet(games, tmp_path):
    process = start(tmp_path / "hockey.db", "import", games, with_workers=[])
    while process.poll() is None and len(members_of(process.pid)) < 4:  # it, a resource tracker, two workers
        time.sleep(0.005)
    time.sleep(0.03)
    os.killpg(process.pid, signal.SIGINT)
    ending = finish(process)
    assert ending.status == 130 and "KeyboardInterrupt" not in ending.err


def test_fetch(blow, fetch, with_schedule, tmp_path):
    db = tmp_path / "data" / "hockey.db"
    interrupt(blow, lambda: start(afresh(db.parent), *fetch), 1.5)
    run(db, *fetch)
    assert contents(db) == contents(with_schedule)


def test_a_fetch_killed_while_it_keeps_a_reply_leaves_no_draft_for_good(fetch, tmp_path):
    db = tmp_path / "hockey.db"
    assert finish(start(db, *fetch, at_file_step=[5, signal.SIGKILL])).status == -9
    assert list(tmp_path.rglob("*.part"))
    run(db, *fetch)
    assert not list(tmp_path.rglob("*.part"))


def test_ctrl_c_that_leaves_a_lock_held_still_ends_the_fetch(fetch, with_schedule, tmp_path):
    db = tmp_path / "hockey.db"
    ending = finish(start(db, *fetch, inside_http_lock=[25]))
    assert ending.status == 130 and "Interrupted" in ending.err
    run(db, *fetch)
    assert contents(db) == contents(with_schedule)


@pytest.mark.parametrize("and_then", ["fails", "goes on"])
def test_ctrl_c_that_a_library_catches_still_counts(and_then, games, tmp_path):
    ending = finish(start(tmp_path / "hockey.db", "import", games, ctrl_c_is_caught_by_a_library=[and_then]))
    assert ending.status == 130 and ending.err.count("Interrupted") == 1


def test_fit(blow, imported, fitted, tmp_path):
    db = tmp_path / "data" / "hockey.db"
    interrupt(blow, lambda: start(afresh(db.parent, imported), "fit"), 4)
    run(db, "fit")
    assert contents(db) == contents(fitted)


def statements_of(db, *arguments):
    """An undisturbed run's. The next tests take milliseconds, so they count their moments in statements."""
    listing = db.with_name("statements.txt")
    assert finish(start(db, *arguments, list_statements=[str(listing)])).status == 0
    return listing.read_text("utf-8").splitlines()


def places_of(opening, statements):
    return [place for place, sql in enumerate(statements) if sql.startswith(opening)]


@pytest.fixture(scope="module")
def creating(games, tmp_path_factory):
    statements = statements_of(tmp_path_factory.mktemp("created") / "hockey.db", "import", games)
    return range(places_of(_MIGRATED, statements)[-1] + 1)


def test_creation(blow, creating, games, imported, tmp_path):
    (name, random), db = blow, tmp_path / "hockey.db"
    process = start(db, "import", games, at_statement=[random.choice(creating), signal.Signals[name]])
    assert finish(process).status == _STATUS[name]
    assert contents(db) == {}
    run(db, "import", games)
    assert contents(db) == contents(imported)


class Upgrade(NamedTuple):
    """The released database's undisturbed upgrade, and the statements of its two stages."""

    contents: dict
    migrating: range
    assembling: range


@pytest.fixture(scope="module")
def upgrade(tmp_path_factory):
    db = unpack("003_views", tmp_path_factory.mktemp("upgraded"))
    statements = statements_of(db, "coverage")
    migrated = places_of(_MIGRATED, statements)[-1]
    assembled = places_of("UPDATE seasons SET revision", statements)[0]
    return Upgrade(contents(db), range(migrated + 1), range(migrated + 1, assembled + 1))


@pytest.mark.parametrize("moment", ["any", "last"])
def test_migration(blow, moment, upgrade, tmp_path):
    """By the last moment, every migration has made its changes, and all must be undone."""
    (name, random), db = blow, unpack("003_views", tmp_path)
    older = contents(db)
    statement = random.choice(upgrade.migrating) if moment == "any" else upgrade.migrating[-1]
    process = start(db, "coverage", at_statement=[statement, signal.Signals[name]])
    assert finish(process).status == _STATUS[name]
    assert contents(db) == older
    run(db, "coverage")
    assert contents(db) == upgrade.contents


def test_assembling_a_released_database_again(blow, upgrade, tmp_path):
    (name, random), db = blow, unpack("003_views", tmp_path)
    process = start(db, "coverage", at_statement=[random.choice(upgrade.assembling), signal.Signals[name]])
    ending = finish(process)
    assert ending.status == _STATUS[name]
    with closing(sqlite3.connect(db)) as connection:
        assert connection.execute("SELECT count(*), max(version) FROM games").fetchone() == (6, 0)
    run(db, "coverage")
    assert contents(db) == upgrade.contents


def test_export(blow, fitted, tmp_path):
    """The moment is counted in files opened and renamed."""
    (name, random), wanted = blow, files_in(fitted.parent / "report")
    run(fitted, "--export", tmp_path, "--last", 3)
    last = files_in(tmp_path)
    moment = [random.randrange(2 * len(wanted)), signal.Signals[name]]
    assert finish(start(fitted, "--export", tmp_path, at_file_step=moment)).status == _STATUS[name]
    assert all((tmp_path / file).read_bytes() in (last[file], wanted[file]) for file in wanted)
    run(fitted, "--export", tmp_path)
    assert files_in(tmp_path) == wanted
