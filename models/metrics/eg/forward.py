"""Expected goals for forecasts: each attempt's comes from a model of earlier days alone.

The model learns at checkpoints that are counted from the first game, so later games change no figure.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import expit

from models.learning.logistic import Gaussian, information, most_likely_weights, rough_information
from models.metrics.eg.design import ShotDesign
from models.metrics.eg.memory import ShotMemory
from models.metrics.eg.scorers import rink_tallies
from models.season import Season

_EARLY_CHECKPOINTS = (25, 75, 175)  # games
_GAMES_BETWEEN_CHECKPOINTS = 350


class Forward(NamedTuple):
    chance: np.ndarray  # (E,) NaN for all but unblocked attempts
    memory: ShotMemory  # what is known after the last game


def forward_expected_goals(season: Season, earlier: ShotMemory | None = None, years: int = 1) -> Forward:
    """`earlier` is what the games of `years` ago have taught."""
    earlier = earlier or ShotMemory()
    attempts = ShotDesign(season)
    tallies = earlier.tallies_after(years)
    belief = earlier.weights_after(years, attempts.design)

    chance = np.full(len(season.events), np.nan)
    for first, end in pairwise(_checkpoints(season.games["date"].to_numpy())):
        rows = attempts.rows_of(first, end)
        block = attempts.shots.iloc[rows]
        matrix = attempts.matrix(rows, tallies)
        chance[block.index] = expit(matrix @ belief.mean)
        belief = _updated(belief, matrix, block["goal"].to_numpy(float))
        tallies = tallies.add(rink_tallies(block, season.games.iloc[first:end]), fill_value=0)
    mean = pd.Series(belief.mean, attempts.design.names)
    return Forward(chance, ShotMemory(mean, np.linalg.inv(belief.precision), tallies))


def _checkpoints(dates: np.ndarray) -> np.ndarray:
    """Game numbers from 0 to G. Each checkpoint waits for the end of its day, where the (G,) dates say."""
    later = range(_GAMES_BETWEEN_CHECKPOINTS, len(dates), _GAMES_BETWEEN_CHECKPOINTS)
    new_day = (dates[1:] != dates[:-1]) | (dates[1:] == "")
    day_ends = np.append(np.flatnonzero(new_day) + 1, [len(dates)])
    wanted = np.minimum([*_EARLY_CHECKPOINTS, *later, len(dates)], len(dates))
    return np.unique([0, *day_ends[np.searchsorted(day_ends, wanted)]])


def _updated(belief: Gaussian, matrix: sparse.csr_array, scored: np.ndarray) -> Gaussian:
    mean = most_likely_weights(matrix, scored, belief, rough_information(matrix, belief.mean))
    return Gaussian(mean, belief.precision + information(matrix, mean))
