"""What a pair adds to its team's attempts beyond its two players and their company, in goals per 60.

Every pair on the ice gets a term γ beside the players' own. Opponents and situations are taken as
fitted, which leaves one small regression for each team. Most γ are N(0, τ²), with τ measured by how
much they repeat; a rare one may be far larger, so that a truly special pair is not shrunk away.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse

from models.ratings.regression import Regression
from models.ratings.ridge import Posterior, Prior
from models.ratings.stints import Stints

_MIN_HOURS = 5 / 60  # with less time together, a pair keeps its prior
# The mode and shape of a gamma prior on τ. One season measures τ² only to within about its own size.
_USUAL_SPREAD = 0.06
_SHAPE = 5
_SPECIAL_SHARE = 0.005
_SPECIAL_SD = 1.0
_UNSHRUNK = 1e4  # a prior variance that leaves the players' terms free
_BOUND_POINTS = 0.05, 0.95


class Chemistry(NamedTuple):
    """Arrays of shape (Q,)."""

    mean: np.ndarray
    sd: np.ndarray
    low: np.ndarray
    high: np.ndarray
    spread: float  # τ


class _Evidence(NamedTuple):
    """What some games say of one team's n pairs, with its players integrated out."""

    precision: np.ndarray  # (n, n) S
    score: np.ndarray  # (n,) s


class _Team(NamedTuple):
    """All that is kept of one team's regression. All teams' designs and grams would take 100 MB."""

    pairs: np.ndarray  # (n,)
    season: _Evidence
    agreement: float  # s₁·s₂, of the early and the late games
    information: float  # tr(S₁·S₂)


def _teams(stints: Stints, volume: Regression) -> Iterator[_Team]:
    """Each team's regression is on its players and then its pairs. Its sums are divided by the noise."""
    on_ice = stints.on_ice
    members = sparse.vstack([on_ice.players, on_ice.pairs], "csc")
    n_players = on_ice.players.shape[0]
    halves = stints.early, ~stints.early
    weight = stints.hours / volume.noise
    left = volume.unexplained() / volume.noise
    half_weights = [stints.by_unit(weight * half, weight * half) for half in halves]
    half_totals = [stints.by_unit(left * half, -left * half) for half in halves]
    # The players' own shares go back in, to be shared out afresh between players and pairs.
    own = stints.unit_hours / volume.noise * (on_ice.players.T @ volume.own_surprise)
    totals = np.add(*half_totals) + own

    for team in np.unique(stints.team):
        units = np.flatnonzero((on_ice.unit_team == team) & (stints.unit_hours > 0))
        design = members[:, units]
        hours = design @ stints.unit_hours[units]
        players = np.flatnonzero(hours[:n_players])
        pairs = np.flatnonzero(hours[n_players:] >= _MIN_HOURS)
        if not len(pairs):
            continue
        design = design[np.append(players, n_players + pairs)]
        grams = [_gram(design, weights[units]) for weights in half_weights]
        early, late = (
            _without_players(gram, design @ half[units], np.full(len(players), _UNSHRUNK))
            for gram, half in zip(grams, half_totals, strict=True)
        )
        season = _without_players(np.add(*grams), design @ totals[units], volume.own_variance[players])
        yield _Team(pairs, season, early.score @ late.score, np.vdot(early.precision, late.precision))


def _without_players(gram: np.ndarray, moment: np.ndarray, variance: np.ndarray) -> _Evidence:
    """From normal equations whose first coefficients are players with this prior `variance`."""
    n = len(variance)
    absorbed = gram[n:, :n] @ np.linalg.inv(gram[:n, :n] + np.diag(1 / variance))
    return _Evidence(gram[n:, n:] - absorbed @ gram[:n, n:], moment[n:] - absorbed @ moment[:n])


def _gram(design: sparse.csc_array, weight: np.ndarray) -> np.ndarray:
    used = design[:, np.flatnonzero(weight)]
    weighted = used.copy()
    weighted.data *= np.repeat(weight[weight > 0], np.diff(used.indptr))
    return (weighted.tocsr() @ used.T).toarray()


