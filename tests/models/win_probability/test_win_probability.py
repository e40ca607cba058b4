from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import skellam

from models.season.penalty_ends import penalty_ends
from models.win_probability.chances import win_chances
from models.win_probability.clock import sudden_death
from models.win_probability.outlook import Outlook
from models.win_probability.rates import Rates
from models.win_probability.states import States
from tests.models.plays import play, season_of, with_events

REGULAR = sudden_death(300, 3)
PLAYOFFS = sudden_death(np.inf, 5)


def game_of(*plays, winner=""):
    """Each play is (minute of the game, type, details); the score follows from the goals."""
    season = season_of(*(play(kind, period=int(minute // 20) + 1, **more) for minute, kind, more in plays))
    goals = season.is_type("goal") * season.actor_sign
    seconds = [minute % 20 * 60.0 for minute, _, _ in plays]
    season = with_events(season, second=seconds, home_lead=np.cumsum(goals) - goals)
    return replace(season, games=season.games.assign(winner=winner))


def last_chance(*plays, rules=REGULAR, pregame=0.5):
    return win_chances(game_of(*plays), rules, np.array([pregame])).after[-1]


def hit(minute, **details):
    return minute, "hit", details


def goal(minute, home=1):
    return minute, "goal", {"home": home}


def penalty(minute, home=0, minutes=2):
    return minute, "penalty", {"home": home, "minutes": minutes, "player": -1}


def test_steady_scoring_gives_the_difference_of_two_poisson_counts():
    rate = 3 / 3600
    outlook = Outlook(Rates(np.full((8, 7), rate), np.full(5, rate), np.full((5, 2), rate), rate), PLAYOFFS)
    lead = np.array([-2, 0, 1])
    states = States(np.zeros(3, int), np.full(3, 1800.0), lead, np.zeros((3, 2, 2)), np.zeros(3, bool))
    home, away = 1.5 * np.exp(0.2), 1.5 * np.exp(-0.2)
    exact = skellam.sf(-lead, home, away) + skellam.pmf(-lead, home, away) * home / (home + away)
    np.testing.assert_allclose(outlook.chance(states, np.full(3, 0.2)), exact, atol=0.002)


@pytest.mark.parametrize("pregame", [0.3, 0.5, 0.72])
def test_a_game_opens_at_its_pregame_chance(pregame):
    assert last_chance(hit(0), pregame=pregame) == pytest.approx(pregame)


def test_a_lead_is_worth_more_as_time_runs_out():
    chances = [last_chance(goal(1), hit(minute)) for minute in (2, 30, 50, 59.9)]
    assert 0.6 < chances[0] < chances[1] < chances[2] < 0.98 < chances[3] < 1


def test_a_power_play_is_worth_its_time_left():
    major, fresh, ending, over = (
        last_chance(penalty(50, minutes=minutes), hit(now))
        for minutes, now in ((5, 50), (2, 50), (2, 51.5), (2, 52))
    )
    assert major > fresh > ending > over == pytest.approx(0.5)
    assert last_chance(penalty(50), penalty(50)) > fresh
    assert last_chance(penalty(50, home=1)) == pytest.approx(1 - fresh)
    assert last_chance(penalty(50, minutes=10)) == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("plays", "visitor", "home"),
    [
        ([penalty(1), penalty(1, home=1)], [], []),
        ([penalty(1, minutes=4), penalty(1, home=1)], [3], []),
        ([penalty(1), penalty(2, home=1), goal(2.5)], [3], [4]),
        ([penalty(1), penalty(2), goal(2.5)], [4], []),
        ([penalty(1), goal(2, home=0)], [3], []),
        ([penalty(1, minutes=4), goal(2)], [4], []),
        ([penalty(1, minutes=5), goal(2)], [6], []),
        ([penalty(1), penalty(1.5), penalty(2)], [3.5, 5], []),
        ([penalty(19), hit(20.5)], [21], []),
    ],
)
def test_the_box_follows_the_rule_book(plays, visitor, home):
    minutes = penalty_ends(game_of(*plays))[-1] / 60
    assert [side[side > plays[-1][0]].tolist() for side in minutes] == [visitor, home]


def test_a_feed_without_penalties_goes_by_its_manpower():
    assert last_chance(hit(50, away_skaters=4)) > 0.52


def test_an_empty_net_counts_late_but_not_on_a_delayed_penalty():
    empty = {"away_goalie": False, "away_skaters": 6}
    assert last_chance(goal(1), hit(30, **empty)) == last_chance(goal(1), hit(30))
    assert abs(last_chance(goal(1), hit(55, **empty)) - last_chance(goal(1), hit(55))) > 0.005


def test_overtime_favours_the_better_team_and_a_shootout_does_not():
    four_on_four = sudden_death(300, 4)
    playoff, now, then = (
        last_chance(hit(60), rules=one, pregame=0.7) for one in (PLAYOFFS, REGULAR, four_on_four)
    )
    assert playoff > now > then > 0.5
    assert last_chance(hit(65), pregame=0.7) == 0.5
    assert last_chance(hit(95), rules=PLAYOFFS, pregame=0.7) == pytest.approx(playoff)
    assert last_chance(penalty(61), goal(62, home=0)) == 0


def test_a_shootout_shows_on_the_last_play_and_is_no_swing():
    chances = win_chances(game_of(hit(64.9), hit(65), winner="away"), REGULAR)
    assert chances.after.tolist() == [pytest.approx(0.5, abs=0.01), 0]
    assert not chances.swing.any()


def test_a_swing_is_the_change_that_the_play_made():
    chances = win_chances(game_of(hit(30), goal(30), hit(40)), REGULAR)
    assert chances.swing.tolist() == [0, pytest.approx(chances.after[1] - chances.after[0]), 0]


def test_no_later_play_or_result_moves_an_earlier_chance(small_season):
    events = small_season.events
    whole = win_chances(small_season, REGULAR).after
    cut = np.flatnonzero((events["game"] == 0) & (events["period"] == 2))[10]
    kept = (events["game"] > 0) | (events.index <= cut)
    unfinished = replace(
        small_season, events=events[kept].reset_index(drop=True), games=small_season.games.assign(winner="")
    )
    np.testing.assert_array_equal(win_chances(unfinished, REGULAR).after[: cut + 1], whole[: cut + 1])
