from pathlib import Path

import pytest

from tests.store import tables
from tests.store.builders import game_of, read_records, seconds_of, who
from tests.store.tables import AWAY_LINE, HOME_LINE, club_row, to_csv


def test_irl_dk_outcomes_fold_into_the_choices_that_led_to_them():
    game = game_of(tables.IRL_DK)
    assert [event.type for event in game.events] == [
        "faceoff",
        "lpr",
        "pass",
        "pass",
        "shot1timer",
        "goal",
        "shot",
    ]
    faceoff, goal = game.events[0], game.events[5]
    assert [who(game, slot) for slot in (faceoff.player, faceoff.other)] == ["21", "11"]
    assert [who(game, slot) for slot in (goal.player, goal.assist1, goal.assist2)] == ["21", "23", "22"]
    assert (goal.x, goal.y, goal.home_skaters, goal.away_skaters) == (70, -5, 4, 5)


def test_irl_dk_teams_keep_their_side_when_they_change_ends():
    game = game_of(tables.IRL_DK)
    last = game.events[-1]
    assert (game.home, last.home, last.period, last.second, last.x, last.home_lead) == ("1", 1, 2, 10, 60, -1)


def test_an_irl_dk_game_is_known_by_its_content(load):
    other = tables.IRL_DK.replace(",23,", ",24,")
    assert len(load({"a.csv": tables.IRL_DK, "b.csv": tables.IRL_DK, "c.csv": other}).games) == 2


def test_big_data_cup():
    game = game_of(tables.BIG_DATA_CUP)
    assert (game.date, game.home, game.away, game.home_goals) == ("2022-02-08", "Owls", "Foxes", 1)
    assert [
        (event.type, event.second, event.x, event.home_skaters, event.home_goalie) for event in game.events
    ] == [
        ("faceoff", 0, 0, 5, 1),
        ("pass", 10, 30, 4, 1),
        ("blocked_shot", 100, 60, 6, 0),
        ("goal", 20, 80, 3, 1),
    ]
    assert {row.name: row.home for row in game.appearances} == {
        "Åsa Lind": True,
        "Zoé Roy": False,
        "Kim Ek": False,
    }


def test_the_big_data_cups_two_layouts_give_the_same_game():
    of_2021 = game_of(tables.BIG_DATA_CUP_2021)
    assert of_2021 == game_of(tables.BIG_DATA_CUP)
    assert len(of_2021.events) == 4


def test_club_csv_keeps_its_own_actions():
    [record] = read_records(tables.CLUB.encode(), "a")
    game = game_of(tables.CLUB)
    assert (record.default_league, record.default_season) == ("Club", "2024-25")
    assert [(event.type, event.second) for event in game.events][:3] == [
        ("faceoff", 7), ("stretch_pass", 12), ("zone_entry", 754),
    ]  # fmt: skip
    assert game.appearances[game.events[3].assist1][2:5] == ("Zoé Roy", True, "D")


def test_club_shifts_and_roster_may_have_files_of_their_own():
    shifts = [club_row("shift", "0:00", "Owls", player, end="1:30") for player in HOME_LINE[:5]]
    shifts += [club_row("shift", "0:00", "away", player, end="2:00") for player in AWAY_LINE[:5]]
    roster = [club_row("roster", "", period="", name="Åsa Lind", position="lw")]
    game = game_of(to_csv([club_row("pass", 30)]), to_csv(shifts), to_csv(roster))
    assert (game.status, game.toi_source, seconds_of(game, 101)) == ("complete", "shifts", 90)
    assert game.appearances[0][2:5] == ("Åsa Lind", True, "L")


def listed(second, home):
    return club_row(
        "pass", second, home_on_ice="|".join(map(str, home)), away_on_ice=" ".join(map(str, AWAY_LINE))
    )


@pytest.mark.parametrize("goalies", [([130], [131]), ([], [])], ids=["listed", "not listed"])
def test_without_positions_a_full_side_is_five_skaters_and_a_goalie(goalies):
    """The lines change every minute, the goalie once, and the net is empty at the end."""
    lines = [101, 102, 103, 104, 105], [106, 107, 108, 109, 110]
    rows = [listed(minute * 60, lines[minute % 2] + goalies[minute > 7]) for minute in range(19)]
    game = game_of(to_csv([*rows, listed(1190, [*lines[1], 111])]))
    assert [(event.home_skaters, event.home_goalie) for event in game.events] == [(5, 1)] * 19 + [(6, 0)]


