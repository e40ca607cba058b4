"""Several programs on one database."""

import io
import shutil
import signal
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest

from hockeytui.api import tables
from hockeytui.api.workspace import Workspace
from store.db.catalogue import list_seasons
from store.db.connection import open_database
from tests.leagues import read_export, run
from tests.robustness.processes import contents, files_in, finish, posix_only, start


def together(db, *commands):
    processes = [start(db, *command, wait_for_input=[]) for command in commands]
    for process in processes:
        assert process.stdout.readline() == "ready\n"
    with ThreadPoolExecutor(len(processes)) as pool:
        return list(pool.map(finish, processes))  # which closes their input


@pytest.fixture
def but_one(games, tmp_path):
    """A database of all games but the last."""
    run(tmp_path / "hockey.db", "import", *sorted(games.iterdir())[:-2])
    return tmp_path / "hockey.db"


def test_many_can_create_a_database_at_once(tmp_path):
    barrier = Barrier(4)

    def create(path):
        barrier.wait(60)
        with open_database(path) as db:
            return list_seasons(db), db.journal_mode

    with ThreadPoolExecutor(4) as pool:
        for number in range(15):
            assert list(pool.map(create, [tmp_path / f"{number}.db"] * 4)) == [([], "wal")] * 4


def test_import_fetch_and_export_on_a_new_database(games, fetch, with_schedule, tmp_path):
    db, report = tmp_path / "new" / "hockey.db", ["--export", "-", "--table", "coverage"]
    one, other, exported = together(db, ["import", games], fetch, report)
    assert one.status == other.status == 0
    assert exported.status == 0 or "has no games" in exported.err
    assert contents(db) == contents(with_schedule)


def test_two_exports_during_a_fetch(fetch, games, imported, tmp_path):
    db, report = tmp_path / "hockey.db", ["--export", "-", "--table", "actions"]
    run(db, "import", *sorted(games.iterdir())[:20])
    endings = together(db, report, report, fetch)
    assert [ending.status for ending in endings] == [0, 0, 0]
    for ending in endings[:2]:
        assert read_export(io.StringIO(ending.out))["mean_impact"].notna().sum() == 6
    assert contents(db)["events"] == contents(imported)["events"]


def test_two_exports_to_one_folder(fitted, tmp_path):
    assert [ending.status for ending in together(fitted, *[["--export", tmp_path]] * 2)] == [0, 0]
    assert files_in(tmp_path) == files_in(fitted.parent / "report")


@posix_only
def test_a_writer_waits_its_turn_but_heeds_ctrl_c(games, but_one, imported):
    with closing(sqlite3.connect(but_one, isolation_level=None)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        patient, impatient = (start(but_one, "import", games) for _ in range(2))
        for process in (patient, impatient):
            process.stderr.readline()
        time.sleep(2)  # longer than SQLite itself waits
        impatient.send_signal(signal.SIGINT)
        assert finish(impatient).status == 130 and patient.poll() is None
    assert finish(patient).status == 0
    assert contents(but_one) == contents(imported)


def after(monkeypatch, owner, name, *actions):
    """Another program does one of the actions after each of an export's first calls of `name`."""
    left, original = list(actions), getattr(owner, name)

    def disturbed(*args):
        result = original(*args)
        if left:
            left.pop(0)()
        return result

    monkeypatch.setattr(owner, name, disturbed)


def about_actions(db, folder, *flags):
    run(db, "--export", folder, "--table", "actions", *flags)
    return (folder / "about.txt").read_text("utf-8")


def test_a_game_that_arrives_after_the_fit_is_fitted_too(but_one, games, tmp_path, monkeypatch):
    after(monkeypatch, Workspace, "fit", lambda: run(but_one, "import", games))
    about = about_actions(but_one, tmp_path)
    assert "20 games" in about and "irl-dk: current" in about


def test_a_game_that_arrives_after_the_tables_is_not_claimed(but_one, games, tmp_path, monkeypatch):
    after(monkeypatch, tables, "data_warnings", lambda: run(but_one, "import", games))
    assert "19 games" in about_actions(but_one, tmp_path)


def test_games_that_keep_arriving_make_a_report_that_says_so(games, tmp_path, monkeypatch, capsys):
    db, files = tmp_path / "hockey.db", sorted(games.iterdir())
    run(db, "import", *files[:8])
    after(monkeypatch, Workspace, "fit", *(lambda n=n: run(db, "import", *files[:n]) for n in (10, 12, 14)))
    assert "Out of date" in about_actions(db, tmp_path)
    assert "warning: Out of date" in capsys.readouterr().err


def test_another_program_s_settings_are_never_exported_as_ours(fitted, tmp_path, monkeypatch):
    db = shutil.copy(fitted, tmp_path / "hockey.db")

    def refit():
        run(db, "fit", "--model", "irl-dk", "--gamma", "0.7")

    after(monkeypatch, Workspace, "fit", refit)
    assert "irl-dk: current; gamma 0.8" in about_actions(db, tmp_path, "--gamma", "0.8")
    assert "Not the default settings: gamma 0.7" in about_actions(db, tmp_path)
