"""A club's hand-kept sheets. Every name and game is fictional."""

import datetime as dt
import io

import pytest
import xlsxwriter

from store.errors import LimitError, ReadError
from store.readers.club.club_actions import resembled_action
from store.record import BENCH_MINOR, PENALTY_SHOT
from tests.store.builders import game_of, read_records, who
from tests.store.files.test_archives import zipped
from tests.store.tables import club_row, to_csv


def record_of(rows):
    [record] = read_records(to_csv(rows).encode(), "ours.csv")
    assert not record.problem
    return record


def full_game():
    """1-1 after one period, with shifts and goalies. The Foxes' goal is on line 4."""
    plays = [
        club_row("shot", "0:10", player="owl1", x=70, y=3),
        club_row("goal", "2:10", player="owl1", x=80, y=-1),
        club_row("goal", "12:34", "Foxes", "fox1", x=60, y=-9),
        club_row("shot", "19:05", "Foxes", "fox2", x=40, y=20),
    ]
    shifts = [
        club_row("shift", "0:00", team, f"{prefix}{number}", end="20:00", position=position)
        for team, prefix in (("Owls", "owl"), ("Foxes", "fox"))
        for number, position in enumerate("CLRDDG", 1)
    ]
    return [row | {"date": "2025-01-18"} for row in plays + shifts]


def changed(row_number, **cells):
    rows = full_game()
    rows[row_number] |= cells
    return rows


def test_goalies_are_known_from_their_shifts():
    game = game_of(to_csv(full_game()))
    assert game.status == "complete"
    assert [who(game, event.goalie) for event in game.events] == ["fox6", "fox6", "owl6", "owl6"]


@pytest.mark.parametrize(
    ("line_up", "players"),
    [
        ("Ek, Kim|Alm, Ida|Vik, Per", 3),
        ("Ek, Kim|Alm, Ida|Vik, Per|Bok, Eva|Sand, Jan", 5),
        ("EK,KIM; Van Alm, Ida Maria", 2),
        ("Ek, Kim, Alm, Ida, Vik, Per", 3),
        ("Kim Ek, Ida Alm, Per Vik", 3),
        ("Ek, Kim", 1),
    ],
)
def test_a_surname_may_come_first(line_up, players):
    away = "Rask, Bo|Holm, Mia|Falk, Leo"
    record = record_of([club_row("shot", 30, player="Ek, Kim", home_on_ice=line_up, away_on_ice=away)])
    assert len(record.roster) == players + 3
    assert {"Kim Ek", "Bo Rask"} <= {person.name for person in record.roster}
    assert record.plays[0].player in record.plays[0].home_on_ice


@pytest.mark.parametrize("line_up", ["o1,o2,o3|o4,o5", "Ek,Alm,Vik,Bok,Sand", "Ek Alm Vik Bok Sand"])
def test_commas_and_spaces_still_part_players(line_up):
    assert len(record_of([club_row("shot", 30, player="Ek", home_on_ice=line_up)]).plays[0].home_on_ice) == 5


def test_a_player_or_team_is_one_whatever_the_case():
    rows = [club_row("shot", 30, "OWLS", "kim ek"), club_row("goal", 60, player="Kim Ek", home_team="owls")]
    record = record_of([*rows, club_row("hit", 90, "Foxes", "Ola Vik", opponent="KIM EK")])
    assert [person.id for person in record.roster] == ["Kim Ek", "Ola Vik"]
    assert [play.home for play in record.plays] == [True, True, False]


def test_a_player_or_team_is_one_across_games(db, load):
    second = club_row("shot", 30, "OWLS", "kim ek", game_id=2, home_team="OWLS")
    load({"ours.csv": to_csv([club_row("shot", 30, player="Kim Ek"), second])})
    assert db.execute("SELECT DISTINCT player_id FROM appearances").fetchall() == [("Kim Ek",)]
    assert db.execute("SELECT DISTINCT home FROM games").fetchall() == [("Owls",)]


@pytest.mark.parametrize(
    ("action", "standard"),
    [
        *((action, "goal") for action in ("pp_goal", "goal_en", "gaol", "goals", "ppg", "ppgoal")),
        ("slap_shot", "shot"),
        ("shot_blocked", "blocked_shot"),
        ("face_off_win", "faceoff"),
        ("penlty", "penalty"),
        *((action, None) for action in ("goalie_change", "no_goal", "stretch_pass", "zone_exit", "pass")),
    ],
)
def test_actions_that_look_like_standard_ones(action, standard):
    assert resembled_action(action) == standard


