"""Splits by game: plays of one game are too alike to sit on both sides of a test."""

import numpy as np

FOLDS = 5


def held_out_games(n_games: int) -> np.ndarray:
    """(G,) every fifth game. With fewer than five games, none."""
    return np.arange(n_games) % FOLDS == FOLDS - 1
