"""The three regressions behind a rating. Each explains a rate, in goals per 60, by the skaters on the ice.

    volume      attempts for - attempts against, at the league's goals per attempt
    pace        attempts for + attempts against, likewise
    finishing   a side's goals beyond what its attempts were worth, against the other team's goaltending

Goals are volume plus finishing, so their sum needs no calibration. Their noises are nearly independent
and very unequal, so each is shrunk by its own penalty.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from models.ratings.priors import Expectation, Skaters
from models.ratings.ridge import Design, Prior, gather, posterior, validated_spread
from models.ratings.stints import Stints

COMPONENTS = ("volume", "pace", "finishing")
# Where the search for each spread starts, and where it stays if the games cannot tell. Goals per 60.
USUAL_SPREAD = {"volume": 0.25, "pace": 0.2, "finishing": 0.08}
ZONE = 0  # the first column of every context
_FREE = 10.0  # a prior so wide that it only keeps the equations solvable
_SITUATION_SD, _RINK_SD = 1.0, 0.3
GOALTENDING_SD = 0.1  # between teams: about 0.0035 of save percentage


class Rows(NamedTuple):
    """One regression. R is N, or 2N where each side has a row."""

    units: sparse.csr_array  # (R, U) the signs with which the units' skaters enter
    context: sparse.csr_array  # (R, C)
    context_sd: np.ndarray  # (C,)
    totals: np.ndarray  # (R,)
    noise: float


class Component(NamedTuple):
    effect: np.ndarray  # (P,) against the average of the player's position
    covariance: np.ndarray  # (P, P)
    context: np.ndarray  # (C,)
    spread: float
    certainty: np.ndarray  # (P,) the share of the prior variance that the games removed


def regression_rows(stints: Stints, name: str) -> Rows:
    identity = sparse.eye_array(len(stints.unit_hours), format="csr")
    home, away = identity[stints.unit[0]], identity[stints.unit[1]]
    worth = stints.goals_per_attempt
    shots, zone, one = stints.attempts * worth, stints.zone[:, None], np.ones((len(stints.hours), 1))
    situations = [_SITUATION_SD] * 6
    teams = len(stints.lineups.teams)
    if name == "volume":
        context = _columns(zone, one, stints.score_states(-1))
        sd, totals = [_FREE, _SITUATION_SD, *situations], shots[0] - shots[1]
        return Rows(home - away, context, np.array(sd), totals, stints.noise(totals, worth**2))
    if name == "pace":
        # Some rinks' scorers count more attempts than others, for both teams alike.
        context = _columns(np.abs(zone), one, stints.score_states(1), stints.team_columns(0))
        sd, totals = [_FREE, _FREE, *situations, *[_RINK_SD] * teams], shots[0] + shots[1]
        return Rows(home + away, context, np.array(sd), totals, stints.noise(totals, worth**2))
    lead, luck = stints.score_states(-1), stints.goals - shots
    by_side = [
        _columns(s * zone, one, s * lead, stints.team_columns(other)) for s, other in ((1, 1), (-1, 0))
    ]
    sd = [_SITUATION_SD, _SITUATION_SD, *situations, *[GOALTENDING_SD] * teams]
    units, context = sparse.vstack([home, away], "csr"), sparse.vstack(by_side, "csr")
    return Rows(units, context, np.array(sd), luck.ravel(), stints.noise(luck[0] - luck[1], worth) / 2)


def _columns(*blocks: np.ndarray | sparse.sparray) -> sparse.csr_array:
    return sparse.hstack([sparse.csr_array(block) for block in blocks], "csr")


class Regression:
    """Coefficients are each player's own part, then those of his traits, then the context's."""

    def __init__(
        self, stints: Stints, name: str, skaters: Skaters, expected: Expectation, spread: float | None
    ) -> None:
        """Without a `spread`, it is chosen by validation."""
        self.rows = rows = regression_rows(stints, name)
        self._skaters, self._expected = skaters, expected
        members = stints.lineups.players.T
        expansion = [_columns(members, members @ expected.traits), sparse.eye_array(len(rows.context_sd))]
        self._design = Design(_columns(rows.units, rows.context), sparse.block_diag(expansion, "csr"))
        n_players = len(expected.own_sd)
        sd = np.concatenate([expected.own_sd, expected.sd, rows.context_sd])
        mean = np.concatenate([np.zeros(n_players), expected.mean, np.zeros(len(rows.context_sd))])
        prior = Prior(mean, sd, scaled=np.arange(len(sd)) < n_players)
        self._hours = np.resize(stints.hours, len(rows.totals))
        fold = np.resize(stints.fold * (spread is None), len(rows.totals))
        evidence = gather(self._design, self._hours, rows.totals, rows.noise, fold)
        self.spread = spread or validated_spread(evidence, prior, USUAL_SPREAD[name])
        self._mean, self._covariance = posterior(evidence, prior, self.spread)

    @property
    def own_variance(self) -> np.ndarray:
        """(P,) the prior variance of each player's own part."""
        return (self.spread * self._expected.own_sd) ** 2

    def unexplained(self) -> np.ndarray:
        """(R,) the totals less the fit."""
        return self.rows.totals - self._hours * self._design.predict(self._mean)

    @property
    def own_parts(self) -> np.ndarray:
        return self._mean[: len(self._skaters.hours)]

    def discount(self, unit_effect: np.ndarray) -> None:
        """Refit with a known effect (U,) of each unit taken out of the totals."""
        known = self._hours * (self.rows.units @ unit_effect)
        self._mean = self._mean - self._covariance @ self._design.moment(known) / self.rows.noise

    def result(self) -> Component:
        n_players, n_traits = self._expected.traits.shape
        end = n_players + n_traits

        def effects(values: np.ndarray) -> np.ndarray:
            return self._skaters.centred(values[:n_players] + self._expected.traits @ values[n_players:end])

        certainty = np.clip(1 - self._covariance.diagonal()[:n_players] / self.own_variance, 0, 1)
        covariance = effects(effects(self._covariance).T)
        return Component(effects(self._mean), covariance, self._mean[end:], self.spread, certainty)
