"""Scrapers' tables, with the gaps and faults that real ones have. The players are fictional."""

import gzip
import math
from pathlib import Path

import pytest

from store.assembly.merge import assemble
from store.errors import UnrecognisedFile
from store.record import BENCH_MINOR, MARKERS, PENALTY_SHOT
from tests.shared import SAMPLES, needs_real_data
from tests.store import tables
from tests.store.builders import game_of, on_ice, read_records, seconds_of, who

FAULTS = Path(__file__).parents[2] / "fixtures" / "faults" / "nhl"


def fault(path):
    return (FAULTS / path).read_bytes()


def record_of(rows):
    [record] = read_records(tables.to_csv(rows).encode(), "games.csv")
    assert record.problem == ""
    return record


def test_a_name_that_r_has_numbered_is_no_second_player():
    game = game_of(fault("impossible-line-ups/play_by_play.csv"))
    assert [row.name for row in game.appearances if "Finch" in row.name] == ["Ada Finch"]
    [goal] = [event for event in game.events if event.type == "goal"]
    assert (goal.home_skaters, goal.away_skaters, len(on_ice(game, goal.stint))) == (5, 5, 12)


def test_a_bench_minor_is_the_teams_alone():
    game = game_of(fault("bench-minor-server/events.csv"))
    [penalty] = [event for event in game.events if event.type == "penalty"]
    assert (penalty.home, who(game, penalty.player), penalty.minutes) == (1, None, 2)


@pytest.mark.parametrize(
    ("description", "player", "severity"),
    [
        ("T.B TEAM\xa0Delay of game(2 min) Served By: #3 LARK", None, BENCH_MINOR),
        ("T.B Delaying the game(2 min) Served By: #3 LARK", None, BENCH_MINOR),
        ("T.B #3 LARK Roughing(2 min) Served By: #4 WREN", "103", ""),
        ("T.B #3 LARK Roughing(2 min) Served By: #9 LARK", "103", ""),
        ("T.B #3 LARK Player leaves bench(2 min)", "103", ""),
        ("T.B #3 LARK PS-Hooking on breakaway(0 min)", "103", PENALTY_SHOT),
    ],
)
def test_a_penaltys_words_say_whose_it_is(description, player, severity):
    row = tables.scraper_row("PENL", 9, "T.B", 103, p1_name="CY LARK", Description=description)
    [penalty] = record_of([row]).plays
    assert (penalty.player, penalty.severity) == (player, severity)


@pytest.mark.parametrize("goalie_column", [b"_Goalie", b"_Other"])
def test_goalies_are_found_by_name_or_by_their_place(goalie_column):
    game = game_of(fault("goalies-by-name-only/events.csv").replace(b"_Goalie", goalie_column))
    positions = {row.name.split()[1]: row.position for row in game.appearances if row.home}
    assert positions == {"Finch": "F", "Wren": "F", "Lark": "F", "Heron": "D", "Crane": "D", "Swift": "G"}
    assert [who(game, event.goalie) for event in game.events] == ["9000205", "9000105"] * 6


def test_changes_with_names_alone_are_shifts():
    game = game_of(fault("changes-by-name-only/play_by_play.csv"))
    assert (game.toi_source, seconds_of(game, 9000104), seconds_of(game, 9000106)) == ("shifts", 20, 1180)


def named_row(event, second, side, name="", player="", **more):
    blank = tables.hockeyr_rows()[-2]
    actor = {"event_player_1_name": name, "event_player_1_id": player}
    return blank | {"event_type": event, "period_seconds": second, "event_team_type": side} | actor | more


def namesakes(second_side):
    return [
        named_row("CHANGE", 0, "home", players_on="Ada Finch", players_off="None"),
        named_row("CHANGE", 5, second_side, players_on="Ada Finch", players_off="None"),
        named_row("SHOT", 10, second_side, "Ada.Finch", 8000201),
        named_row("SHOT", 20, "home", "Ada.Finch", 8000101),
    ]


