"""What the fair test compares. Each is fitted on the games that it is given, and sees no others."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import numpy as np

from models.evaluation.sample import PlayersAndPairs, Sample
from models.metrics import Run, get_metric
from models.season import ATTEMPTS
from models.settings import Settings

CORSI = "corsi"


class _Variant(NamedTuple):
    metric: str
    changes: dict[str, str]  # to the settings


_VARIANTS = {
    "irl-dk-fine": _Variant("irl-dk", {"regions": "fine"}),
    "irl-dk-six": _Variant("irl-dk", {"regions": "six"}),
    "si-goal": _Variant("si", {"target": "goal"}),
    "si-shot": _Variant("si", {"target": "shot"}),
    "si-power-play": _Variant("si", {"target": "power-play"}),
}

Figures = dict[tuple[str, str], np.ndarray]  # (unit, figure) -> (P,) or (Q,)


class Predictor(NamedTuple):
    name: str
    role: str  # null, reference, metric, variant or forecast
    figures: Callable[[Sample], Figures]


def predictors(metrics: Iterable[str], settings: Settings) -> list[Predictor]:
    """The nulls, goal difference, Corsi, the `metrics` with their variants, and the app's own forecast."""
    metrics = list(metrics)
    found = [
        Predictor("toi", "null", lambda sample: _named(total=sample.seconds)),
        Predictor("events", "null", lambda sample: _of_actions(sample, sample.season.is_action * 1.0)),
        Predictor("attempts", "null", lambda sample: _named(direct=sample.direct(_count(sample, *ATTEMPTS)))),
        Predictor("goals", "reference", lambda sample: _named(net=sample.net(_count(sample, "goal")))),
        Predictor(CORSI, "reference", lambda sample: _named(net=sample.net(_count(sample, *ATTEMPTS)))),
    ]
    for name in metrics:
        found.append(Predictor(name, "metric", partial(_of_metric, name, settings)))
    for name, variant in _VARIANTS.items():
        changed = settings.updated(variant.changes)
        if variant.metric in metrics and changed != settings:
            found.append(Predictor(name, "variant", partial(_of_metric, variant.metric, changed)))
    found.append(Predictor("projected", "forecast", _projected))
    return found


def _count(sample: Sample, *types: str) -> np.ndarray:
    return sample.season.is_type(*types).astype(float)


def _named(**figures: PlayersAndPairs) -> Figures:
    return {(unit, name): values for name, by_unit in figures.items() for unit, values in by_unit.items()}


def _of_actions(sample: Sample, values: np.ndarray) -> Figures:
    return _named(net=sample.net(values), direct=sample.direct(values))


def _of_metric(name: str, settings: Settings, sample: Sample) -> Figures:
    valuation = get_metric(name).fit(sample.season, settings, Run())
    if valuation.impact is not None:
        return _of_actions(sample, valuation.impact)
    assert valuation.scores is not None  # a metric values either events or players
    return _named(score=sample.scored(valuation.scores))


def _projected(sample: Sample) -> Figures:
    """A player's forecast is the mean of his pairs', by their time."""
    from models.ratings.fit import first_half_forecast

    table = sample.on_ice.pair_table
    forecast = first_half_forecast(sample.on_ice)
    pairs = table.merge(forecast, how="left", on=list(table.columns))["projected_net_per60"]
    seconds = sample.seconds["pairs"] * pairs.notna().to_numpy()

    def sum_over_partners(values: np.ndarray) -> np.ndarray:
        """(Q,) -> (P,)."""
        members = sample.on_ice.pair_members.ravel()
        return np.bincount(members, np.repeat(values, 2), len(sample.season.players))

    total = sum_over_partners(seconds * pairs.fillna(0).to_numpy())
    weight = sum_over_partners(seconds)
    players = total / np.where(weight > 0, weight, np.nan)
    return _named(net={"players": players, "pairs": pairs.to_numpy()})
