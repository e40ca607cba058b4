"""A walk through a season is taken up again at the first game that differs, and never later."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from models.ratings.memory import Memory
from models.ratings.observed import Observed
from models.ratings.predictions import predict_games, refits
from models.season import FIVE_ON_FIVE
from models.season.on_ice import OnIce

GAME = 31


def walk(season, last_walk=None, memory=None):
    """The forecasts, and the game from which they were worked out."""
    starts = []
    observed = Observed(OnIce(season), memory)
    forecasts = predict_games(observed, lambda _, start, __: starts.append(start), last_walk)
    return forecasts, min(starts, default=None)


@pytest.fixture(scope="module")
def last_walk(small_season):
    return walk(small_season)[0]


def a_shot_becomes_a_goal(season):
    shot = np.flatnonzero(season.is_type("shot") & (season.events["game"] == GAME))[0]
    types = season.events["type"].mask(season.events.index == shot, "goal")
    return replace(season, events=season.events.assign(type=types))


def the_other_goalies_start(season):
    rows = season.appearances
    swapped = (rows["game"] == GAME) & (rows["position"] == "G")
    return replace(season, appearances=rows.assign(starter=rows["starter"] ^ swapped))


def two_units_trade_equal_stints(season):
    """Nobody's ice time changes, but whom he met does."""
    stints = season.stints.copy()
    even = stints[(stints["game"] == GAME) & (season.sides.strength[: len(stints)] == FIVE_ON_FIVE)]
    distinct = even.drop_duplicates("home_unit").drop_duplicates("away_unit")
    rows = next(rows[:2] for rows in distinct.groupby("seconds").groups.values() if len(rows) > 1)
    stints.loc[rows, "home_unit"] = stints.loc[rows[::-1], "home_unit"].to_numpy()
    return replace(season, stints=stints)


def a_game_is_removed(season):
    return season.only_games(season.games.index != GAME)


@pytest.mark.parametrize(
    "correct",
    [a_shot_becomes_a_goal, the_other_goalies_start, two_units_trade_equal_stints, a_game_is_removed],
)
def test_a_corrected_game_is_walked_again(small_season, last_walk, correct):
    season = correct(small_season)
    resumed, start = walk(season, last_walk)
    assert start == max(game for game in refits(season.games["date"].to_numpy()) if game <= GAME)
    pd.testing.assert_frame_equal(resumed, walk(season)[0], rtol=0, atol=1e-10)


def test_the_same_games_are_not_walked_again(small_season, last_walk):
    resumed, start = walk(small_season, last_walk)
    assert start is None
    pd.testing.assert_frame_equal(resumed, last_walk)


def test_another_past_starts_the_walk_afresh(small_season, last_walk):
    league = Memory().league
    league["home_edge"] += 0.1
    assert walk(small_season, last_walk, Memory(league=league))[1] == 0
