"""No command deletes or replaces a game unasked, or declines to in silence. Everyone here is fictional."""

import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from hockeytui.cli import main
from store.db.connection import refuse_network_share
from store.errors import DatabaseError
from store.labels import SeasonRange
from tests.store.builders import chart, play_by_play, shot, three_periods

HEADER = "game_id,date,home_team,away_team,period,clock,team,event,player,x,y\n"


def sheet(*plays, game="1,2025-01-18,Owls,Foxes", player="Kim Ek"):
    return HEADER + "".join(
        f"{game},{period},{clock},home,{event},{player},70,3\n" for period, clock, event in plays
    )


TWO_PLAYS = (1, "0:10", "shot"), (1, "2:10", "goal")


@pytest.fixture
def call(tmp_path, capsys):
    """`call("import", text)` gives the exit status and what was said. Tables are written to files first."""
    files = (tmp_path / f"file{number}.csv" for number in range(100))

    def as_argument(argument):
        if isinstance(argument, str) and "\n" not in argument:
            return argument
        file = next(files)
        file.write_bytes(argument if isinstance(argument, bytes) else argument.encode())
        return str(file)

    def run(*arguments):
        try:
            status = main(["--db", str(tmp_path / "x.db"), *map(as_argument, arguments)])
        except SystemExit as exit:
            status = exit.code
        return status, capsys.readouterr().err

    return run


@pytest.fixture
def query(tmp_path):
    def rows(sql):
        with closing(sqlite3.connect(tmp_path / "x.db")) as db:
            return db.execute(sql).fetchall()

    return rows


@pytest.fixture
def three_seasons(call):
    games = [play_by_play(game_id=game) for game in (2021020001, 2022020001, 2022020002, 2023020001)]
    assert call("import", *games)[0] == 0


@pytest.mark.parametrize(
    "arguments",
    [
        [""], [" "], [".."], ["..2022-23"], ["2021-22.."], ["..."], ["0..9"], ["2023-24..2021-22"], [],
        ["2022-23", "--game", ""], ["", "--game", "2022020001"], ["2022-23", "--league", ""],
    ],
    ids=repr,
)  # fmt: skip
def test_remove_takes_only_what_was_named_in_full(three_seasons, call, query, arguments):
    assert call("remove", *arguments)[0] == 2
    assert query("SELECT count(*) FROM v_games") == [(4,)]


def test_remove_takes_a_closed_range(three_seasons, call, query):
    assert call("remove", "20212022..2022-23")[0] == 0
    assert query("SELECT season FROM v_seasons") == [("2023-24",)]


def test_remove_takes_single_games_and_then_their_empty_season(three_seasons, call, query):
    assert call("remove", "--game", "2022020001", "--game", "nothing")[0] == 1
    assert query("SELECT count(*) FROM v_games") == [(4,)]
    assert call("remove", "--game", "2022020001", "--game", "2021020001")[0] == 0
    assert query("SELECT game_id FROM v_games ORDER BY 1") == [("2022020002",), ("2023020001",)]
    assert query("SELECT count(*) FROM seasons") == [(2,)]


def test_a_game_id_that_two_seasons_have_needs_its_season(call, query):
    call("import", sheet(*TWO_PLAYS), sheet(*TWO_PLAYS, game="1,2026-01-18,Owls,Foxes"))
    assert call("remove", "--game", "1")[0] == 2
    assert call("remove", "2024-25", "--game", "1")[0] == 0
    assert query("SELECT season FROM v_games") == [("2025-26",)]


@pytest.mark.parametrize(
    ("text", "held"),
    [("20122013", [1]), ("2012-13..", [1, 2]), ("..2012/13", [0, 1]), (" 2011-2012 .. 2013-14", [0, 1, 2])],
)
def test_a_range_of_seasons(text, held):
    labels = ["2011-12", "2012-13", "2013-14"]
    assert SeasonRange.parse(text).among(labels) == [labels[index] for index in held]


@pytest.mark.parametrize(
    "other", ["1,2025-01-25,Hares,Lynx", "1,2025-01-25,Owls,Foxes", "1,2025-01-18,Owls,Lynx"]
)
def test_another_game_under_the_same_id_is_refused(call, query, other):
    second = sheet(*TWO_PLAYS, game=other)
    call("import", sheet(*TWO_PLAYS))
    status, said = call("import", second)
    assert status == 1 and "refused" in said and "Foxes at Owls, 2025-01-18" in said and "--replace" in said
    assert query("SELECT date, home, away FROM v_games") == [("2025-01-18", "Owls", "Foxes")]
    status, said = call("import", "--replace", second)
    assert status == 0 and "replaced" in said
    assert query("SELECT date, home, away FROM v_games") == [tuple(other.split(",")[1:])]


