"""A file that is damaged, foreign or too new is refused by name and left as it was."""

import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from hockeytui.cli import main
from store.db import integrity
from tests.robustness.processes import files_in

PAGE = 4096


@pytest.fixture
def db(fitted, tmp_path):
    (tmp_path / "data").mkdir()
    return shutil.copy(fitted, tmp_path / "data" / "hockey.db")


@pytest.fixture
def assert_refused(db, games, tmp_path, capsys):
    every_command = (["--export", str(tmp_path / "report")], ["remove", "2023-24"])
    every_command += (["fit", "--model", "rule"], ["import", str(shutil.copytree(games, tmp_path / "games"))])
    # The import must have something to write.
    shifts = min((tmp_path / "games").glob("*_shifts.json"))
    shifts.write_bytes(shifts.read_bytes().replace(b"2023020001", b"2023020099"))

    def check(message, commands=every_command):
        before = files_in(db.parent)
        for command in commands:
            assert main(["--db", str(db), *command]) == 1
            assert f"error: {db} {message}" in capsys.readouterr().err
            # An index of a log, which holds no data, is the one thing that a reader may add.
            assert {name: data for name, data in files_in(db.parent).items() if "-shm" not in name} == before
        assert not list(tmp_path.glob("report/*"))

    return check


def execute(db, *statements):
    with closing(sqlite3.connect(db, isolation_level=None)) as connection:
        return [connection.execute(statement).fetchall() for statement in statements][-1]


def overwrite(db, start, data):
    with db.open("r+b") as file:
        file.seek(start)
        file.write(data)


@pytest.mark.parametrize("end", [100, PAGE, 50 * PAGE + 7, -PAGE, -1])
def test_truncated(db, assert_refused, end):
    db.write_bytes(db.read_bytes()[:end])
    assert_refused("is damaged")


@pytest.mark.parametrize("is_large", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_pages_overwritten(db, assert_refused, monkeypatch, seed, is_large):
    if is_large:
        monkeypatch.setattr(integrity, "_FULLY_CHECKED_BYTES", 0)
    random = Random(seed)
    page = random.randrange(1, db.stat().st_size // PAGE - 3)
    overwrite(db, page * PAGE, random.randbytes(3 * PAGE) if seed % 2 else bytes(3 * PAGE))
    if is_large:  # a night's commands read only what they need of it
        assert_refused("is damaged", [["coverage"], ["remove", "2023-24"]])
    else:
        assert_refused("is damaged")


def test_schema_overwritten(db, assert_refused):
    overwrite(db, db.read_bytes().rindex(b"CREATE TABLE seasons"), b"CREATE \xff\xfe")
    assert_refused("is damaged")


@pytest.mark.parametrize("table", ["records", "snapshots", "fit_frames"])
def test_one_bit_of_a_blob(db, assert_refused, table):
    [(row, blob)] = execute(db, f"SELECT rowid, data FROM {table} ORDER BY length(data) DESC LIMIT 1")
    changed = blob[:1000] + bytes([blob[1000] ^ 1]) + blob[1001:]
    execute(db, f"UPDATE {table} SET data = x'{changed.hex()}' WHERE rowid = {row}")
    assert_refused("is damaged")


def test_not_a_database(db, assert_refused):
    db.write_text("player,goals\n" * 100, "utf-8")
    assert_refused("is not a database")


@pytest.mark.parametrize("statement", ["CREATE TABLE games (title)", "PRAGMA application_id = 7"])
def test_another_program_s(db, assert_refused, statement):
    db.unlink()
    execute(db, statement)
    assert_refused("is another program's database")


@pytest.mark.parametrize("mode, suffix", [("WAL", "wal"), ("DELETE", "journal")])
def test_another_program_s_after_its_crash(db, assert_refused, tmp_path, mode, suffix):
    """SQLite would finish that program's work for it, and so change its file."""
    with closing(sqlite3.connect(tmp_path / "live.db", isolation_level=None)) as connection:
        connection.executescript(
            f"""PRAGMA journal_mode = {mode}; PRAGMA cache_size = 1; CREATE TABLE notes (text);
                BEGIN; INSERT INTO notes VALUES (zeroblob(200000))"""
        )
        shutil.copy(tmp_path / "live.db", db)
        shutil.copy(tmp_path / f"live.db-{suffix}", f"{db}-{suffix}")
    assert_refused("is another program's database")


def test_from_a_newer_version(db, assert_refused):
    execute(db, "INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('hockeytui', '999_future')")
    assert_refused("was written by a newer hockeytui")


def test_a_folder(tmp_path, capsys):
    assert main(["--db", str(tmp_path), "coverage"]) == 1
    assert f"{tmp_path} is a folder" in capsys.readouterr().err
