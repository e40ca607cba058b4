"""What the fair test compares. Each is fitted on the games that it is given, and sees no others."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from models.metrics import Run, get_metric
from models.season import ATTEMPTS, Season
from models.season.box_score import sum_by_player
from models.season.on_ice import OnIce, for_and_against, per60
from models.season.scope import Scope
from models.settings import Settings

CORSI = "corsi"
_FIVE_ON_FIVE = Scope("5v5")
# A variant's name, its metric, and what it changes. One that changes nothing is left out.
_VARIANTS = {
    "irl-dk-fine": ("irl-dk", {"regions": "fine"}),
    "irl-dk-six": ("irl-dk", {"regions": "six"}),
    "si-goal": ("si", {"target": "goal"}),
    "si-shot": ("si", {"target": "shot"}),
    "si-power-play": ("si", {"target": "power-play"}),
}

Figures = dict[tuple[str, str], np.ndarray]  # (unit, figure) -> (P,) or (Q,)


class Sample:
    """Some of a season's games at 5v5. Players and pairs keep the rows that they have in the whole season."""

    def __init__(self, season: Season, games: np.ndarray) -> None:
        self.season = season.only_games(games)
        self.on_ice = OnIce(self.season)
        self._chosen = _FIVE_ON_FIVE.sides(self.season)
        self.unit_seconds = self.on_ice.unit_seconds(self._chosen)
        self.seconds = self._spread(self.unit_seconds)

    def net(self, values: np.ndarray) -> dict[str, np.ndarray]:
        """For minus against per 60 while on the ice, of (E,) values."""
        own, against = for_and_against(self.season, values)
        return self._per60(self._spread(self._by_unit(own - against)))

    def direct(self, values: np.ndarray) -> dict[str, np.ndarray]:
        """The (E,) values of their own actions, per 60."""
        counted = np.append(self._chosen, False)[self.season.event_side]
        players = sum_by_player(self.season, "player", np.where(counted, values, 0))
        return self._per60({"players": players, "pairs": self.on_ice.pair_direct(values, self._chosen)})

    def scored(self, scores: pd.DataFrame) -> dict[str, np.ndarray]:
        """A player's score per 60, and the sum of a pair's two."""
        scores = scores[_FIVE_ON_FIVE.scores(self.season, scores)]
        total = np.bincount(scores["player"], scores["score"], len(self.season.players))
        rate, pairs = self._per60({"players": total})["players"], self.on_ice.pair_table
        return {"players": rate, "pairs": rate[pairs["first"]] + rate[pairs["second"]]}

    def _by_unit(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.season.sides.unit, values * self._chosen, len(self.season.units))

    def _spread(self, by_unit: np.ndarray) -> dict[str, np.ndarray]:
        return {"players": self.on_ice.players @ by_unit, "pairs": self.on_ice.pairs @ by_unit}

    def _per60(self, totals: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
        return {unit: per60(total, self.seconds[unit]) for unit, total in totals.items()}


class Predictor(NamedTuple):
    name: str
    role: str  # null, reference, metric, variant or forecast
    figures: Callable[[Sample], Figures]


def predictors(metrics: Iterable[str], settings: Settings) -> list[Predictor]:
    """The nulls, goal difference, Corsi, the `metrics` with their variants, and the app's own forecast."""
    metrics = list(metrics)
    variants = {
        name: (metric, replace(settings, **changes))  # type: ignore[arg-type]
        for name, (metric, changes) in _VARIANTS.items()
        if metric in metrics
    }
    return [
        Predictor("toi", "null", lambda sample: _named(total=sample.seconds)),
        Predictor("events", "null", lambda sample: _of_actions(sample, sample.season.is_action * 1.0)),
        Predictor("attempts", "null", lambda sample: _named(direct=sample.direct(_count(sample, *ATTEMPTS)))),
        Predictor("goals", "reference", lambda sample: _named(net=sample.net(_count(sample, "goal")))),
        Predictor(CORSI, "reference", lambda sample: _named(net=sample.net(_count(sample, *ATTEMPTS)))),
        *(Predictor(name, "metric", partial(_of_metric, name, settings)) for name in metrics),
        *(
            Predictor(name, "variant", partial(_of_metric, *variant))
            for name, variant in variants.items()
            if variant[1] != settings
        ),
        Predictor("projected", "forecast", _projected),
    ]


def _count(sample: Sample, *types: str) -> np.ndarray:
    return sample.season.is_type(*types).astype(float)


def _named(**figures: dict[str, np.ndarray]) -> Figures:
    return {(unit, name): values for name, by_unit in figures.items() for unit, values in by_unit.items()}


def _of_actions(sample: Sample, values: np.ndarray) -> Figures:
    return _named(net=sample.net(values), direct=sample.direct(values))


def _of_metric(name: str, settings: Settings, sample: Sample) -> Figures:
    valuation = get_metric(name).fit(sample.season, settings, Run())
    if valuation.impact is not None:
        return _of_actions(sample, valuation.impact)
    return _named(score=sample.scored(valuation.scores))


def _projected(sample: Sample) -> Figures:
    """A player's forecast is the mean of his pairs', by their time."""
    from models.ratings.fit import first_half_forecast

    table = sample.on_ice.pair_table
    pairs = table.merge(first_half_forecast(sample.on_ice), "left", list(table))["projected_net_per60"]
    seconds, members = sample.seconds["pairs"] * pairs.notna(), sample.on_ice.pair_members
    total, weight = (
        np.bincount(members.ravel(), np.repeat(values, 2), len(sample.season.players))
        for values in (seconds * pairs.fillna(0), seconds)
    )
    return _named(net={"players": total / np.where(weight > 0, weight, np.nan), "pairs": pairs.to_numpy()})