def test_namesakes_are_told_apart_by_their_side():
    record = record_of(namesakes("away"))
    shifts = [(shift.team, shift.player, shift.start) for shift in record.shifts]
    assert (shifts, record.faults) == ([("home", "8000101", 0), ("away", "8000201", 5)], [])


def test_namesakes_on_one_team_are_a_fault():
    [reason] = record_of(namesakes("home")).faults
    assert "line 2" in reason and "two players named Ada Finch" in reason


def test_a_namesake_who_has_no_play_is_known_by_her_team_in_other_games():
    elsewhere = {"game_id": 2023020002}
    rows = [
        named_row("CHANGE", 0, "home", players_on="Ada Finch"),
        named_row("PERIOD_END", 1200, ""),
        named_row("SHOT", 5, "away", "Ada.Finch", 8000001, event_team_abbr="AWY", **elsewhere),
        named_row("SHOT", 9, "home", "Ada.Finch", 8000101, event_team_abbr="HOM", **elsewhere),
    ]
    first, _ = read_records(tables.to_csv(rows).encode(), "a")
    assert [shift.player for shift in first.shifts] == ["8000101"]


def test_a_first_name_may_be_spelled_otherwise_in_the_changes():
    change = named_row("CHANGE", 0, "home", players_on="Adaline Finch")
    record = record_of([change, named_row("SHOT", 9, "home", "Ada.Finch", 8000101)])
    assert [shift.player for shift in record.shifts] == ["8000101"]


def test_no_row_is_dropped_unreported():
    record = record_of([*tables.scraper_rows(), tables.scraper_row("CHL", 9), tables.scraper_row("GAOL", 9)])
    assert record.repairs == {"rows that are no plays left out": 1}
    assert record.faults == ["games.csv: line 8, column Event: `GAOL` is no known event, and was left out"]


def test_the_final_score_is_taken_unless_shootout_goals_are_in_it():
    end = tables.scraper_row("GEND", 1200, Home_Score=2, Away_Score=0)
    assert record_of([*tables.scraper_rows(), end]).home_goals == 2
    shootout = [tables.scraper_row("GOAL", 0, "T.B", 101, Period=5), tables.scraper_row("SOC", 0, Period=5)]
    record = record_of([*tables.scraper_rows(), *shootout, end])
    assert (record.home_goals, record.plays[-1].shootout) == (None, True)


def test_a_final_score_that_lacks_the_overtime_goal_is_brought_up_to_date():
    goal = named_row("GOAL", 133, "home", period=4, home_score=5, away_score=4, home_final=4, away_final=4)
    record = record_of([goal])
    assert (record.home_goals, record.away_goals) == (5, 4)


def chickenstats_row(event, second, team, first, second_player=("", "", ""), **more):
    row = {"game_id": 2023020001, "period": 1, "period_seconds": second, "event": event, "event_team": team}
    row |= {"home_team": "HOM", "away_team": "AWY", "coords_x": 60, "coords_y": 5, "player_3_api_id": ""}
    for slot, (name, player, role) in (("player_1", first), ("player_2", second_player)):
        row |= {slot: name, f"{slot}_api_id": player, f"{slot}_type": role}
    return row | more


def test_chickenstats_gives_a_block_to_the_shooter_and_a_bench_minor_to_nobody():
    finch = "ADA FINCH", 8000101
    rows = [
        chickenstats_row("BLOCK", 5, "AWY", ("GIL OTTER", 8000201, "BLOCKER"), (*finch, "SHOOTER")),
        chickenstats_row("PENL", 9, "HOM", ("BENCH", "BENCH", ""), (*finch, "SERVED BY"), penalty_length=2),
    ]
    assert [(play.home, play.player, play.other, play.severity) for play in record_of(rows).plays] == [
        (True, "8000101", "8000201", ""),
        (True, None, None, BENCH_MINOR),
    ]


