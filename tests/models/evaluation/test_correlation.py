import numpy as np
import pytest
from scipy import stats

from models.evaluation.correlation import (
    correlate_columns,
    middle_95,
    pearson,
    resampled_correlations,
    straight_line,
)


def test_pearson_and_spearman_agree_with_scipy_despite_gaps_and_ties():
    random = np.random.default_rng(0)
    x = random.integers(0, 8, (60, 1)).astype(float)
    y = x + random.normal(0, 3, (60, 1))
    x[:5] = np.nan
    [ours], theirs = correlate_columns(x, y).to_numpy(), stats.pearsonr(x[5:, 0], y[5:, 0])
    assert ours == pytest.approx([theirs.statistic, *theirs.confidence_interval(), 55])
    assert correlate_columns(x, y, "spearman")["r"][0] == pytest.approx(stats.spearmanr(x[5:], y[5:])[0])


@pytest.mark.parametrize("x", [[], [1, 2], [0.1] * 7, [np.nan] * 5])
def test_too_little_variety_has_no_correlation(x):
    assert np.isnan(pearson(np.array(x, float), np.arange(len(x), dtype=float)))


def test_copies_within_a_team_do_not_narrow_the_interval():
    x, y = np.random.default_rng(0).normal(size=(2, 30))
    once = middle_95(resampled_correlations(x, y, np.arange(30)))
    assert middle_95(resampled_correlations(*np.repeat([x, y, np.arange(30)], 20, 1))) == pytest.approx(once)
    assert once[0] < pearson(x, y) < once[1]


def test_a_line_is_fitted_to_the_known_points():
    line = straight_line(np.array([0, 1, 2, np.nan]), np.array([1, 2, 6, 50.0]))
    assert line == pytest.approx((2.5, 0.5))
    assert np.isnan(straight_line(np.ones(3), np.arange(3.0))).all()