def test_a_possible_goal_keeps_a_game_partial_unless_the_final_score_rules_it_out():
    rows = changed(2, event="PP goal")
    assert "`PP goal` looks like `goal`" in record_of(rows).notes[0]
    game = game_of(to_csv(rows))
    assert game.status == "partial"
    assert "line 4: `PP goal` may be a goal" in game.reason
    rows[0] |= {"home_goals": 1, "away_goals": 0}
    assert game_of(to_csv(rows)).status == "complete"


@pytest.mark.parametrize("row_number", [0, 2, -1])
def test_a_row_without_a_game_id_joins_the_game_around_it(row_number):
    assert record_of(changed(row_number, game_id="")) == record_of(full_game())


def test_an_id_may_stand_on_a_games_first_row_alone():
    rows = [club_row("shot", 30 + row, game_id=game_id) for row, game_id in enumerate([1, "", "", 2, ""])]
    records = read_records(to_csv(rows).encode(), "a")
    assert [(len(record.plays), record.faults) for record in records] == [(3, []), (2, [])]


def test_a_row_that_could_be_either_games_is_a_fault_of_both():
    rows = [club_row("shot", 30 + row, game_id=game_id) for row, game_id in enumerate([1, 1, "", 2, 2])]
    first, second = read_records(to_csv(rows).encode(), "a")
    assert first.faults == second.faults
    assert "line 4: the game is left blank" in first.faults[0]


def test_a_play_without_an_event_is_a_fault_but_a_prepared_row_is_not():
    assert record_of(changed(2, event="")).faults == ["ours.csv: line 4: dropped, as `event` is blank"]
    assert record_of([*full_game(), club_row("", "", "", "")]).faults == []


@pytest.mark.parametrize(
    ("shot", "types"),
    [
        ({"clock": 540, "x": 80, "y": 0}, ["goal"]),
        ({"clock": 540}, ["goal"]),
        ({"clock": 539, "x": 80, "y": 0}, ["goal"]),
        ({"clock": 539, "x": 60, "y": 9}, ["shot", "goal"]),
        ({"clock": 540, "player": 102}, ["shot", "goal"]),
    ],
)
def test_a_shot_row_for_a_goal_is_the_same_attempt_but_a_rebound_is_not(shot, types):
    record = record_of([club_row("shot", 0) | shot, club_row("goal", 540, x=80, y=0)])
    assert [play.type for play in record.plays] == types


@pytest.mark.parametrize("cells", [{"period": "SO"}, {"period": "SO", "clock": ""}, {"event": "SO goal"}])
def test_a_shootout_decides_the_winner_and_nothing_else(cells):
    game = game_of(to_csv([*full_game(), club_row("goal", "0:00", "Foxes", "fox1") | cells]))
    assert (game.winner, game.decided_in, game.status) == ("away", "shootout", "complete")
    assert game.events == game_of(to_csv(full_game())).events


def test_metres_become_feet():
    rows = [row | {axis: row[axis] * 0.3048 for axis in "xy"} for row in full_game()[:4]]
    record = record_of(rows)
    assert [(play.x, play.y) for play in record.plays] == [(70, 3), (80, -1), (60, -9), (40, 20)]
    assert "read as metres" in record.notes[0]
    assert record_of([row | {"units": "ft"} for row in rows]).plays[0].x == pytest.approx(21.336)


def test_dot_clocks_are_minutes_and_seconds():
    [record] = read_records(to_csv(full_game()).replace(":", ".").encode(), "a")
    assert [play.second for play in record.plays] == [10, 130, 754, 1145]
    assert record.shifts[0].end == 1200


def test_clocks_that_may_be_decimal_minutes_are_refused():
    game = game_of(to_csv([club_row("shot", 2.5), club_row("shot", 12.75, period=2)]))
    assert "a clock in minutes" in game.reason


@pytest.mark.parametrize(
    ("cells", "severity"),
    [
        ({"detail": "Too many men"}, BENCH_MINOR),
        ({"player": "Bench"}, BENCH_MINOR),
        ({"event": "bench minor"}, BENCH_MINOR),
        ({"penalty_shot": "yes"}, PENALTY_SHOT),
        ({"detail": "hooking"}, ""),
    ],
)
def test_a_penaltys_severity(cells, severity):
    record = record_of([club_row("penalty", 30, minutes=2) | cells])
    assert (record.plays[0].type, record.plays[0].severity) == ("penalty", severity)
    assert "Bench" not in [person.id for person in record.roster]


