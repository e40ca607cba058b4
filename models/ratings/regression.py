"""One component's observations, combined with what was expected of each skater."""

from typing import NamedTuple

import numpy as np

from models.ratings.components import USUAL_SPREAD, Observations
from models.ratings.priors import Expectation, Skaters
from models.ratings.ridge import Evidence, Prior, posterior, validated_spread


class Component(NamedTuple):
    effect: np.ndarray  # (P,) against the average of the player's position
    covariance: np.ndarray  # (P, P)
    context: np.ndarray  # (C,)
    spread: float
    certainty: np.ndarray  # (P,) the share of the prior variance that the games removed


class Regression:
    """Coefficients are each player's own part, then those of his traits, then the context's."""

    def __init__(
        self, seen: Observations, skaters: Skaters, expected: Expectation, spread: float | None
    ) -> None:
        """Without a `spread`, it is chosen by validation."""
        self.seen = seen
        self._skaters = skaters
        self._expected = expected
        n_players = len(expected.own_sd)
        sd = np.concatenate([expected.own_sd, expected.sd, seen.context_sd])
        mean = np.concatenate([np.zeros(n_players), expected.mean, np.zeros(len(seen.context_sd))])
        prior = Prior(mean, sd, scaled=np.arange(len(sd)) < n_players)
        grams, moments = seen.evidence.pooled() if spread else seen.evidence
        widened = [self._with_traits(self._with_traits(gram).T) for gram in grams]
        evidence = Evidence(np.array(widened), self._with_traits(moments))
        self.spread = spread or validated_spread(evidence, prior, USUAL_SPREAD[seen.name])
        self._mean, self._covariance = posterior(evidence, prior, self.spread)

    def _with_traits(self, sums: np.ndarray) -> np.ndarray:
        """(..., P + C) -> (..., P + J + C). A trait's column is a weighted sum of the players'."""
        players, context = np.split(sums, [len(self._expected.traits)], axis=-1)
        return np.concatenate([players, players @ self._expected.traits, context], axis=-1)

    def _effects(self, coefficients: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """(P + J + C, ...) -> the players' whole effects (P, ...), and the context's (C, ...)."""
        own, by_trait, context = np.split(coefficients, np.cumsum(self._expected.traits.shape))
        return own + self._expected.traits @ by_trait, context

    @property
    def own_variance(self) -> np.ndarray:
        """(P,) the prior variance of each player's own part."""
        return (self.spread * self._expected.own_sd) ** 2

    @property
    def own_parts(self) -> np.ndarray:
        return self._mean[: len(self._skaters.hours)]

    def unexplained(self) -> np.ndarray:
        """(R,) the totals less the fit."""
        seen = self.seen
        return seen.totals - seen.hours * seen.design.predict(np.concatenate(self._effects(self._mean)))

    def discount(self, unit_effect: np.ndarray) -> None:
        """Refit with a known effect (U,) of each unit taken out of the totals."""
        seen = self.seen
        known = seen.hours * (seen.design.terms @ np.append(unit_effect, np.zeros_like(seen.context_sd)))
        self._mean = self._mean - self._covariance @ self._with_traits(seen.design.moment(known)) / seen.noise

    def result(self) -> Component:
        def centred(coefficients: np.ndarray) -> np.ndarray:
            return self._skaters.centred(self._effects(coefficients)[0])

        own_variance = self.own_variance
        certainty = np.clip(1 - self._covariance.diagonal()[: len(own_variance)] / own_variance, 0, 1)
        covariance = centred(centred(self._covariance).T)
        context = self._effects(self._mean)[1]
        return Component(centred(self._mean), covariance, context, self.spread, certainty)
