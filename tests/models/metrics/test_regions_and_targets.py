"""Fine regions, and SI's other rewards."""

import numpy as np
import pandas as pd
import pytest

from models.errors import ModelError
from models.metrics import Run, get_metric
from models.metrics.si.walk import walk_of
from models.season import ATTEMPTS
from models.season.rink import REGIONS, event_regions
from models.settings import Settings
from tests.models.plays import HOME_DEFENCEMAN, play, season_of


def regions_of(season, name):
    return [REGIONS[name].names[region] for region in event_regions(season, REGIONS[name])]


def mean_impacts(season, target):
    valuation = get_metric("si").fit(season, Settings(target=target), Run())
    return pd.Series(valuation.impact).groupby(valuation.action, observed=True).mean()


def test_fine_regions_split_only_the_offensive_zone():
    spots = [(80, 3), (69, -22), (95, 2), (35, 20), (0, 5), (-70, -5)]
    assert regions_of(season_of(*(play("shot", x=float(x), y=float(y)) for x, y in spots)), "fine") == [
        "slot", "circle right", "circle left", "point left", "neutral left", "defensive right",
    ]  # fmt: skip


def test_a_point_shot_blocked_in_the_slot_counts_at_the_point():
    season = season_of(
        play("shot", player=HOME_DEFENCEMAN, x=35.0, y=20.0),
        play("shot", x=70.0),
        play("blocked_shot", player=HOME_DEFENCEMAN, x=75.0, y=-4.0),
        play("blocked_shot", x=80.0),
    )
    assert regions_of(season, "fine")[2:] == ["point right", "slot"]
    assert season.events["x"].tolist() == [35, 70, 75, 80]


def test_a_block_stays_where_no_shot_came_from_further():
    assert regions_of(season_of(play("blocked_shot", x=75.0)), "fine") == ["slot"]


def test_fine_regions_value_the_slot_above_the_point(small_season):
    region = np.array(regions_of(small_season, "fine"))
    gaps = {}
    for name in REGIONS:
        impact = get_metric("irl-dk").fit(small_season, Settings(regions=name), Run()).impact
        means = pd.Series(impact).groupby(np.where(small_season.is_type("shot"), region, "")).mean()
        gaps[name] = means["slot"] - means["point left"]
    attempt = small_season.is_type(*ATTEMPTS)
    scored = pd.Series(small_season.is_type("goal")[attempt]).groupby(region[attempt]).mean()
    assert gaps["fine"] == pytest.approx(scored["slot"] - scored["point left"], rel=0.5)
    assert abs(gaps["six"]) < gaps["fine"] / 4


def test_the_shot_target_rewards_each_shot_on_goal_once():
    season = season_of(play("shot"), play("missed_shot"), play("goal", home=0), play("blocked_shot"))
    walk = walk_of(season, "shot")
    assert walk.event[walk.reward != 0].tolist() == [0, 2]
    assert walk.reward[walk.reward != 0].tolist() == [1, -1]


def test_under_the_shot_target_a_goal_is_worth_a_save(small_season):
    mean = mean_impacts(small_season, "shot")
    assert mean["goal"] == pytest.approx(mean["shot"], abs=0.1)
    assert mean["shot"] > 0.5 > mean.drop(["goal", "shot"]).max()
    assert mean["takeaway"] > 0 > mean["giveaway"]


def test_one_whistle_gives_one_power_play_and_coincidental_minors_none():
    season = season_of(
        play("penalty", minutes=10),
        play("penalty", minutes=2),
        play("faceoff", home_skaters=4),
        play("penalty", minutes=2),
        play("penalty", minutes=2, home=0),
        play("faceoff", home_skaters=4, away_skaters=4),
    )
    walk = walk_of(season, "power-play")
    assert walk.event[walk.reward != 0].tolist() == [1]
    assert walk.reward.sum() == -1


def test_under_the_power_play_target_penalties_matter_and_goals_do_not(small_season):
    mean = mean_impacts(small_season, "power-play")
    assert mean["penalty"] < -0.8
    assert abs(mean["goal"]) < 0.15


def test_games_without_a_power_play_cannot_have_it_as_target():
    with pytest.raises(ModelError, match="no power play"):
        walk_of(season_of(play("penalty"), play("faceoff")), "power-play")
