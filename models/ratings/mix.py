"""How far a league's shots should be valued by expected goals rather than counted.

Ratings by attempts (a) and by expected goals (x) are fitted on half of the games. The other half's goals
then say where between the two the best forecast lies: goals ≈ X·(a + mix · (x - a)).
"""

import numpy as np
from scipy import linalg

from models.ratings.design import Evidence
from models.ratings.league import League
from models.ratings.stints import COUNTS, GOALS

_DOUBT = 0.2  # the standard deviation of a season's mix around the last season's


def learn_mix(
    halves: list[Evidence], context_sd: np.ndarray, league: League, spread: float, expected: float
) -> float:
    """The posterior mean, from 0 (attempts alone) to 1, given the volume regression's two `halves`."""
    by_attempts = league.shot_worth("even", 0)
    by_xg = league.shot_worth("even", 1)
    goals = np.eye(len(COUNTS))[GOALS]
    equations = [_without_context(half, context_sd) for half in halves]
    precision = 1 / _DOUBT**2
    score = expected * precision
    for fitted, tested in ((0, 1), (1, 0)):
        gram, moments = equations[fitted]
        penalty = np.eye(len(gram)) * halves[fitted].noise(by_attempts) / spread**2
        ratings = linalg.cho_solve(linalg.cho_factor(gram + penalty, check_finite=False), moments)
        step = ratings @ (by_xg - by_attempts)
        gram, moments = equations[tested]
        noise = halves[tested].noise(goals)
        precision += step @ gram @ step / noise
        score += step @ (moments @ goals - gram @ (ratings @ by_attempts)) / noise
    return float(np.clip(score / precision, 0, 1))


def _without_context(evidence: Evidence, context_sd: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The players' gram and moments, with score and zone allowed for: they move goals and attempts apart."""
    players = len(evidence.gram) - len(context_sd)
    gram = evidence.gram
    context = gram[players:, players:] + np.diag(1 / context_sd**2)
    absorbed = np.linalg.solve(context, gram[players:, :players]).T
    moments = evidence.moments[:players] - absorbed @ evidence.moments[players:]
    return gram[:players, :players] - absorbed @ gram[players:, :players], moments
