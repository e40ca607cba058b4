import os
import subprocess
import sys
from itertools import permutations

import pytest

from store.db.catalogue import list_seasons
from store.db.connection import open_database
from store.errors import StoreError
from store.importing import importer
from store.importing.importer import import_paths
from store.importing.packing import Labels
from tests.store import tables
from tests.store.builders import (
    EMPTY_CHART,
    GAME,
    chart,
    full_shifts,
    play_by_play,
    shot,
    stored_games,
    three_periods,
)


def test_importing_again_changes_nothing(db, load):
    assert [game.changed for game in load({"a": play_by_play(), "b": chart()}).games] == [True]
    before = list_seasons(db), stored_games(db)
    assert [game.changed for game in load({"x": chart(), "y": play_by_play()}).games] == [False]
    assert (list_seasons(db), stored_games(db)) == before


def test_sources_give_the_same_game_in_any_order(tmp_path):
    files = {"a": play_by_play(), "b": chart(), "c": tables.to_csv(tables.scraper_rows()[:2]).encode()}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    results = set()
    for order in permutations(files):
        with open_database(tmp_path / f"{''.join(order)}.db") as db:
            for name in order:
                import_paths(db, [tmp_path / name])
            results.add((*stored_games(db), list_seasons(db)[0].revision))
    [((_, status, _), _)] = results
    assert status == "complete"


def test_a_bad_game_is_skipped_with_its_reason_and_the_rest_are_kept(load):
    cut_short, live = play_by_play(game_id=GAME + 1)[:-40], play_by_play(game_id=GAME + 2, gameState="LIVE")
    good, damaged, unfinished = load({"a": play_by_play(), "b.json": cut_short, "c": live}).games
    assert (good.status, damaged.status, unfinished.status) == ("partial", "skipped", "skipped")
    assert "b.json: damaged JSON" in damaged.reason
    assert "not finished" in unfinished.reason


def test_good_data_outlives_an_empty_cut_or_damaged_copy(db, load):
    load({"a": play_by_play(), "b": chart()})
    before = stored_games(db)
    load({"a": chart(full_shifts()[:9]), "b": play_by_play([])})
    report = load({f"{GAME}.json": EMPTY_CHART})
    assert stored_games(db) == before
    assert [cause for _, cause in report.failed] == ["the shift chart is empty"]


def test_a_correction_replaces_the_game(db, load):
    load({"a": play_by_play()})
    load({"a": play_by_play([*three_periods(), shot(500)])})
    assert db["events"].count == 4


def test_of_two_versions_in_one_import_the_unused_one_is_named(db, load):
    report = load({"full": play_by_play(), "part": play_by_play([shot(500)])})
    [warning] = report.games[0].warnings
    assert warning.startswith(f"part was not used for game {GAME}, which full also holds")
    assert db["events"].count == 3


def test_leagues_and_playoffs_are_kept_apart(db, load):
    files = {"a": play_by_play(), "b": play_by_play(game_id=2023030111), "c": play_by_play(league="Other")}
    load(files | {"d": tables.IRL_DK, "e": tables.BIG_DATA_CUP}, Labels(season="20232024"))
    assert [str(entry.key) for entry in list_seasons(db)] == [
        "Big Data Cup 2023-24", "IRL-DK 2023-24", "2023-24", "2023-24 playoffs", "Other 2023-24",
    ]  # fmt: skip


def test_labels_apply_only_to_data_that_does_not_say(db, load):
    load({"a": play_by_play(), "b": tables.CLUB}, Labels("Town", "Spring"))
    assert [str(entry.key) for entry in list_seasons(db)] == ["2023-24", "Town Spring"]


@pytest.mark.parametrize("table", [tables.IRL_DK, tables.BIG_DATA_CUP, tables.CLUB])
def test_other_feeds_are_refused_under_the_nhls_label(db, load, table):
    [(_, cause)] = load({"a.csv": table}, Labels("nhl", "2023-24")).failed
    assert "another league" in cause
    assert stored_games(db) == []


def test_stray_files_are_listed_as_ignored(load):
    strays = {
        ".gitkeep": b"",
        "logo.png": b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
        "notes.txt": "Åsa, remember the tape",
        "page.html": "<html><body>Hello</body></html>",
        "preseason.json": play_by_play(game_id=2023010001),
        "scores.csv": "team,wins,losses,goals,points\nOwls,1,2,3,4\n",
        "settings.json": '{"theme": "dark"}',
    }
    report = load(strays | {".git/config": "x", "games/a.txt": play_by_play()})
    assert [os.path.split(name)[1] for name, _ in report.ignored] == [".git", *strays]
    assert (len(report.games), report.failed) == (1, [])


def test_a_missing_path_is_an_error_before_anything_is_stored(db, tmp_path):
    (tmp_path / "a").write_bytes(play_by_play())
    with pytest.raises(StoreError, match="nowhere does not exist"):
        import_paths(db, [tmp_path / "a", tmp_path / "nowhere"])
    assert stored_games(db) == []


def test_a_large_table_read_by_workers_equals_the_same_read_whole(db, tmp_path, monkeypatch):
    rows = [
        tables.club_row("pass", second, game_id=game, note="x" * 999)
        for second in range(220)
        for game in range(20)
    ]
    (tmp_path / "large.csv").write_text(tables.to_csv(rows), encoding="utf-8")
    (tmp_path / "small.csv").write_text(tables.to_csv([row | {"note": ""} for row in rows]), encoding="utf-8")
    with open_database(tmp_path / "other.db") as other:
        import_paths(other, [tmp_path / "small.csv"])
        expected = stored_games(other)
    monkeypatch.setattr(importer, "_BYTES_WORTH_A_POOL", 0)
    monkeypatch.setattr("store.files.tables.game_rows._ROWS_HELD", 700)
    steps = []
    import_paths(db, [tmp_path / "large.csv"], None, lambda *step: steps.append(step))
    assert stored_games(db) == expected
    assert db["events"].count == 4400
    assert {("Reading games", 20, 20), ("Storing games", 20, 20)} <= set(steps)


def test_workers_do_without_pandas():
    code = "import sys, store.importing.packing; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