@pytest.mark.parametrize(
    ("header", "tool"),
    [
        (fault("other-scrapers/evolving_style_pbp.csv").decode(), "Evolving Hockey"),
        ("shotID,homeTeamCode,awayTeamCode,season,game_id,period,team,event", "MoneyPuck's shot data"),
        ("playerId,season,name,team,position,situation,games_played,icetime", "a MoneyPuck table"),
        (",Player,Team,Position,GP,TOI,CF,CA,CF%,SCF,SCA,HDCF,HDCA", "Natural Stat Trick"),
        ("season;gcode;refdate;event;period;seconds;etype;ev.team;ev.player.1", "nhlscrapr"),
        (",,,,,,Scoring\nRk,Player,Age,Tm,Pos,GP,G,A,PTS", "Hockey-Reference"),
    ],
    ids=lambda value: value[:12],
)
def test_a_known_tools_table_is_refused_by_name(header, tool):
    with pytest.raises(UnrecognisedFile, match=f"{tool}.*hockeytui fetch"):
        read_records(header.encode(), "a.csv")


def sample(path, lines=None):
    return b"".join(gzip.decompress((SAMPLES / path).read_bytes()).splitlines(keepends=True)[:lines])


@needs_real_data
def test_real_chickenstats_equals_the_nhls_own_account():
    ours = game_of(sample("other-tools/chickenstats-play-by-play.csv.gz"))
    official = game_of(*(path.read_bytes() for path in (SAMPLES / "html-shifts").iterdir()))

    def actions(game):
        return sorted(
            ((event.period, event.second, event.type, event.home, event.minutes, event.penalty_shot),
             [who(game, slot) or "" for slot in (event.player, event.other, event.assist1, event.goalie)],
             (event.x, event.y))
            for event in game.events if event.type not in MARKERS
        )  # fmt: skip

    assert (ours.status, ours.home_goals, ours.away_goals) == ("complete", 5, 3)
    for (*read, place), (*expected, expected_place) in zip(actions(ours), actions(official), strict=True):
        assert read == expected
        assert math.dist(place, expected_place) < 1.5  # the two copies differ by a foot
    for row in official.appearances:
        assert seconds_of(ours, row.player_id) == seconds_of(official, row.player_id)


@needs_real_data
def test_real_changes_give_the_same_shifts_without_their_ids():
    table = sample("hockeyr/play_by_play_2023_24.csv.gz", lines=4000)
    with_ids = read_records(table, "a")[:4]
    by_name = read_records(table.replace(b'"ids_o', b'"was_o', 2), "a")[:4]
    assert all(len(record.shifts) > 600 for record in by_name)
    assert [record.shifts for record in by_name] == [record.shifts for record in with_ids]


@needs_real_data
def test_real_hockeyr_of_2021_has_one_sebastian_aho():
    records = read_records(sample("other-tools/hockeyr-2021-22.csv.gz", lines=9000), "a")
    game = assemble([record for record in records if record.game_id == "2021020012"])
    assert [row.player_id for row in game.appearances if "Aho" in row.name] == ["8478427"]
    assert (game.toi_source, game.home_goals, game.away_goals) == ("shifts", 6, 3)


@needs_real_data
def test_real_early_hockey_scraper():
    records = read_records(sample("other-tools/hockey-scraper-early-version.csv.gz"), "a")
    game = assemble(records[:1])
    assert (len(records), game.home_goals, game.away_goals) == (10, 5, 4)
    assert {row.name for row in game.appearances if row.position == "G"} == {
        "Craig Anderson",
        "Frederik Andersen",
    }
    assert all(event.goalie >= 0 for event in game.events if event.type == "shot")


@needs_real_data
def test_real_shift_charts_saved_as_csv():
    records = read_records(sample("other-tools/nhl-shift-charts-2022.csv.gz"), "a")
    assert (len(records), sum(len(record.shifts) for record in records)) == (30, 22746)
