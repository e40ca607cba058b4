"""No call deletes or replaces what its caller did not name."""

import os
import shutil
import sqlite3
import stat
import threading
import zipfile
from contextlib import closing

import openpyxl
import pytest

import hockeytui
from hockeytui.cli import main
from hockeytui.reports import FORMATS
from store.db.connection import open_database
from store.db.preferences import load_watch_list, save_preferences
from store.importing import game_writer
from tests.faults import FAULTS, database_of

needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and named pipes")


@pytest.fixture
def db(db_copy):
    return hockeytui.open(db_copy)


def test_an_empty_list_of_games_removes_nothing(db):
    assert db.remove("2030-31", game=[]) == []
    assert len(db.coverage()) == 40


@pytest.mark.parametrize(
    ("table", "format", "name", "content"),
    [
        ("salaries", "csv", "salaries.csv", (FAULTS / "club" / "salaries.csv").read_text()),
        ("games", "csv", "games.csv", "league,season,playoffs,game_id,date,home,away\nX,1,0,1,,A,B\n"),
        ("games", "json", "games.json", '[\n{"game_id":1}\n]\n'),
        ("games", "csv", "about.txt", "About our club\n"),
        ("games", "md", "games.md", "# Our games\n"),
        ("games", "html", "report.html", "<title>Ours</title>\n"),
        ("games", "xlsx", "report.xlsx", "PK"),
    ],
    ids=lambda value: value[:12],
)
def test_a_users_file_is_refused_by_name(db, tmp_path, table, format, name, content):
    folder = tmp_path / "own"
    folder.mkdir()
    (folder / name).write_text(content)
    with pytest.raises(ValueError, match=f"{name} exists"):
        db.export(folder, table=table, format=format, salaries=FAULTS / "club" / "salaries.csv")
    assert {file.name: file.read_text() for file in folder.iterdir()} == {name: content}


@pytest.mark.parametrize("format", FORMATS)
def test_its_own_output_is_replaced_whatever_was_exported_since(db, tmp_path, format):
    [first, *_] = db.export(
        tmp_path, table="players", format=format, salaries=FAULTS / "club" / "salaries.csv"
    )
    before = first.read_bytes()
    db.export(tmp_path, table="actions", format=format)
    db.export(tmp_path, table="players", format=format, min_toi=1e6)
    db.export(tmp_path, table="players", format=format, team="ALD")
    assert first.read_bytes() != before


def test_an_export_that_the_user_has_worked_on_is_kept(db, tmp_path):
    [table, _] = db.export(tmp_path, table="actions")
    table.write_text(table.read_text().replace("\n", ",my notes\n"))
    [workbook] = db.export(tmp_path, table="actions", format="xlsx")
    openpyxl.load_workbook(workbook).save(workbook)
    for format in ("csv", "xlsx"):
        with pytest.raises(ValueError, match="exists"):
            db.export(tmp_path, table="actions", format=format)


def test_a_workbook_saved_again_under_its_old_date_is_kept(db, tmp_path):
    [workbook] = db.export(tmp_path, table="actions", format="xlsx")
    assert db.export(tmp_path, table="games", format="xlsx") == [workbook]
    with zipfile.ZipFile(workbook) as book:
        members = {name: book.read(name) for name in book.namelist()}
    with zipfile.ZipFile(workbook, "w") as book:
        for name, content in members.items():
            book.writestr(name, content.replace(b"season", b"my notes"))
    with pytest.raises(ValueError, match="exists"):
        db.export(tmp_path, table="actions", format="xlsx")


def test_a_page_never_replaces_the_database(db):
    with pytest.raises(ValueError, match=r"copy\.db exists"):
        db.team("ALD", html=db.path)
    assert len(hockeytui.open(db.path).seasons()) == 1


@needs_posix
def test_a_page_is_written_through_a_link_and_keeps_its_mode(db, tmp_path):
    page, link = tmp_path / "page.html", tmp_path / "link.html"
    db.team("ALD", html=page)
    page.chmod(0o600)
    link.symlink_to(page)
    card = db.team("BRH", html=link)
    assert link.is_symlink() and page.read_text("utf-8") == card.to_html()
    assert stat.S_IMODE(page.stat().st_mode) == 0o600


@needs_posix
def test_a_page_is_written_into_a_named_pipe(db, tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    received = []
    reader = threading.Thread(target=lambda: received.append(pipe.read_text("utf-8")), daemon=True)
    reader.start()
    card = db.team("ALD", html=pipe)
    reader.join(60)
    assert pipe.is_fifo() and received == [card.to_html()]


def test_a_dash_sends_the_page_alone_to_standard_output(db, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["--db", str(db.path), "team", "ALD", "--html", "-"]) == 0
    assert capsys.readouterr().out == db.team("ALD").to_html()
    assert not (tmp_path / "-").exists()


def test_a_copy_of_the_file_is_whole_after_an_import_beside_a_reader(tmp_path):
    db = database_of(tmp_path, "club/one.csv.gz")
    count = "SELECT count(*) FROM v_games"
    with closing(sqlite3.connect(f"{db.path.as_uri()}?mode=ro", uri=True)) as reader:
        [(before,)] = reader.execute(count).fetchall()
        added = len(db.import_files(FAULTS / "club" / "next-year.csv.gz"))
    with closing(sqlite3.connect(shutil.copy(db.path, tmp_path / "copy.db"))) as copy:
        assert added and copy.execute(count).fetchall() == [(before + added,)]


def test_a_watched_player_whose_spellings_are_merged_stays_watched(tmp_path, monkeypatch):
    sheet = tmp_path / "games.csv"
    rows = [f"{game},2031-01-1{game},Owls,Foxes,1,3:00,Owls,shot,Ada Finch" for game in (1, 2)]
    rows.append("3,2031-01-13,Owls,Foxes,1,3:00,Owls,shot,ADA FINCH")
    sheet.write_text("\n".join(["game_id,date,home_team,away_team,period,clock,team,event,player", *rows]))
    with monkeypatch.context() as as_in_the_first_release:
        as_in_the_first_release.setattr(game_writer, "_spellings", lambda *_: {"Club": {}})
        hockeytui.open(tmp_path / "x.db").import_files(sheet)
    with open_database(tmp_path / "x.db") as db:
        save_preferences(db, {"watched": [["Club", "ADA FINCH"]]})
        assert db.execute("SELECT count(DISTINCT player_id) FROM appearances").fetchone() == (2,)
        for table in ("seasons", "games"):
            db.execute(f"UPDATE {table} SET version = 0")
    assert hockeytui.open(tmp_path / "x.db").table("players", watched=True)["games"].tolist() == [3]
    with open_database(tmp_path / "x.db") as db:
        assert load_watch_list(db) == [["Club", "Ada Finch"]]


@pytest.mark.parametrize(
    "call",
    [
        lambda db: db.import_files(FAULTS / "club" / "one.csv.gz", replace="no"),
        lambda db: db.remove("2030-31", playoffs="no"),
        lambda db: db.fit(force="no"),
        lambda db: db.fetch("2023-24", playoffs="no"),
        lambda db: db.lineup("ALD", sides="no"),
        lambda db: hockeytui.open(db.path, demo="no"),
    ],
)
def test_text_is_no_switch(db, call):
    with pytest.raises(ValueError, match="'no' is neither True nor False"):
        call(db)