def test_club_locations_may_be_fixed_to_the_rink():
    rows = [club_row("shot", 10, x=-70, y=5), club_row("shot", 20, "Foxes", 201, x=60, y=5)]
    assert [(event.x, event.y) for event in game_of(to_csv(rows)).events] == [(70, -5), (60, 5)]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([club_row("pass", 1, "Owl")], "line 2, column team: `Owl` is neither Owls nor Foxes"),
        (
            [club_row("pass", 1), club_row("pass", 2, "Foxes")],
            "line 3, column player: `101` puts 101 on both teams",
        ),
        (
            [club_row("pass", 1), club_row("pass", 2, away_team="Bats")],
            "line 3, column away_team: `Bats` differs",
        ),
        ([club_row("pass", "25:00")], "line 2, column clock: `25:00` is not a time within a period"),
        ([club_row("pass", second) for second in (1200, 900, 600, 300)], "countdown"),
        ([club_row("pass", second / 2) for second in range(40)], "a clock in minutes"),
        ([club_row("shot", 1, x=180, y=40)], "line 2, column x: `180` is off the rink"),
        ([club_row("shift", 50, end=20)], "line 2, column end: `20` is not a time after"),
        ([club_row("assist", 1)], "assists go in the columns"),
    ],
)
def test_club_mistakes_are_named(rows, message):
    game = game_of(to_csv(rows))
    assert game.status == "skipped"
    assert message in game.reason


def test_the_manuals_example_reads():
    manual = (Path(__file__).parents[3] / "docs" / "own-games.md").read_text(encoding="utf-8")
    game = game_of(manual.split("```csv\n")[1].split("```")[0])
    assert (game.status, game.home_goals, seconds_of(game, "owl9")) == ("complete", 1, 45)


def test_a_name_serves_as_an_id():
    [player] = game_of(to_csv([club_row("pass", 5, player="Kim Ek")])).appearances
    assert (player.player_id, player.name) == ("Kim Ek", "Kim Ek")


def passes_of(text):
    [record] = read_records(text.encode(), "a")
    passes = [play for play in record.plays if play.type == "pass"]
    return [(play.receiver, play.target_x, play.target_y, play.completed) for play in passes]


def with_columns(text, *lines):
    return "\n".join(f"{row},{more}" for row, more in zip(text.splitlines(), lines, strict=True))


CUP_2022 = with_columns(
    tables.BIG_DATA_CUP,
    "x_coord_2,y_coord_2,goals_for,goals_against",
    ",,0,0",
    "150,2.5,0,0",
    ",,0,1",
    ",,1,1",
)
CUP_2021 = with_columns(
    tables.BIG_DATA_CUP_2021,
    "X Coordinate 2,Y Coordinate 2,Home Team Goals,Away Team Goals",
    *(",,0,0", "150,2.5,0,0", ",,0,1", ",,1,1"),
)


@pytest.mark.parametrize("text", [CUP_2021, CUP_2022], ids=["2021", "2022"])
def test_the_cup_keeps_passes_and_a_final_score_that_has_the_last_goal(text):
    assert passes_of(text) == [("Kim Ek", 50, -40, False)]
    [record] = read_records(text.encode(), "a")
    assert (record.home_goals, record.away_goals) == (2, 1)


def test_the_cups_zone_entries_do_not_give_the_score():
    entry = "8/2/2022,2021,Cup - Owls,Cup - Foxes,home,4,290,3 on 3,Åsa Lind,Zone Entry,t,125,9,,,,,,0,3"
    [record] = read_records(f"{CUP_2022}\n{entry}".encode(), "a")
    assert (record.home_goals, record.away_goals) == (2, 1)


def test_the_cups_shootout_decides_the_winner():
    regulation = tables.BIG_DATA_CUP_2021.splitlines()[:-1]
    shootout = [
        "2022-02-08,Owls,Foxes,5,0:00,1,0,Owls,Åsa Lind,Shot,180,45,Wristshot,On Net,",
        "2022-02-08,Owls,Foxes,5,0:00,0,1,Foxes,Zoé Roy,Goal,180,45,Wristshot,On Net,",
    ]
    game = game_of("\n".join(regulation + shootout))
    assert (game.winner, game.decided_in, len(game.events)) == ("away", "shootout", 3)


def test_an_irl_dk_pass_is_completed_by_a_teammates_reception():
    text = tables.IRL_DK.replace(
        "3,23,2,pass", "2.5,11,1,block,0,-1,1,0,0,H\n3,23,2,reception,0,1,1,-40,20,A\n3,23,2,pass"
    )
    assert passes_of(text) == [("23", 40, -20, True), (None, None, None, False)]


def test_an_irl_dk_game_that_lacks_a_goal_says_so():
    assert read_records(tables.IRL_DK.encode(), "a")[0].faults == []
    [record] = read_records(tables.IRL_DK.replace("shot,-1", "shot,-2").encode(), "a")
    assert record.faults == ["a: line 12: goalDiff is -2, but the goals make it -1"]
