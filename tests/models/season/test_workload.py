import numpy as np
import pytest

from models.season.workload import busiest_first, mean_of_latest


def test_a_mean_covers_each_skaters_own_last_games():
    seconds = np.array([[900, 1000, 1200, 0], [900, 600, 700, 800], [0, 0, 0, 0]])
    assert mean_of_latest(seconds, seconds > 0, 2) == pytest.approx([1100, 750, np.nan], nan_ok=True)


def test_whoever_fills_in_beside_two_stars_is_on_the_first_line():
    assert busiest_first(np.array([[18, 18, 18], [10, 20, 19], [11, 12, 10]])).tolist() == [1, 0, 2]


def test_a_pair_goes_by_its_busier_defender():
    assert busiest_first(np.array([[21, 22], [15, 24]])).tolist() == [1, 0]


def test_a_newcomer_does_not_hold_a_line_back():
    assert busiest_first(np.array([[18, 18, 18], [np.nan, 20, 19]])).tolist() == [1, 0]
