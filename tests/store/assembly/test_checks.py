"""What makes a game `complete`: each fault is repaired, or named."""

import pytest

from store.assembly.merge import assemble
from store.record import GameRecord, Person, Play
from tests.store.assembly.test_rules import fault_files, game_from, goal
from tests.store.builders import (
    chart,
    full_shifts,
    game_of,
    on_ice,
    play,
    play_by_play,
    read_records,
    seconds_of,
    shift,
    shot,
    three_periods,
)


def charted(plays=(), shifts=None, **fields):
    return game_of(play_by_play([*three_periods(), *plays], **fields), chart(shifts))


def most_players(game):
    return max(len(on_ice(game, stint.seq)) for stint in game.stints)


def test_a_slow_change_is_mended_by_taking_off_the_player_who_takes_no_part():
    change = [shift(101, 0, 304), shift(106, 300, 1200), shift(101, period=2), shift(101, period=3)]
    game = charted([shot(302, 101)], full_shifts(without=[101]) + change)
    assert (game.status, most_players(game)) == ("complete", 12)
    assert (seconds_of(game, 101), seconds_of(game, 106)) == (2400 + 304, 896)


def test_the_reported_manpower_takes_off_a_pulled_goalie():
    game = charted([shot(1150, period=3, code="1560")], [*full_shifts(), shift(106, 1100, 1200, 3)])
    assert (game.status, seconds_of(game, 130), seconds_of(game, 106)) == ("complete", 3500, 100)
    assert game.stints[-1].home_goalie == 0


@pytest.mark.parametrize(
    ("end", "reason", "left_out"),
    [
        (320, "", 0),
        (345, "HOM has 7 players on the ice at 5:00 of period 1, and 45 s of line-ups are in doubt", 0),
        (400, "HOM has 7 players on the ice at 5:00 of period 1, and 100 s of line-ups are in doubt", 100),
    ],
)
def test_an_overlap_is_guessed_at_up_to_a_shift_and_then_left_out(end, reason, left_out):
    game = charted(shifts=[*full_shifts(), shift(106, 300, end)])
    assert (game.reason, most_players(game), seconds_of(game, 101)) == (reason, 12, 3600 - left_out)
    assert seconds_of(game, 106) == 0


def test_a_goal_without_line_ups_is_named():
    plays = [*(shot(second) for second in range(30, 60)), goal(310)]
    game = charted(plays, [*full_shifts(), shift(106, 298, 322)])
    assert game.reason == "the goal at 5:10 of period 1 has no line-ups"


def test_a_goal_whose_line_ups_disagree_with_the_manpower_is_named():
    game = charted([goal(310, code="1451")])
    assert game.reason == "the line-ups of the goal at 5:10 of period 1 disagree with the manpower"


def test_a_name_listed_twice_is_one_player():
    game = game_of(*fault_files("impossible-line-ups"))
    scored = game.events[-1]
    assert "Ada Finch 1" not in {row.name for row in game.appearances}
    assert (scored.home_skaters, scored.away_skaters, most_players(game)) == (5, 5, 12)


def test_a_player_known_by_name_in_one_source_is_the_one_with_an_id_in_another():
    [plays] = read_records(play_by_play(), "file")
    [shifts] = read_records(chart(), "file")
    shifts.roster = [Person("Fictional.No101", "Fictional No101", True)]
    for one in shifts.shifts:
        if one.player == "101":
            one.player = "Fictional.No101"
    game = assemble([plays, shifts])
    assert (game.status, len(game.appearances), seconds_of(game, 101)) == ("complete", 26, 3600)


def test_estimated_line_ups_are_compared_with_the_manpower():
    plays = [shot(second, period=period, code="1451") for period in (1, 2, 3) for second in (100, 900)]
    [record] = read_records(play_by_play(plays), "file")
    for one in record.plays:
        one.home_on_ice = ("101", "102", "103", "104", "105", "130")
        one.away_on_ice = ("201", "202", "203", "204", "205", "230")
    reason = "the line-ups disagree with the manpower at 6 of 6 plays, first at 1:40 of period 1"
    assert assemble([record]).reason == reason


def test_players_who_may_not_exist_are_named():
    assert charted([shot(50, 199)]).reason == "player 199 is on neither team's roster"
    twice = [Person("a", "Ada Finch", True), Person("b", "Ada Finch 1", True)]
    game = game_from([Play(1, 50, "shot", True, "a")], roster=twice)
    assert "Ada Finch 1 seems to be Ada Finch, listed twice" in game.reason


@pytest.mark.parametrize(
    ("plays", "reason"),
    [
        ([play("goal", 70)], "the goal at 1:10 of period 1 has no team"),
        (
            [goal(70, period=33)],
            "the goal at 1:10 of period 33 is in a period that this game cannot have had",
        ),
        ([goal(70), goal(80, period=4)], "the goal at 1:20 of period 4 is in a period that this game cannot"),
        ([goal("")], "a goal in period 1 has no possible time"),
        ([goal(70, eventOwnerTeamId=2)], "the goal at 1:10 of period 1 is credited to a player of the other"),
        ([shot(70, period=0)], "a shot in period 0, which cannot be, is left out"),
        ([shot(""), shot("")], "2 of 5 plays have no possible time, the first a shot in period 1"),
    ],
)
def test_an_impossible_play_is_named(plays, reason):
    game = charted(plays)
    assert game.status == "partial"
    assert reason in game.reason


@pytest.mark.parametrize(
    ("stated", "winner", "reason"),
    [(0, "home", ""), (2, "away", "the goals add up to 1-0, but the source's final score is 1-2")],
)
def test_the_goals_must_equal_the_final_score(stated, winner, reason):
    teams = {"homeTeam": {"id": 1, "abbrev": "HOM", "score": 1}, "awayTeam": {"id": 2, "score": stated}}
    game = charted([goal(70)], **teams)
    assert (game.winner, game.reason) == (winner, reason)


def test_a_teams_play_of_an_unknown_type_is_named_and_an_announcement_is_not():
    game = charted(
        [play("tally", 70, playerId=101), play("anthem", 0), play("delayed-penalty", 9, playerId=101)]
    )
    assert game.reason == "the play at 01:10 of period 1 is of an unknown type, `tally`"
    assert game.repairs == {"announcements of an unknown type dropped": 1}


def test_a_missing_period_is_named():
    first, _, third = three_periods()
    assert game_of(play_by_play([first, third]), chart()).reason == "period 2 has no plays"


def shots_at(x, y=3, seconds=range(100, 1100, 100)):
    return [Play(1, second, "shot", True, "a", x=x, y=y) for second in seconds]


def test_metres_become_feet():
    game = game_from(shots_at(20))
    assert (game.events[0].x, game.events[0].y) == pytest.approx((65.6, 9.8), abs=0.1)
    assert game.repairs["locations converted from metres to feet"] == 10


@pytest.mark.parametrize(
    ("plays", "reason"),
    [
        (shots_at(170), "10 of 10 locations are off the rink"),
        (shots_at(0.8, 0.1), "most attempts are from the neutral zone"),
        (shots_at(70, seconds=range(1, 20)), "the clock seems to be in minutes"),
    ],
)
def test_other_units_are_named(plays, reason):
    assert reason in game_from(plays).reason


def test_a_line_that_any_reader_could_not_use_makes_the_game_partial():
    records = read_records(play_by_play(), "file") + read_records(chart(), "file")
    game = assemble([*records, GameRecord("other", "1", faults=["a.csv: line 7: no team"])])
    assert (game.status, game.reason) == ("partial", "a.csv: line 7: no team")
