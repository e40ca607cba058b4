"""Expected goals: the chance that an unblocked attempt scores, from what was known when it was taken.

It is a logistic regression on linear splines. Blocked shots are left out, since feeds record where the
blocker stood and not the shooter. `earlier` is what the league's games of `years` ago have taught.
"""

import numpy as np
import pandas as pd
from scipy.special import expit

from models.learning.folds import cross_fit_folds
from models.learning.logistic import most_likely_weights, rough_information
from models.metrics.eg.design import ShotDesign
from models.metrics.eg.memory import ShotMemory
from models.metrics.eg.scorers import rink_tallies
from models.season import Season

_FOLDS = 3


def expected_goals(season: Season, earlier: ShotMemory | None = None, years: int = 1) -> np.ndarray:
    """(E,) each by a model that never saw the outcomes of its game; NaN for all but unblocked attempts."""
    earlier = earlier or ShotMemory()
    attempts = ShotDesign(season)
    shots = attempts.shots
    tallies = earlier.tallies_after(years).add(rink_tallies(shots, season.games), fill_value=0)
    matrix = attempts.matrix(slice(None), tallies)
    prior = earlier.weights_after(years, attempts.design)
    scored = shots["goal"].to_numpy(float)
    rough = rough_information(matrix, prior.mean) * (1 - 1 / _FOLDS)
    chance = np.full(len(season.events), np.nan)
    for train, score in cross_fit_folds(shots["game"].to_numpy(), _FOLDS):
        weights = most_likely_weights(matrix[train], scored[train], prior, rough)
        chance[shots.index[score]] = expit(matrix[score] @ weights)
    return chance


def accuracy(season: Season, chance: np.ndarray) -> dict[str, float | None]:
    """How well the (E,) chances did. None comes from a model of its own game, so every figure is held out."""
    shots = ~np.isnan(chance)
    scored = season.is_type("goal")[shots]
    given_to_outcome = np.where(scored, chance[shots], 1 - chance[shots])
    return {
        "attempts": int(shots.sum()),
        "goals": int(scored.sum()),
        "expected_goals": float(chance[shots].sum()),
        "auc": _auc(scored, chance[shots]),
        "log_loss": float(-np.log(given_to_outcome).mean()) if shots.any() else None,
    }


def _auc(scored: np.ndarray, chance: np.ndarray) -> float | None:
    """How often a goal had a higher chance than an attempt that failed, by Mann and Whitney's ranks."""
    goals = int(scored.sum())
    failures = len(scored) - goals
    if not goals or not failures:
        return None
    ranks = pd.Series(chance).rank().to_numpy()
    return float((ranks[scored].sum() - goals * (goals + 1) / 2) / (goals * failures))