def fit_chemistry(stints: Stints, volume: Regression) -> Chemistry:
    teams = list(_teams(stints, volume))
    spread = _repeating_spread(teams)
    precision, score = np.zeros((2, len(stints.on_ice.pair_table)))
    for team in teams:
        precision[team.pairs], score[team.pairs] = _evidence_for_each(*team.season, spread)
    return _posterior(precision, score, spread)


def _repeating_spread(teams: list[_Team]) -> float:
    """τ from the two halves of the games: E[s₁·s₂] = τ²·tr(S₁·S₂), whatever the noise within a half.

    Returns the root of τ²'s posterior mean.
    """
    agreement = sum(team.agreement for team in teams)
    information = sum(team.information for team in teams)
    spreads = np.linspace(0, 20 * _USUAL_SPREAD, 1001)[1:]
    log_density = agreement * spreads**2 - information * spreads**4 / 2
    log_density += (_SHAPE - 1) * (np.log(spreads) - spreads / _USUAL_SPREAD)
    return float(np.sqrt(np.average(spreads**2, weights=np.exp(log_density - log_density.max()))))


def _evidence_for_each(gram: np.ndarray, moment: np.ndarray, spread: float) -> tuple[np.ndarray, np.ndarray]:
    """Each pair's own precision and score, with all other pairs integrated out (Tipping and Faul, 2003).

    A special pair would lend its results to the pairs that it overlaps, so the likeliest one is given the
    wide prior and the rest are judged again, until none is more likely special than not.
    """
    variance = np.full(len(moment), spread**2)
    covariance = Posterior(gram, moment, Prior(np.zeros(len(moment)), variance)).covariance()
    # With every pair integrated out, precision and score are (I + τ²·S)⁻¹ = Σ / τ² times their own.
    gram = (np.eye(len(moment)) - covariance / spread**2) / spread**2
    moment = covariance @ moment / spread**2
    while True:
        own_share = 1 - variance * gram.diagonal()
        precision = np.maximum(gram.diagonal(), 0) / own_share
        score = moment / own_share
        odds = np.where(variance == spread**2, _special_log_odds(precision, score, spread), -np.inf)
        if odds[best := odds.argmax()] <= 0:
            return precision, score
        gain = gram[:, best] / (1 / _SPECIAL_SD**2 + gram[best, best])
        gram = gram - np.outer(gain, gram[best])
        moment = moment - gain * moment[best]
        variance[best] += _SPECIAL_SD**2


def _special_log_odds(precision: np.ndarray, score: np.ndarray, spread: float) -> np.ndarray:
    def log_evidence(variance: float) -> np.ndarray:
        return (score**2 / (precision + 1 / variance) - np.log1p(variance * precision)) / 2

    prior_odds = np.log(_SPECIAL_SHARE / (1 - _SPECIAL_SHARE))
    return prior_odds + log_evidence(spread**2 + _SPECIAL_SD**2) - log_evidence(spread**2)


def _posterior(precision: np.ndarray, score: np.ndarray, spread: float) -> Chemistry:
    """A mixture of two normals for each pair, with its 5% and 95% points found by bisection."""
    from scipy.special import expit, ndtr

    special = expit(_special_log_odds(precision, score, spread))
    weights = np.stack([1 - special, special])
    variances = 1 / (precision + 1 / np.array([[spread**2], [spread**2 + _SPECIAL_SD**2]]))
    means = variances * score
    sds = np.sqrt(variances)
    mean = (weights * means).sum(axis=0)
    bounds = []
    for share in _BOUND_POINTS:
        low = (means - 2 * sds).min(axis=0)
        high = (means + 2 * sds).max(axis=0)
        for _ in range(20):
            middle = (low + high) / 2
            short = (weights * ndtr((middle - means) / sds)).sum(axis=0) < share
            low = np.where(short, middle, low)
            high = np.where(short, high, middle)
        bounds.append((low + high) / 2)
    sd = np.sqrt((weights * (variances + (means - mean) ** 2)).sum(axis=0))
    return Chemistry(mean, sd, bounds[0], bounds[1], spread)


def unseen_sd(spread: float) -> float:
    """The standard deviation of the chemistry of a pair that has never played together."""
    return float(np.sqrt(spread**2 + _SPECIAL_SHARE * _SPECIAL_SD**2))
