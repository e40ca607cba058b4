"""A full disk, a read-only folder and a closed pipe."""

import os
import shutil
import subprocess

import pytest

from store.db.connection import open_database, writing
from store.errors import DatabaseError
from tests.leagues import run
from tests.robustness.processes import contents, files_in, finish, posix_only, start

pytestmark = posix_only


def test_a_full_disk_during_an_import(games, imported, tmp_path):
    db = tmp_path / "hockey.db"
    ending = finish(start(db, "import", games, file_size_limit=[imported.stat().st_size - 100_001]))
    assert ending.status == 1 and str(db) in ending.err and "disk is full" in ending.err
    run(db, "import", games)
    assert contents(db) == contents(imported)


def test_a_full_disk_during_a_fit(imported, tmp_path):
    db = shutil.copy(imported, tmp_path / "hockey.db")
    ending = finish(start(db, "fit", file_size_limit=[100_001]))
    assert ending.status == 1 and "disk is full" in ending.err
    assert contents(db) == contents(imported)


def test_a_disk_that_fills_as_the_log_is_folded_in(imported, tmp_path):
    """That leaves half a page at the end of the file, which must not be taken for damage."""
    db, other = (shutil.copy(imported, tmp_path / name) for name in ("hockey.db", "other.db"))
    ending = finish(start(db, "fit", "--model", "rule", file_size_limit=[db.stat().st_size + 5001]))
    assert ending.status == 0 and db.stat().st_size % 512
    for each in (db, other):
        run(each, "fit", "--model", "rule")
    assert contents(db) == contents(other)


def test_a_database_that_cannot_grow(imported, tmp_path):
    path = shutil.copy(imported, tmp_path / "hockey.db")
    with pytest.raises(DatabaseError, match="cannot grow"), open_database(path) as db, writing(db):
        db.execute("PRAGMA max_page_count = 1")
        db.execute("DELETE FROM stints")
        db.execute("INSERT INTO preferences VALUES ('large', zeroblob(9000000))")
    assert contents(path) == contents(imported)


def test_a_full_disk_leaves_the_last_report(fitted, tmp_path):
    run(fitted, "--export", tmp_path, "--strength", "pp")
    before, room = files_in(tmp_path), (fitted.parent / "report" / "pairs.csv").stat().st_size - 1
    ending = finish(start(fitted, "--export", tmp_path, file_size_limit=[room]))
    assert ending.status == 1 and "pairs.csv cannot be written" in ending.err
    assert files_in(tmp_path) == before


@pytest.fixture
def read_only(fitted, tmp_path):
    """A database in a read-only folder, and the prefix of a command that must respect that."""
    folder = tmp_path / "shelf"
    folder.mkdir()
    db = shutil.copy(fitted, folder / "hockey.db")
    db.chmod(0o444)
    folder.chmod(0o555)
    prefix = []
    if os.geteuid() == 0:  # root writes anywhere, unless it gives up that power
        prefix = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"]
        if not shutil.which("setpriv") or subprocess.run([*prefix, "test", "!", "-w", folder]).returncode:
            pytest.skip("root cannot give up its privileges here")
    yield db, prefix
    folder.chmod(0o755)
    assert files_in(folder) == {"hockey.db": fitted.read_bytes()}


@pytest.mark.parametrize("folder_mode", [0o555, 0o755])
def test_a_read_only_database_exports_what_is_fitted(read_only, fitted, tmp_path, folder_mode):
    db, prefix = read_only
    db.parent.chmod(folder_mode)
    assert finish(start(db, "--export", tmp_path / "report", prefix=prefix)).status == 0
    assert files_in(tmp_path / "report") == files_in(fitted.parent / "report")


def test_a_read_only_folder_refuses_the_rest_by_name(read_only, fitted, games):
    db, prefix = read_only
    other = db.parent / "new.db"
    calls = {
        f"{db} is read-only": [db, "--export", "-", "--table", "actions", "--model", "rule"],
        f"{other} cannot be opened": [other, "import", games],
        "players.csv cannot be written": [fitted, "--export", db.parent, "--table", "players"],
    }
    for message, call in calls.items():
        ending = finish(start(*call, prefix=prefix))
        assert (ending.status, ending.out) == (1, "") and message in ending.err


@pytest.mark.parametrize("table, lines_read", [("pairs", 1), ("actions", 0)])
def test_a_closed_pipe_is_no_error(fitted, table, lines_read):
    process = start(fitted, "--export", "-", "--table", table)
    assert not lines_read or process.stdout.readline().startswith("season,model,")
    process.stdout.close()
    assert finish(process) == (0, "", "")
