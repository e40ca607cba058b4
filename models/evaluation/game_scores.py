"""How well chances of a home win came true."""

import numpy as np
from scipy import sparse
from scipy.special import logit

from models.learning.logistic import Gaussian, information, most_likely_weights

_Z95 = 1.959963984540054


def log_losses(chance: np.ndarray, won: np.ndarray) -> np.ndarray:
    """(G,) -log of the chance that was given to what happened."""
    return -np.log(np.where(won == 1, chance, 1 - chance))


def score_chances(chance: np.ndarray, won: np.ndarray, reference: np.ndarray) -> dict[str, float]:
    """For (G,) chances, G > 0. `vs_ratings` is the log loss less the `reference` chances', game by game."""
    losses = log_losses(chance, won)
    extra = losses - log_losses(reference, won)
    margin = _Z95 * extra.std(ddof=1) / np.sqrt(len(extra)) if len(extra) > 1 else np.nan
    return {
        "log_loss": losses.mean(),
        "vs_ratings": extra.mean(),
        "vs_ratings_low": extra.mean() - margin,
        "vs_ratings_high": extra.mean() + margin,
        "brier": np.mean((chance - won) ** 2),
        "called_pct": 100 * np.mean((chance >= 0.5) == won),
        "expected_home_wins": chance.mean(),
        "home_wins": won.mean(),
        "calibration_slope": calibration_slope(chance, won),
    }


def calibration_slope(chance: np.ndarray, won: np.ndarray) -> float:
    """b in logit P(won) = a + b · logit(chance). Below 1 the chances are too bold.

    NaN where the chances hardly vary, or a threshold on them tells every winner.
    """
    odds = logit(chance)
    wins = odds[won == 1]
    losses = odds[won == 0]
    overlap = len(wins) and len(losses) and wins.min() < losses.max() and losses.min() < wins.max()
    if not overlap or odds.std() < 0.1:
        return np.nan
    matrix = sparse.csr_array(np.column_stack([odds, np.ones(len(odds))]))
    flat = Gaussian(np.array([1.0, 0.0]), 1e-6 * np.eye(2))
    return float(most_likely_weights(matrix, won, flat, information(matrix, flat.mean))[0])
