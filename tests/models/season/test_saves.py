import numpy as np
import pytest

from models.season.saves import SAVE_SUMS, attempts_faced, with_save_figures
from tests.models.plays import AWAY_GOALIE, play, season_of


def at_the_goalie(kind, **details):
    return play(kind, goalie=AWAY_GOALIE, **details)


def test_a_goal_that_nobody_shot_counts_against_him_but_not_against_his_save_percentage():
    season = season_of(
        *[at_the_goalie("shot")] * 3,
        at_the_goalie("goal"),
        at_the_goalie("goal", no_shot=True),
        at_the_goalie("missed_shot"),
        play("goal", away_goalie=False, away_skaters=6),
    )
    faced = attempts_faced(season, np.full(7, 0.1))
    [row] = with_save_figures(faced.groupby("player")[SAVE_SUMS].sum()).to_dict("records")
    assert (row["shots_against"], row["saves"], row["goals_against"]) == (4, 3, 2)
    assert row["save_pct"] == 75
    assert row["gsax"] == pytest.approx(0.6 - 2)


def test_danger_follows_expected_goals_and_strength_is_the_goalies_own():
    season = season_of(*[at_the_goalie("shot")] * 3, at_the_goalie("shot", away_skaters=4))
    faced = attempts_faced(season, np.array([0.079, 0.08, 0.199, 0.2]))
    assert faced["danger"].tolist() == [0, 1, 1, 2]
    assert faced["strength"].tolist() == [0, 0, 0, 2]  # 5v5, then short-handed
    assert set(faced["team"]) == {"A"}
