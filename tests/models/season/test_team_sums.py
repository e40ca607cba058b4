"""Power plays and the weights for score and venue, on games written play by play."""

import numpy as np
import pytest

from models.season import ATTEMPTS
from models.season.power_plays import power_plays_given
from models.season.scope import Scope
from models.season.score_and_venue import score_and_venue_weights
from models.season.team_sums import team_game_sums
from tests.models.plays import play, season_of, with_events


@pytest.mark.parametrize(
    ("home", "away", "expected"),
    [
        ([2], [], (1, 0)),
        ([4], [], (2, 0)),
        ([2], [2], (0, 0)),
        ([5], [5], (0, 0)),
        ([2, 5, 10], [5], (1, 0)),
        ([2], [2, 2], (0, 1)),
        ([4], [2], (1, 0)),
        ([5], [2], (1, 1)),
        ([10], [], (0, 0)),
        ([0], [], (1, 0)),  # a source without lengths
    ],
)
def test_penalties_at_one_stoppage_cancel(home, away, expected):
    penalties = [play("penalty", minutes=minutes) for minutes in home]
    penalties += [play("penalty", minutes=minutes, home=0) for minutes in away]
    given = power_plays_given(with_events(season_of(*penalties), second=100.0))
    assert (given[: len(home)].sum(), given[len(home) :].sum()) == expected


def test_a_penalty_at_the_final_horn_counts_only_before_overtime():
    penalties = [play("penalty", minutes=2, period=3, game=lead, home_lead=lead) for lead in (0, 1)]
    assert power_plays_given(with_events(season_of(*penalties), second=1200.0)).tolist() == [1, 0]


def test_a_power_play_goal_counts_for_one_team_and_against_the_other():
    season = season_of(
        play("penalty", minutes=2, home=0),
        play("goal", away_skaters=4),
        play("penalty", minutes=2, home=0),
        play("goal", away_skaters=4, home=0),
        play("goal", away_skaters=4, penalty_shot=True),
    )
    sums = team_game_sums(season, None, Scope(strength="5v5")).set_index("team")
    special = ["pp_goals", "pp_chances", "pk_goals", "pk_chances"]
    assert sums.loc["H", special].tolist() == [1, 2, 0, 0]
    assert sums.loc["A", special].tolist() == [0, 0, 1, 2]
    assert sums["goals_for"].tolist() == [0, 0]


def test_without_manpower_special_teams_and_adjusted_shares_are_unknown():
    unknown = {"home_skaters": -1, "away_skaters": -1}
    season = season_of(play("penalty", minutes=2, home=0, **unknown), play("goal", **unknown))
    sums = team_game_sums(season, None, Scope())
    assert sums[["pp_goals", "pp_chances"]].isna().all(axis=None)
    assert np.isnan(sums["adjusted_attempts_for"].iloc[1])
    assert sums["attempts_for"].tolist() == [0, 1]


def test_the_weights_even_out_a_state_that_the_league_has_often_seen():
    leading = [play("shot", home_lead=1)] * 4000
    trailing = [play("shot", home_lead=1, home=0)] * 6000
    season = season_of(*leading, *trailing, play("shot", home_lead=2), play("shot", away_skaters=4))
    weights = score_and_venue_weights(season, season.is_type(*ATTEMPTS).astype(float))
    assert weights[0] == pytest.approx(10_400 / (2 * 4200))
    assert weights[4000] == pytest.approx(10_400 / (2 * 6200))
    assert weights[-2] == pytest.approx(1, abs=0.01)
    assert weights[-1] == 1
