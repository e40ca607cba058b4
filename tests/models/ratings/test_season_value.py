"""A season's value is what happened in it, and adds up."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from models.ratings.estimate import Estimates
from models.ratings.fit import rate_players
from models.ratings.observed import Observed
from models.ratings.season_value import season_values
from models.season import FIVE_ON_FIVE, POWER_PLAY
from models.season.on_ice import OnIce
from tests.models.plays import with_events, with_saves_as_goals


def valued(season):
    return season_values(OnIce(season)).figures


@pytest.fixture(scope="module")
def values(small_season):
    return valued(small_season)


def test_no_other_season_changes_a_value(small_season, values):
    earlier = rate_players(Estimates.of_season(Observed(OnIce(small_season), year=2029)))
    later = rate_players(Estimates.of_season(Observed(OnIce(small_season), earlier.memory, 2030)))
    assert not np.allclose(later.figures["rating_net"].dropna(), earlier.figures["rating_net"].dropna())
    pd.testing.assert_frame_equal(later.figures[values.columns], values)


@pytest.mark.parametrize(("strength", "part"), [(FIVE_ON_FIVE, "value_offence"), (POWER_PLAY, "value_pp")])
def test_a_first_assist_is_worth_a_tenth_more_than_a_second(small_season, values, strength, part):
    events = small_season.events
    chosen = small_season.is_type("goal") & (small_season.event_strength == strength)
    goal = np.flatnonzero(chosen & (events["assist1"] >= 0) & (events["assist2"] >= 0))[0]
    first, second = events.loc[goal, ["assist1", "assist2"]]
    here = events.index == goal
    assist1, assist2 = events["assist1"].mask(here, second), events["assist2"].mask(here, first)
    swapped = with_events(small_season, assist1=assist1, assist2=assist2)
    change = valued(swapped)[part] - values[part]
    assert change[[first, second]].tolist() == pytest.approx([-0.1, 0.1], abs=0.02)


def test_without_assists_the_scorer_has_the_whole_goal(small_season):
    assert 0.5 < season_values(OnIce(small_season)).scorers_share < 0.7
    assert season_values(OnIce(with_events(small_season, assist1=-1, assist2=-1))).scorers_share == 1


def test_a_goalie_pays_for_each_goal_that_he_lets_in(small_season, values):
    faced = small_season.events["goalie"].where(small_season.is_type("shot"))
    goalie = int(faced[faced >= 0].mode()[0])
    beaten = (faced == goalie) & ((faced == goalie).cumsum() <= 10)
    change = (valued(with_saves_as_goals(small_season, beaten.to_numpy())) - values)["value_goals"]
    others = change[small_season.players["position"] == "G"].drop(goalie)
    # The league's shots become likelier to score, which all goalies share.
    assert -10.5 < change[goalie] < -6
    assert others.abs().max() < 4


def test_teams_players_add_up_to_their_goal_difference(small_season):
    """One team is given an unassisted goal for every fifth shot, which no rating would credit in full."""
    events = small_season.events
    team = small_season.game_teams[events["game"], events["home"].clip(lower=0)]
    unassisted = with_events(small_season, assist1=-1, assist2=-1)
    season = with_saves_as_goals(unassisted, (team == "ALD") & (events.index % 5 == 0))
    player = season.appearances["player"].to_numpy()
    each_game = valued(season)["value_goals"].fillna(0).to_numpy() / np.bincount(player)
    sums = pd.Series(each_game[player]).groupby(season.appearance_team).sum()
    margin = np.bincount(events["game"], season.is_type("goal") * season.actor_sign)
    difference = pd.Series(np.outer(margin, [-1, 1]).ravel()).groupby(season.game_teams.ravel()).sum()
    assert sums.corr(difference) > 0.97
    assert np.polyfit(sums, difference, 1)[0] == pytest.approx(1, abs=0.15)


def test_a_playmaker_is_rated_higher_for_the_same_goals(small_season):
    events = small_season.events
    passer = events["assist1"][events["assist1"] >= 0].mode()[0]
    unassisted = replace(small_season, events=events.assign(assist1=events["assist1"].replace(passer, -1)))
    with_assists, without = (
        rate_players(Estimates.of_season(Observed(OnIce(season)))).figures.loc[passer]
        for season in (small_season, unassisted)
    )
    for rating in ("rating_offence", "rating_pp"):
        assert with_assists[rating] > without[rating] + 0.01
    assert with_assists["rating_defence"] == pytest.approx(without["rating_defence"])
