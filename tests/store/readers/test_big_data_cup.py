"""The Big Data Cup's later layouts. The teams and players here are fictional."""

from itertools import permutations

import pytest

from tests.store.builders import game_of, seconds_of, who

HEADER = (
    "Date,Home_Team,Away_Team,Period,Clock,Home_Team_Skaters,Away_Team_Skaters,Home_Team_Goals,Away_Team_Goals,"
    "Team,Player_Id,Event,X_Coordinate,Y_Coordinate,Detail_1,Detail_2,Player_Id_2,X_Coordinate_2,Y_Coordinate_2"
)
ONE_SECOND = (
    "1,19:50,5,5,0,0,Team A,7,Puck Recovery,-95,20,,,,,",
    "1,19:50,5,5,0,0,Team A,7,Play,-95,20,Direct,,9.0,-80,3",
    "1,19:50,5,5,0,0,Team A,9,Goal,-80,3,Snapshot,On Net,,,",
)
SKATERS = ("7", "9", "11", "12", "")


def events(one_second=ONE_SECOND):
    rows = [
        "1,20:00,5,5,0,0,Team B,7,Faceoff Win,0,0,Backhand,,7,,",
        "1,19:58,5,5,0,0,Team B,Go,Incomplete Play,-85,0,Direct,,,-60,30",
        *one_second,
        "4,04:00,5,5,1,0,Team B,,Shot,-70,5,Wristshot,On Net,,,",
    ]
    return "\n".join([HEADER, *(f"2025-10-11,Team A,Team B,{row}" for row in rows)])


def shifts(header, game):
    rows = [header + ",period,start_clock,end_clock"]
    for team in ("Team A", "Team B"):
        rows += [f"{game},{team},Go,{period},20:00,0:00" for period in (1, 4)]
        rows += [
            f"{game},{team},{number},{span}"
            for number in SKATERS
            for span in ("1,20:00,19:00", "4,5:01,3:30")
        ]
    return "\n".join(rows)


OF_2025 = shifts("Date,game_name,team_name,Player_Id", "10/11/2025,2025-10-11 - Team B at Team A")
OF_2026 = shifts("Date,Home_Team,Away_Team,Team,Player_Id", "2025-10-11,Team A,Team B")


def test_a_number_is_a_player_only_within_his_team():
    game = game_of(events())
    faceoff, miss = game.events[:2]
    assert [who(game, slot) for slot in (faceoff.player, faceoff.other, miss.player, miss.receiver)] == [
        f"2025-26 Team {name}" for name in ("B #7", "A #7", "B goalie", "B unnumbered")
    ]


@pytest.mark.parametrize("order", list(permutations(ONE_SECOND)))
def test_the_plays_of_one_second_follow_the_puck(order):
    game = game_of(events(order))
    recovery, setup, goal = game.events[2:5]
    assert (recovery.type, setup.type, goal.type) == ("puck_recovery", "pass", "goal")
    assert (setup.receiver, setup.completed) == (goal.player, 1)
    assert (setup.x, setup.y, setup.target_x, setup.target_y) == (95, -20, 80, -3)


@pytest.mark.parametrize("chart", [OF_2025, OF_2026], ids=["2025", "2026"])
def test_shifts_count_down_and_overtime_has_its_own_length(chart):
    game = game_of(chart, events())
    assert game.toi_source == "shifts"
    assert seconds_of(game, "2025-26 Team B #7") == seconds_of(game, "2025-26 Team A unnumbered") == 60 + 90


@pytest.mark.parametrize("step", [1, -1])
def test_events_and_shifts_join_in_either_order_also_with_the_month_first(db, load, step):
    month_first = events().replace("2025-10-11", "10/11/2025")
    for files in [{"shifts.csv": OF_2025}, {"2025-10-11.Team.B.@.Team.A.-.Events.csv": month_first}][::step]:
        load(files)
    assert db.execute("SELECT date, toi_source FROM games").fetchall() == [("2025-10-11", "shifts")]
