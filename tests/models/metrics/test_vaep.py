"""VAEP's labels, formula and values."""

import numpy as np
import pandas as pd
import pytest

from models.metrics.vaep.probabilities import changes, scorer_within
from tests.models.plays import fit


def test_vaep_looks_ahead_only_so_far_and_not_past_the_end_of_play():
    goals, ends = np.array([0, 0, 0, -1, 0, 0, 1]), np.array([0, 0, 0, 1, 1, 0, 1], bool)
    assert scorer_within(goals, ends, 2).tolist() == [0, -1, -1, -1, 0, 1, 1]


def test_vaep_turns_the_last_chances_around_when_the_other_team_acts():
    lead, sign = np.array([0.1, 0.3, 1.0, 0.05]), np.array([1, -1, -1, 1])
    assert changes(lead, sign, np.array([0, 0, 1, 1], bool)) == pytest.approx([0.1, 0.4, 0.7, 0.05])


def test_vaep_finds_what_the_simulation_planted(small_season):
    valuation = fit("vaep", small_season)
    mean = pd.Series(valuation.impact).groupby(valuation.action, observed=True).mean()
    assert mean["goal"] > 0.9
    assert mean["penalty"] < -0.02
    assert np.isnan(mean["stoppage"])
