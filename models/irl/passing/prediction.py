"""How well values predict the shots and goals that follow, in games that they were not fitted on."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.signal import lfilter

from models.irl.passing.game import PassingGame, tally
from models.irl.passing.plays import SHOOT, Plays
from models.irl.passing.states import PassingStates
from models.learning.folds import FOLDS


class Prediction(NamedTuple):
    """Correlations of a choice's V(s) with the discounted shots and goals to come, for less against."""

    by_game: np.ndarray  # (G, 2) each held-out game's part of the two correlations

    @property
    def shots(self) -> float:
        return float(self.by_game[:, 0].sum())

    @property
    def goals(self) -> float:
        return float(self.by_game[:, 1].sum())

    @property
    def score(self) -> float:
        return (self.shots + self.goals) / 2

    def error_against(self, other: "Prediction") -> float:
        """The standard error of the difference in `score`, with games as the unit."""
        difference = (self.by_game - other.by_game).mean(axis=1)
        return float(difference.std(ddof=1) * np.sqrt(len(difference)))


class HeldOut:
    """The choices of regulation time, with each of some folds of games held out in turn."""

    def __init__(self, plays: Plays, folds: Sequence[int], gamma: float) -> None:
        self._plays = plays
        self._folds = folds
        self._gamma = gamma
        self._fold = (np.unique(plays.game, return_inverse=True)[1] % FOLDS).astype("i1")
        self._tested = np.flatnonzero(plays.is_choice & plays.regulation & np.isin(self._fold, folds))

    def games(self, space: PassingStates) -> list[PassingGame]:
        """For each fold, the game as played in the others."""
        plays = self._plays
        return [
            PassingGame(space, tally(plays, space, plays.regulation & (self._fold != fold)))
            for fold in self._folds
        ]

    def predict(self, space: PassingStates, values: list[np.ndarray]) -> Prediction:
        """Scores V (S,) of each of the `games`."""
        fold = np.searchsorted(self._folds, self._fold[self._tested])
        predicted = np.array(values)[fold, space.states(self._plays)[self._tested]]
        game = np.unique(self._plays.game[self._tested], return_inverse=True)[1]
        parts = _standardised(predicted) * self._to_come / len(predicted)
        return Prediction(np.column_stack([np.bincount(game, part) for part in parts]))

    @cached_property
    def _to_come(self) -> np.ndarray:
        """(2, n) shots and goals after each tested choice, standardised."""
        plays = self._plays
        shot = plays.action == SHOOT
        counts = shot, shot & plays.success
        return np.array([_standardised(to_come(plays, one, self._gamma)[self._tested]) for one in counts])


def to_come(plays: Plays, counted: np.ndarray, gamma: float) -> np.ndarray:
    """(N,) at each choice, Σₖ γᵏ·(±1 if the k-th choice from it is `counted`), to the episode's end."""
    rows = np.flatnonzero(plays.is_choice)
    sign = plays.sign[rows]
    onwards = lfilter([1], [1, -gamma], (counted[rows] * sign)[::-1])[::-1]
    # That sum runs on through later episodes, so take off its value at the start of the next one.
    episode = np.cumsum(np.roll(plays.ends_episode, 1))[rows]
    next_start = np.searchsorted(episode, episode, side="right")
    later = gamma ** (next_start - np.arange(len(rows))) * np.append(onwards, [0])[next_start]
    total = np.zeros(len(counted))
    total[rows] = (onwards - later) * sign
    return total


def _standardised(values: np.ndarray) -> np.ndarray:
    return (values - values.mean()) / (values.std() or 1)
