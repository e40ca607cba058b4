"""One on-ice part's evidence, combined with what was expected of each skater."""

import numpy as np

from models.ratings.design import Evidence, Observations
from models.ratings.priors import TEAM_SHARE, Component, Expectation
from models.ratings.ridge import Posterior, Prior, likeliest_spread, log_evidence_of, variances
from models.ratings.usage import Roster


class Regression:
    """Coefficients are the P players' own shares, J traits (the roles, then the teams), and C of context."""

    def __init__(
        self,
        seen: Observations,
        evidence: Evidence,
        worth: np.ndarray,
        expected: Expectation,
        roster: Roster,
        learn_spread: bool,
        known: np.ndarray | None = None,
    ) -> None:
        """It explains counts·worth, less what the `known` (P + C,) effects account for."""
        self.seen = seen
        self.noise = evidence.noise(worth)
        self._worth = worth
        self._expected = expected
        self._roster = roster
        self._traits = np.column_stack([expected.roles, roster.teams])
        n_teams = roster.teams.shape[1]
        self._hours = evidence.gram.diagonal()[: len(expected.own)].copy()
        moment = evidence.moments @ worth
        if known is not None:
            moment = moment - evidence.gram @ known
        moment = self._with_traits(moment / self.noise)
        gram = self._with_traits(self._with_traits(evidence.gram / self.noise).T)
        slope_sd = np.full(len(expected.slopes), expected.slope_sd)
        team_sd = np.full(n_teams, TEAM_SHARE * expected.spread)
        others = np.concatenate([slope_sd, team_sd, seen.context_sd]) ** 2

        def prior(players: Expectation, spread: float) -> Prior:
            mean = np.concatenate([players.own, players.slopes, np.zeros(n_teams + len(seen.context_sd))])
            return Prior(mean, np.append(players.own_variance(spread), others))

        self.spread = expected.spread
        if learn_spread:
            afresh = expected.of_strangers()
            log_evidence = log_evidence_of(gram, moment)
            self.spread = likeliest_spread(lambda spread: log_evidence(prior(afresh, spread)), self.spread)
        self._posterior = Posterior(gram, moment, prior(expected, self.spread))
        self._mean = self._posterior.mean

    def _with_traits(self, sums: np.ndarray) -> np.ndarray:
        """(..., P + C) -> (..., P + J + C). A trait's column is a weighted sum of the players'."""
        players, context = np.split(sums, [len(self._hours)], axis=-1)
        return np.concatenate([players, players @ self._traits, context], axis=-1)

    def _split(self, coefficients: np.ndarray) -> list[np.ndarray]:
        return np.split(coefficients, np.cumsum(self._traits.shape))

    def _whole(self, coefficients: np.ndarray) -> np.ndarray:
        """(P + J + C, ...) -> (P, ...) the players' whole effects."""
        own, by_trait, _ = self._split(coefficients)
        return own + self._traits @ by_trait

    def _centred(self, coefficients: np.ndarray) -> np.ndarray:
        return self._roster.centred(self._whole(coefficients), self._hours)

    @property
    def effect(self) -> np.ndarray:
        """(P,) against the average of the player's group."""
        return self._centred(self._mean)

    @property
    def levels(self) -> np.ndarray:
        """(4,) the groups' averages, which `effect` is without."""
        return self._roster.levels(self._whole(self._mean), self._hours)

    @property
    def context(self) -> np.ndarray:
        return self._split(self._mean)[2]

    def covariance(self) -> np.ndarray:
        """(P, P) of the effects."""
        root = self._centred(self._posterior.root())
        return root @ root.T

    def component(self) -> Component:
        """His team's share becomes the player's own, and so goes with him to another."""
        own, by_trait, _ = self._split(self._mean)
        slopes, by_team = np.split(by_trait, [len(self._expected.slopes)])
        own = own + self._roster.teams @ by_team
        root = self._posterior.root()
        own_variance = variances(root[: len(own)])
        certainty = self._expected.certainty_of(own_variance, self.spread)
        variance = variances(self._centred(root))
        return Component(self.effect, variance, own, certainty, slopes, self.levels, self.spread)

    @property
    def own_variance(self) -> np.ndarray:
        """(P,) the prior variance of each player's own share."""
        return self._expected.own_variance(self.spread)

    @property
    def own_surprise(self) -> np.ndarray:
        """(P,) how far the season moved each player's own share."""
        return self._split(self._mean)[0] - self._expected.own

    def unexplained(self) -> np.ndarray:
        """(R,) the totals less the fit."""
        fitted = self.seen.predict(self._whole(self._mean), self.context)
        return self.seen.counts @ self._worth - self.seen.hours * fitted

    def effect_without(self, unit_effect: np.ndarray) -> np.ndarray:
        """(P,) the effects once a known effect (U,) of each unit is taken out of the totals."""
        seen = self.seen
        known = seen.hours * seen.of_units(unit_effect)
        moment = self._with_traits(seen.moment(known)) / self.noise
        return self._centred(self._mean - self._posterior.solve(moment))