@pytest.mark.parametrize("scores", [[(1, 1)] * 3, [(0, 0), (1, 0), (1, 1)], [(0, 0), (0, 0), (1, 0)]])
def test_the_score_may_be_final_or_running(scores):
    rows = [
        row | {"home_goals": home, "away_goals": away}
        for row, (home, away) in zip(full_game(), scores, strict=False)
    ]
    record = record_of(rows)
    assert (record.home_goals, record.away_goals) == (1, 1)


def test_passes_births_and_hands_are_kept():
    row = club_row("pass", 30, receiver=102, target_x=40, target_y=-5, completed="no")
    record = record_of([row | {"birth_date": "14/2/2001", "shoots": "left"}])
    [play] = record.plays
    assert (play.receiver, play.target_x, play.target_y, play.completed) == ("102", 40, -5, False)
    assert (record.roster[0].birth_date, record.roster[0].shoots) == ("2001-02-14", "L")
    assert "line 2, column shoots" in record_of([row | {"shoots": "both"}]).notes[0]


def workbook(sheets, clock=lambda minutes, seconds: f"{minutes}:{seconds:02d}", more=lambda sheet: None):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        formats = {dt.date: "yyyy-mm-dd", dt.time: "h:mm", dt.timedelta: "[mm]:ss"}
        book.add_worksheet("Notes").write(0, 0, "Our season")
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            header = list(dict.fromkeys(column for row in rows for column in row))
            sheet.write_row(2, 1, header)
            for line, row in enumerate(rows, 3):
                for column, cell in row.items():
                    if cell is None:
                        continue
                    if column == "date":
                        cell = dt.date.fromisoformat(cell)
                    elif column in ("clock", "end"):
                        cell = clock(*map(int, cell.split(":")))
                    style = book.add_format({"num_format": formats.get(type(cell), "General")})
                    sheet.write(line, 1 + header.index(column), cell, style)
            more(sheet)
    return data.getvalue()


@pytest.mark.parametrize(
    "clock",
    [
        lambda minutes, seconds: f"{minutes}:{seconds:02d}",
        dt.time,  # as when 12:34 is typed
        lambda minutes, seconds: 60 * minutes + seconds,
    ],
)
def test_a_workbook_reads_as_its_csv(clock):
    assert game_of(workbook({"Game": full_game()}, clock)) == game_of(to_csv(full_game()))


def test_durations_read_as_clocks():
    data = workbook({"Game": full_game()}, lambda minutes, seconds: dt.timedelta(0, 60 * minutes + seconds))
    assert game_of(data) == game_of(to_csv(full_game()))


def test_plays_and_shifts_may_have_sheets_of_their_own_in_a_zipped_workbook(load):
    data = workbook({"Plays": full_game()[:4], "Shifts": full_game()[4:]})
    report = load({"season.zip": zipped({"ours.xlsx": data})})
    assert [game.status for game in report.games] == ["complete"]


def test_a_sheet_with_only_a_header_is_a_fault_unless_another_has_rows():
    blank = [dict.fromkeys(full_game()[0])]
    with pytest.raises(ReadError, match="sheet Next has a header, but no rows"):
        read_records(workbook({"Next": blank}), "a")
    assert game_of(workbook({"Next": blank, "Game": full_game()})) == game_of(to_csv(full_game()))


def test_a_workbooks_error_mark_is_named_by_its_line():
    data = workbook({"Game": full_game()}, more=lambda sheet: sheet.write_formula("J5", "=Z0", None, "#REF!"))
    assert "sheet Game: line 5, column x: `#REF!`" in game_of(data).reason


def test_a_workbook_that_is_cut_short_or_too_wide_is_refused():
    with pytest.raises(ReadError, match="damaged"):
        read_records(workbook({"Game": full_game()})[:-300], "a")
    with pytest.raises(LimitError, match="stray cells"):
        read_records(workbook({"Game": full_game()}, more=lambda sheet: sheet.write("XFD1048576", 1)), "a")


def test_a_windows_thumbnail_cache_is_ignored(load):
    report = load({"Thumbs.db": bytes.fromhex("d0cf11e0a1b11ae1") + bytes(2000)})
    assert not report.failed
    assert "no workbook" in report.ignored[0][1]
