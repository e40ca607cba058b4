"""Cross-fitted probabilities from small gradient-boosted trees."""

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from threadpoolctl import threadpool_limits

from models.folds import cross_fit_folds

_FOLDS = 3
_FEWEST_OUTCOMES = 30  # of each kind; with fewer, trees learn noise


def cross_fitted_probability(
    features: np.ndarray, outcome: np.ndarray, game: np.ndarray, prior: float, trees: int = 50
) -> np.ndarray:
    """(N, F), (N,), (N,) -> (N,) P(outcome), each from a model that never saw that row's game.

    Where the other games are too few, it is their rate of the outcome, shrunk towards `prior`.
    """
    probability = np.zeros(len(outcome))
    for train, score in cross_fit_folds(game, _FOLDS):
        hits, trials = outcome[train].sum(), train.sum()
        known = features[train]
        usable = ~np.isnan(known).all(axis=0)
        if min(hits, trials - hits) < _FEWEST_OUTCOMES or not usable.any():
            probability[score] = (hits + 1) / (trials + 1 / prior)
            continue
        model = HistGradientBoostingClassifier(
            max_iter=trees,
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