def test_two_games_under_one_id_in_one_import(call, query):
    _, said = call("import", sheet(*TWO_PLAYS), sheet(TWO_PLAYS[0], game="1,2025-01-25,Hares,Lynx"))
    assert "file1.csv (Lynx at Hares, 2025-01-25) is refused" in said
    assert query("SELECT home FROM v_games") == [("Owls",)]


def test_undated_games_of_the_same_teams_are_told_apart_by_their_plays(call):
    first, second = (
        sheet(*((1, f"{minute}:{seconds}", "shot") for minute in range(20)), game="1,,Owls,Foxes")
        for seconds in (10, 40)
    )
    call("import", first)
    assert call("import", second)[0] == 1


def test_another_nhl_game_under_the_same_id_is_refused(call, query):
    call("import", play_by_play())
    teams = {"homeTeam": {"id": 1, "abbrev": "AAA"}, "awayTeam": {"id": 2, "abbrev": "BBB"}}
    assert call("import", play_by_play(**teams))[0] == 1
    assert query("SELECT home FROM v_games") == [("HOM",)]


def test_a_shorter_correction_gets_a_warning_and_needs_replace(call, query):
    call("import", sheet(*TWO_PLAYS, (1, "5:00", "goal")))
    status, said = call("import", sheet(*TWO_PLAYS))
    assert status == 0 and "is shorter, with 2 rows where 3 are stored" in said and "--replace" in said
    assert query("SELECT home_goals FROM v_games") == [(2,)]
    call("import", "--replace", sheet(*TWO_PLAYS))
    assert query("SELECT home_goals FROM v_games") == [(1,)]


def test_a_file_that_would_drop_stored_periods_gets_a_warning(call, query):
    call("import", sheet(*TWO_PLAYS))
    _, said = call("import", sheet((2, "1:00", "shot"), (2, "2:00", "shot"), (3, "2:00", "shot")))
    assert "lacks the stored plays of period 1" in said
    assert query("SELECT DISTINCT period FROM v_events") == [(1,)]


def test_a_replacement_is_told_and_an_unreadable_file_replaces_nothing(call, query):
    call("import", play_by_play(), chart())
    _, said = call("import", play_by_play([*three_periods(), shot(500)]))
    assert "replaced for 2023020001" in said
    call("import", "--replace", play_by_play(gameState="LIVE"))
    assert query("SELECT events FROM v_games") == [(4,)]


def undated_shifts():
    rows = [
        f"1,Owls,Foxes,1,0:00,20:00,{side},shift,{side}{number}\n"
        for side in ("home", "away")
        for number in range(5)
    ]
    return "game_id,home_team,away_team,period,clock,end,team,event,player\n" + "".join(rows)


@pytest.mark.parametrize("order", [[(0, 1)], [(0,), (1,)], [(1,), (0,)], [(1,), (0, 1), (1,)]], ids=str)
def test_shifts_without_a_date_join_their_game(call, query, order):
    files = sheet(*TWO_PLAYS, player="home1"), undated_shifts()
    for together in order:
        call("import", *(files[index] for index in together))
    assert query("SELECT season, status, toi_source FROM v_games") == [("2024-25", "complete", "shifts")]
    assert query("SELECT count(*) FROM seasons") == [(1,)]


def test_one_league_team_and_player_whatever_the_case_across_imports(call, query):
    call("import", "--league", "Town", sheet(*TWO_PLAYS))
    call("import", "--league", "TOWN", sheet(*TWO_PLAYS, game="2,2025-01-19,OWLS,foxes", player="kim ek"))
    assert query("SELECT DISTINCT league, home, away FROM v_games") == [("Town", "Owls", "Foxes")]
    assert query("SELECT DISTINCT player_id, name FROM v_rosters") == [("Kim Ek", "Kim Ek")]


def test_an_import_lists_the_custom_actions(call):
    _, said = call("import", sheet(*TWO_PLAYS, (1, "3:00", "Zone entry"), (1, "4:00", "zone entry")))
    assert "zone_entry (2)" in said


@pytest.mark.parametrize("path", [r"\\host\share\hockey.db", r"\\?\UNC\host\share\hockey.db"])
def test_a_database_on_a_windows_share_is_refused_in_a_sentence(path):
    with pytest.raises(DatabaseError, match="network share"):
        refuse_network_share(PureWindowsPath(path))
    refuse_network_share(PureWindowsPath(r"\\?\C:\hockey.db"))
