"""A goalie's missing shift is no empty net, and an empty net is no missing shift."""

import json

import pytest

from tests.store.builders import archived_feed, chart, feed_play, full_shifts, game_of, seconds_of, shift


def shots_at(*moments):
    return [
        feed_play("SHOT", second, 1, {101: "Shooter", 230: "Goalie"}, period) for period, second in moments
    ]


def game_with(goalie_shifts, plays=(), more=()):
    opening = shots_at((1, 50), (2, 50), (3, 50))
    return game_of(
        archived_feed([*opening, *plays]), chart([*full_shifts(without=[230]), *goalie_shifts, *more])
    )


def whole(*periods):
    return [shift(230, period=period) for period in periods]


def test_a_gap_is_the_time_of_the_goalie_who_faces_its_shots_until_the_extra_attacker():
    game = game_with([*whole(1, 2), shift(230, 0, 74, 3)], shots_at((3, 200)), [shift(206, 1140, 1200, 3)])
    assert seconds_of(game, 230) == 3540
    assert not any(stint.goalie_presumed for stint in game.stints)
    assert sum(stint.seconds for stint in game.stints if not stint.away_goalie) == 60


def test_a_goalie_pulled_while_short_handed_stays_pulled():
    game = game_with([*whole(1, 2), shift(230, 0, 1100, 3)], shots_at((3, 1102)))
    assert seconds_of(game, 230) == 3500
    assert game.events[-1].away_goalie == 1  # the chart is two seconds early


def test_a_long_gap_without_a_shot_is_presumed_guarded():
    game = game_with([*whole(1, 2), shift(230, 0, 300, 3)])
    assert seconds_of(game, 230) == 3600
    assert sum(stint.seconds for stint in game.stints if stint.goalie_presumed) == 900


@pytest.mark.parametrize(
    ("player", "stats", "reason"),
    [
        (230, {"timeOnIce": "60:00", "shots": 3, "saves": 3}, ""),
        (230, {"timeOnIce": "59:00"}, "3600 seconds in goal, where the box score has 3540"),
        (230, {"shots": 6, "saves": 6}, "3 shots against"),
        (230, {"shots": 3, "saves": 2}, "0 goals against"),
        (101, {"powerPlayTimeOnIce": "5:00"}, "HOM has 0 seconds of power play"),
        (101, {"powerPlayGoals": 1}, "HOM has 0 power-play goals"),
        (101, {"shortHandedTimeOnIce": "1:00"}, "0 seconds short-handed"),
        (101, {"timeOnIce": "58:00"}, "3600 seconds on the ice"),
    ],
)
def test_a_game_that_is_far_from_its_box_score_is_partial(player, stats, reason):
    feed = json.loads(archived_feed(shots_at((1, 50), (2, 50), (3, 50))))
    team = feed["liveData"]["boxscore"]["teams"]["home" if player < 200 else "away"]
    team["players"][f"ID{player}"]["stats"] = {"any": stats}
    game = game_of(json.dumps(feed), chart())
    assert reason in game.reason and game.status == ("partial" if reason else "complete")


@pytest.mark.parametrize(("called", "false_seconds"), [(300, 0), (100, 100)])
def test_a_side_that_is_short_with_no_penalty_running_gives_no_power_play(called, false_seconds):
    penalty = feed_play("PENALTY", called, 2, {204: "PenaltyOn"}, penaltyMinutes=2)
    one_short = [shift(205, 0, 300), shift(205, 400, 1200), shift(205, period=2), shift(205, period=3)]
    plays = [*shots_at((1, 350), (2, 50), (3, 50)), penalty]
    game = game_of(archived_feed(plays), chart([*full_shifts(without=[205]), *one_short]))
    assert sum(stint.seconds for stint in game.stints if stint.false_advantage) == false_seconds
    assert game.events[1].away_skaters == (-1 if false_seconds else 4)
