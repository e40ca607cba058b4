"""Cross-fitted probabilities from small gradient-boosted trees."""

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from threadpoolctl import threadpool_limits

from models.learning.folds import cross_fit_folds

_FOLDS = 3
_FEWEST_OUTCOMES = 30  # of each kind; with fewer, trees learn noise
_PRIOR_OUTCOMES = 10


def cross_fitted_probability(
    features: np.ndarray, outcome: np.ndarray, game: np.ndarray, prior: np.ndarray
) -> np.ndarray:
    """(N,) P(outcome) from (N, F) features, each by a model that never saw that row's game.

    Where the other games are too few, it is the (N,) `prior`, scaled part of the way to their rate.
    """
    probability = np.zeros(len(outcome))
    for train, score in cross_fit_folds(game, _FOLDS):
        hits = outcome[train].sum()
        trials = train.sum()
        known = features[train]
        usable = ~np.isnan(known).all(axis=0)
        if min(hits, trials - hits) < _FEWEST_OUTCOMES or not usable.any():
            scale = (hits + _PRIOR_OUTCOMES) / (prior[train].sum() + _PRIOR_OUTCOMES)
            probability[score] = np.minimum(prior[score] * scale, 1)
            continue
        model = HistGradientBoostingClassifier(
            max_iter=50,
            learning_rate=0.15,
            max_leaf_nodes=16 if hits > 1000 else 4,
            min_samples_leaf=100,
            l2_regularization=20,
            max_bins=63,
            early_stopping=False,
            random_state=0,
        )
        # OpenMP's threads spin while they wait, which is many times slower on a busy machine.
        with threadpool_limits(1, "openmp"):
            model.fit(known[:, usable], outcome[train])
            probability[score] = model.predict_proba(features[score][:, usable])[:, 1]
    return probability
