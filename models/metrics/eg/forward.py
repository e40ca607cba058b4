"""Expected goals for forecasts: each attempt's comes from a model of earlier days alone.

The model learns at checkpoints that are counted from the first game, so later games change no figure.
They divide the games into B blocks. There are F weights.
"""

import hashlib
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd
from pandas.util import hash_pandas_object
from scipy import sparse
from scipy.special import expit

from models.learning.logistic import Gaussian, information, most_likely_weights, rough_information
from models.learning.triangles import lower_triangle, symmetric_matrix
from models.metrics.eg.design import ShotDesign, shot_design
from models.metrics.eg.memory import ShotMemory
from models.metrics.eg.scorers import rink_tallies
from models.season import Season

_EARLY_CHECKPOINTS = (25, 75, 175)  # games
_GAMES_BETWEEN_CHECKPOINTS = 350


class Checkpoint(NamedTuple):
    """The model as a block began. A later fit can go on from it, and get exactly what it would get anew."""

    fingerprints: list[str]  # of all that went into each row of `means`
    means: np.ndarray  # (blocks, F) the weights that scored this block and each earlier one
    triangle: np.ndarray  # the `lower_triangle` of the last weights' precision

    def frames(self) -> dict[str, pd.DataFrame]:
        return {
            "checkpoint_means": pd.DataFrame(self.means.T, columns=self.fingerprints),
            "checkpoint_precision": pd.DataFrame({"precision": self.triangle}),
        }

    @classmethod
    def from_frames(cls, frame: Callable[[str], pd.DataFrame | None]) -> "Checkpoint | None":
        means = frame("checkpoint_means")
        precision = frame("checkpoint_precision")
        if means is None or precision is None:
            return None
        return cls(means.columns.tolist(), means.to_numpy().T, precision["precision"].to_numpy())


class Forward(NamedTuple):
    chance: np.ndarray  # (E,) NaN for all but unblocked attempts
    memory: ShotMemory  # what is known after the last game
    checkpoint: Checkpoint  # the last one


def forward_expected_goals(
    season: Season, earlier: ShotMemory | None = None, years: int = 1, kept: Checkpoint | None = None
) -> Forward:
    """`earlier` is what the games of `years` ago have taught. A `kept` checkpoint only saves time."""
    earlier = earlier or ShotMemory()
    attempts = shot_design(season)
    tallies = earlier.tallies_after(years)
    prior = earlier.weights_after(years, attempts.design)
    checkpoints = _checkpoints(season.games["date"].to_numpy())
    fingerprints = _fingerprints(prior, tallies, attempts, checkpoints)
    if kept is None or kept.fingerprints != fingerprints[: len(kept.fingerprints)]:
        kept = Checkpoint(fingerprints[:1], prior.mean[None], lower_triangle(prior.precision))

    means = list(kept.means)
    triangle = kept.triangle
    chance = np.full(len(season.events), np.nan)
    for number, (first, end) in enumerate(pairwise(checkpoints)):
        rows = attempts.rows_of(first, end)
        block = attempts.shots.iloc[rows]
        matrix = attempts.matrix(rows, tallies)
        chance[block.index] = expit(matrix @ means[number])
        if number == len(means) - 1:  # what this block teaches is not yet known
            kept = Checkpoint(fingerprints[: len(means)], np.array(means), triangle)
            belief = Gaussian(means[-1], symmetric_matrix(triangle))
            belief = _updated(belief, matrix, block["goal"].to_numpy(float))
            means.append(belief.mean)
            triangle = lower_triangle(belief.precision)
        tallies = tallies.add(rink_tallies(block, season.games.iloc[first:end]), fill_value=0)
    mean = pd.Series(means[-1], attempts.design.names)
    return Forward(chance, ShotMemory(mean, np.linalg.inv(symmetric_matrix(triangle)), tallies), kept)


def _checkpoints(dates: np.ndarray) -> np.ndarray:
    """Game numbers from 0 to G. Each checkpoint waits for the end of its day, where the (G,) dates say."""
    later = range(_GAMES_BETWEEN_CHECKPOINTS, len(dates), _GAMES_BETWEEN_CHECKPOINTS)
    new_day = (dates[1:] != dates[:-1]) | (dates[1:] == "")
    day_ends = np.append(np.flatnonzero(new_day) + 1, [len(dates)])
    wanted = np.minimum([*_EARLY_CHECKPOINTS, *later, len(dates)], len(dates))
    return np.unique([0, *day_ends[np.searchsorted(day_ends, wanted)]])


def _fingerprints(
    prior: Gaussian, tallies: pd.DataFrame, attempts: ShotDesign, checkpoints: np.ndarray
) -> list[str]:
    """(B,) of all that the model has been given as each block begins."""
    start = [*prior, _row_hashes(attempts.design.names.to_frame()), _row_hashes(tallies)]
    digest = hashlib.sha256(b"".join(part.tobytes() for part in start))
    shots = _row_hashes(attempts.shots)
    teams = _row_hashes(attempts.games[["home", "away"]])
    fingerprints = [digest.hexdigest()]
    for first, end in pairwise(checkpoints[:-1]):
        digest.update(shots[attempts.rows_of(first, end)].tobytes() + teams[first:end].tobytes())
        fingerprints.append(digest.hexdigest())
    return fingerprints


def _row_hashes(frame: pd.DataFrame) -> np.ndarray:
    return hash_pandas_object(frame).to_numpy()


def _updated(belief: Gaussian, matrix: sparse.csr_array, scored: np.ndarray) -> Gaussian:
    mean = most_likely_weights(matrix, scored, belief, rough_information(matrix, belief.mean))
    return Gaussian(mean, belief.precision + information(matrix, mean))
