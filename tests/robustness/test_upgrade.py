"""Corrections reach what is stored. The kept database holds one fictional game, as release 003 read it."""

import gzip
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from hockeytui.analysis.shots import xg_step as xg
from store.download.service import cache_folder
from store.versions import READERS_VERSION
from tests.leagues import export, run
from tests.robustness.test_kept_databases import unpack
from tests.store.builders import play_by_play


def rows(path, sql):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(sql).fetchall()


@pytest.fixture
def old(tmp_path):
    return unpack("003_views_penalty_shot", tmp_path)


def test_an_old_database_gains_the_penalty_shot_correction_with_no_import(old, capsys):
    goal = "SELECT penalty_shot FROM v_events WHERE type = 'goal'"
    assert rows(old, goal) == [(0,)]
    run(old, "coverage")
    said = capsys.readouterr().err
    assert "Applying corrections" in said and "import the NHL play-by-play files of game" in said
    assert rows(old, goal) == [(1,)]
    assert rows(old, "SELECT DISTINCT is_current FROM v_fits") == [(0,)]
    players = export(old, "players", "--model", "plus-minus")
    assert (players["plus_minus"] != 0).sum() <= 1
    assert "Applying corrections" not in capsys.readouterr().err


def test_a_read_only_old_database_is_read_through_a_copy(old, monkeypatch, capsys):
    before = old.read_bytes()
    monkeypatch.setattr("os.access", lambda path, _: not str(path).startswith(str(old.parent)))
    assert export(old, "players")["goals"].sum() == 1
    assert "temporary copy" in capsys.readouterr().err
    assert old.read_bytes() == before


def test_kept_downloads_are_read_again_but_removed_games_stay_removed(tmp_path, capsys):
    path = tmp_path / "x.db"
    folder = cache_folder(path)
    folder.mkdir()
    for game in (2023020001, 2023020002):
        (folder / f"{game}.json.gz").write_bytes(gzip.compress(play_by_play(game_id=game)))
    run(path, "import", folder)
    run(path, "remove", "--game", "2023020002")
    for table in ("seasons", "games", "records"):
        rows(path, f"UPDATE {table} SET version = 0")
    capsys.readouterr()
    run(path, "coverage")
    assert "import the" not in capsys.readouterr().err
    assert rows(path, "SELECT game_id, r.version FROM games JOIN records r") == [
        ("2023020001", READERS_VERSION)
    ]


def test_a_new_version_of_a_step_refits_that_step_alone(db_copy, monkeypatch, capsys):
    monkeypatch.setattr(xg, "STEP", replace(xg.STEP, version=xg.STEP.version + 1))
    run(db_copy, "coverage")
    assert rows(db_copy, "SELECT name FROM v_fits WHERE is_current = 0 AND name != 'ratings'") == [("xg",)]
    run(db_copy, "fit")
    assert "fitted xg." in capsys.readouterr().err
