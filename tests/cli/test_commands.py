"""The command line: exit codes, what goes where, and what is fitted when."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from hockeytui.cli import main
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.paths import database_path
from hockeytui.demo.league import LeagueSpec, make_league
from tests.leagues import ONE_GAME, SMALL, export, import_league, read_export, run


def status(db, *arguments):
    try:
        return main(["--db", str(db), *map(str, arguments)])
    except SystemExit as stop:
        return stop.code


def fit_ids(db):
    library = Library(db)
    return {name: fit.id for name, (fit, _) in library.fits(library.entries(Filters())[0]).items()}


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        ("--export - --table players --table pairs", 2, "one table"),
        ("--export - --table players --min-toi -1", 2, "number of minutes"),
        ("--export - --table players --from 31/01/2014", 2, "2014-01-31"),
        ("--export - --table players --from 2031-01-02 --to 2031-01-01", 2, "is after"),
        ("--export - --table players --model best", 2, "irl-dk"),
        ("--gamma 0.5 pair one other", 2, "`pair` does not take --gamma"),
        ("--venue home lineup ALD", 2, "`lineup` does not take --venue"),
        ("pair 9000001 9000021", 1, "is a goalie"),
        ("--table players", 2, "--export"),
        ("fit --gamma 1", 2, "below 1"),
        ("fit --lambda much", 2, "must be a number"),
        ("fit --history 0", 2, "all or auto"),
        ("--demo import anything", 2, "kept apart"),
        ("", 2, "needs a terminal"),
        ("--export - --table players --season 1999-00", 1, "It has Simulated 2030-31"),
        ("--export - --table players --playoffs", 1, "no playoffs"),
        ("--export - --table pairs --team XYZ", 1, "ALD, BRH"),
        ("--export - --table pairs --player Zzzzzz", 1, "No player matches"),
        ("import no-such-folder", 1, "no-such-folder"),
    ],
)
def test_a_bad_call_names_its_cause(small_db, capsys, arguments, code, words):
    assert status(small_db, *arguments.split()) == code
    output = capsys.readouterr()
    assert words in output.err
    assert output.out == ""


def test_an_empty_database_says_how_to_start(tmp_path, capsys):
    assert status(tmp_path / "new" / "folder" / "empty.db", "--export", tmp_path / "report") == 1
    assert "hockeytui import" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_db_stands_before_or_after_a_command_or_in_the_environment(small_db, capsys, monkeypatch):
    assert main(["coverage", "--db", str(small_db)]) == 0
    after = capsys.readouterr().out
    monkeypatch.setenv("HOCKEYTUI_DB", str(small_db))
    assert main(["coverage"]) == 0
    assert capsys.readouterr().out == after
    assert "2030-31" in after


def test_a_fit_is_stored_whole(small_db):
    with closing(sqlite3.connect(small_db)) as db:
        for table in ("states", "action_values", "transitions", "progress", "players", "pairs"):
            query = f"SELECT count(*) FROM fit_{table} JOIN fits ON fits.id = fit WHERE fits.name = 'irl-dk'"
            assert db.execute(query).fetchone()[0] > 3
        sums = "SELECT sum(probability) FROM fit_transitions WHERE action != '' GROUP BY fit, state, action"
        assert {round(total, 9) for (total,) in db.execute(sums)} == {1}


def test_only_what_is_stale_is_fitted_again(db_copy):
    before = fit_ids(db_copy)
    run(db_copy, "fit")
    assert fit_ids(db_copy) == before
    usual = export(db_copy, "actions", "--model", "si")
    run(db_copy, "fit", "--history", "2")
    assert {name for name, fit in fit_ids(db_copy).items() if fit != before[name]} == {"si"}
    assert not export(db_copy, "actions", "--model", "si").equals(usual)  # the season keeps the setting
    assert export(db_copy, "actions", "--model", "si", "--history", "auto").equals(usual)


def test_pair_prints_the_exports_figures(small_db, capsys):
    row = export(small_db, "pairs", "--strength", "5v5").iloc[0]
    capsys.readouterr()
    run(small_db, "pair", row["player2_id"], row["player1"].lower(), "--strength", "5v5")
    card = capsys.readouterr().out
    together = next(line for line in card.splitlines() if line.startswith("Together")).split()
    assert together[1] == f"{row['toi_seconds'] / 60:.0f}"
    assert together[2:5] == [f"{row[share]:.1f}" for share in ("cf_pct", "xgf_pct", "gf_pct")]
    assert [together[-1], together[5]] == [f"{row['impact_net']:+.1f}", f"{row['impact_net_per60']:+.2f}"]
    assert "Simulated" in card
    assert row["chemistry_verdict"] in card


def test_pair_lists_the_candidates_for_an_ambiguous_name(small_db, capsys):
    names = export(small_db, "players")["name"]
    given = names.str.split().str[0].mode()[0]
    assert status(small_db, "pair", given, names.iloc[0]) == 1
    listed = capsys.readouterr().err
    assert all(name in listed for name in names[names.str.startswith(f"{given} ")])


def test_remove_takes_one_season_and_all_its_rows(tmp_path):
    db = tmp_path / "two.db"
    import_league(ONE_GAME, db)
    first = export(db, "players")
    import_league(LeagueSpec(teams=2, games_per_team=1, start_year=2031), db)
    export(db, "players")
    run(db, "remove", "2031-32")
    assert export(db, "players").equals(first)
    run(db, "remove", "2030-31")
    with closing(sqlite3.connect(db)) as connection:
        for table in ("games", "records", "events", "stints", "fits", "fit_frames", "fit_pairs", "snapshots"):
            assert connection.execute(f"SELECT count(*) FROM {table}").fetchone() == (0,)


def test_the_demo_is_apart_marked_and_finds_the_planted_truth(demo_db, tmp_path):
    shutil.copy(database_path(demo_db, demo=True), database_path(tmp_path / "real.db", demo=True))
    run(tmp_path / "real.db", "--demo", "--export", tmp_path / "report", "--strength", "5v5")
    assert not demo_db.exists() and not (tmp_path / "real.db").exists()
    tables = {file.stem: read_export(file) for file in (tmp_path / "report").glob("*.csv")}
    assert set(tables) == {"players", "pairs", "correlations", "fit", "actions", "coverage"}
    assert all(set(table["league"]) == {"Simulated"} for table in tables.values())
    league, players = make_league(LeagueSpec()), tables["players"]
    skill = players["player_id"].map({str(one.id): one.offence + one.defence for one in league.players})
    assert players["impact_net_per60"].corr(skill) > 0.5
    best = tables["pairs"].query("toi_seconds > 6000").nlargest(50, "impact_net_per60")
    assert {(str(a), str(b)) for a, b in league.planted} & set(
        zip(best["player1_id"], best["player2_id"], strict=True)
    )


def loaded_of(modules, *arguments):
    script = (
        "import atexit, sys; from hockeytui.cli import main\n"
        f"atexit.register(lambda: print(sorted(set({modules}) & set(sys.modules))))\n"
        "sys.exit(main(sys.argv[1:]))"
    )
    result = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, check=True)
    return result.stdout.splitlines()[-1]


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], ["textual", "pandas", "numpy", "rich"]),
        (["--export", "-", "--table", "pairs"], ["textual", "sklearn", "store.readers"]),
    ],
)
def test_headless_commands_load_only_what_they_need(small_db, arguments, unwanted):
    assert loaded_of(unwanted, "--db", small_db, *arguments) == b"[]"


def test_an_export_says_which_filters_a_table_ignores_and_when_it_is_empty(db_copy, capsys):
    tables = "--table", "actions", "--table", "players"
    run(db_copy, "--export", db_copy.parent / "out", *tables, "--team", "ALD", "--venue", "home")
    for text in capsys.readouterr().err, (db_copy.parent / "out" / "about.txt").read_text("utf-8"):
        assert "Not changed by --team: actions." in text and "by --venue" not in text
    assert export(db_copy, "players", "--from", "2040-01-01").empty
    assert "no rows in players" in capsys.readouterr().err


def test_seasons_with_different_settings_are_not_pooled_in_silence(db_copy, capsys):
    import_league(replace(SMALL, start_year=2029, games_per_team=2), db_copy)
    pooled = "--model", "si", "--season", "2029-30..2030-31"
    run(db_copy, "fit", "--model", "si", "--target", "shot")
    export(db_copy, "actions", *pooled)
    warnings = capsys.readouterr().err
    assert "settings differ: target goal against target shot" in warnings and "not in goals" in warnings
    export(db_copy, "actions", *pooled, "--target", "goal")
    assert "warning" not in capsys.readouterr().err
