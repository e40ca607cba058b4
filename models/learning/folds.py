"""Splits by game: plays of one game are too alike to sit on both sides of a test."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from models.errors import ModelError

FOLDS = 5


class Fold(NamedTuple):
    """Masks over the same rows."""

    train: np.ndarray
    score: np.ndarray


def held_out_games(n_games: int) -> np.ndarray:
    """(G,) every fifth game. With fewer than five games, none."""
    return np.arange(n_games) % FOLDS == FOLDS - 1


def cross_fit_folds(game: np.ndarray, n_folds: int) -> Iterator[Fold]:
    """Folds of rows with these game numbers. Every row is scored once, by other games.

    With a single game there is nothing to train on: its `train` is empty.
    """
    fold = np.unique(game, return_inverse=True)[1] % n_folds
    for number in np.unique(fold):
        yield Fold(train=fold != number, score=fold == number)


def require_other_games(game: np.ndarray, metric: str) -> None:
    if len(np.unique(game)) < 2:
        raise ModelError(
            f"{metric} scores each game by what it learns from the others: it needs two or more."
        )
