"""GIM's episodes, targets and network."""

import sys

import numpy as np
import pandas as pd
import pytest

from models.errors import ModelError
from models.metrics import Run, get_metric
from models.metrics.gim.sarsa import AWAY, HOME, NEITHER, impacts, lambda_returns, steps_of
from models.settings import Settings
from tests.models.plays import first_games, fit, play, season_of


def test_sarsa_targets_run_from_the_next_q_to_the_outcome():
    q, outcome, left = np.full((4, 3), 1 / 3), np.array([HOME, HOME, HOME, NEITHER]), np.array([2, 1, 0, 0])
    assert lambda_returns(q, outcome, left, 0)[:, HOME] == pytest.approx([1 / 3, 1 / 3, 1, 0])
    assert lambda_returns(q, outcome, left, 0.5)[:, HOME] == pytest.approx([1 / 2, 2 / 3, 1, 0])


def test_an_episode_ends_with_a_goal_or_the_game_and_a_trace_at_a_faceoff():
    plays = [play("faceoff"), play("goal", home=0), play("faceoff"), play("stoppage"), play("faceoff")]
    steps = steps_of(season_of(*plays, *[play("pass", game=1)] * 12))
    assert steps.outcome[:4].tolist() == [AWAY, AWAY, NEITHER, NEITHER]
    assert steps.steps_left[:5].tolist() == [1, 0, 1, 0, 11]
    assert (steps.traces >= 0).sum(axis=1).tolist() == [2, 1, 1, 10, 2]


def test_gim_s_impact_is_the_change_in_the_actor_s_own_q():
    q = np.array([[0.5, 0.4, 0.1], [0.3, 0.55, 0.15], [1, 0, 0], [0.4, 0.4, 0.2]])
    assert impacts(q, np.array([1, -1, 1, 1]), np.array([2, 1, 0, 0])) == pytest.approx([0, 0.15, 0.7, 0])


def test_gim_learns_which_action_leads_to_goals():
    random, plays = np.random.default_rng(0), []
    for game in np.repeat(range(6), 300):
        home, kind = random.integers(2), random.choice(["breakaway", "dump"])
        scorer = home if kind == "breakaway" else random.integers(2)
        plays += [
            play("faceoff", game=game),
            play(kind, game=game, home=home),
            play("goal", game=game, home=scorer),
        ]
    valuation = fit("gim", season_of(*plays))
    mean = pd.Series(valuation.impact).groupby(valuation.action, observed=True).mean()
    assert mean["breakaway"] > 0.3 > 0.1 > abs(mean["dump"])
    assert valuation.summary["held_out_log_loss"] < valuation.summary["base_rate_log_loss"]


def test_gim_depends_on_the_seed_alone(small_season):
    one, again, other = (fit("gim", first_games(small_season, 2), seed=seed).impact for seed in (1, 1, 2))
    np.testing.assert_array_equal(one, again)
    assert not np.array_equal(one, other, equal_nan=True)


def test_gim_without_pytorch_says_how_to_get_it(small_season, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(ModelError, match=r"pip install '\.\[deep\]'"):
        get_metric("gim").fit(small_season, Settings(), Run())
