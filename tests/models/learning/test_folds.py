"""Splits by game."""

import numpy as np

from models.learning.folds import cross_fit_folds


def test_folds_score_every_row_once_and_never_train_on_its_game():
    game = np.repeat([0, 3, 4, 6, 9], 3)
    folds = list(cross_fit_folds(game, 3))
    assert (sum(score for _, score in folds) == 1).all()
    assert all(not set(game[train]) & set(game[score]) and train.any() for train, score in folds)
