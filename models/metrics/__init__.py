"""The metrics that `--model` names. To add one, add a module here that defines `METRIC`.

The command line and the app import these modules to list them, so each imports its heavy libraries
inside `fit`.
"""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from models.errors import ModelError

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd

    from models.season import Season
    from models.settings import Settings

DEFAULT_METRIC = "irl-dk"
_NAMES = [module.name.replace("_", "-") for module in pkgutil.iter_modules(__path__)]


@dataclass
class Valuation:
    """A metric values either events (`impact` and `action`) or players (`scores`)."""

    impact: np.ndarray | None = None  # (E,) from the acting team's side; NaN for events that it leaves out
    action: pd.Categorical[Any] | None = None  # (E,) the metric's name for each action
    choice: np.ndarray | None = None  # (E,) the part of `impact` due to the choice, on a feed with passes
    scores: pd.DataFrame | None = None  # game, player, home, strength (index into STRENGTHS), score
    frames: dict[str, pd.DataFrame] = field(default_factory=dict)  # anything else worth keeping
    summary: dict[str, Any] = field(default_factory=dict)  # a few plain values about the fit

    def of_events(self, rows: slice) -> Valuation:
        """The same, for a run of the events that were valued."""
        return replace(
            self,
            impact=None if self.impact is None else self.impact[rows],
            action=None if self.action is None else self.action[rows],
            choice=None if self.choice is None else self.choice[rows],
        )


@dataclass(frozen=True)
class Run:
    """A fit's link to whoever is waiting for it."""

    stage: Callable[[str, int, int], None] = lambda *_: None  # what is being done, done, total
    objective: Callable[[float], None] = lambda _: None  # after each iteration
    previous: Callable[[str], pd.DataFrame | None] = lambda _: None  # a frame of the last fit, to start from


@dataclass(frozen=True)
class Metric:
    label: str
    description: str
    fit: Callable[[Season, Settings, Run], Valuation]
    uses: tuple[str, ...] = ()  # the fields of Settings that change its result
    values_actions: bool = True
    slow: bool = False  # takes minutes, so it is fitted only when asked for by name
    version: int = 1  # raise it with every change to the result, and stored fits go stale


def metric_names() -> list[str]:
    """The default first."""
    return sorted(_NAMES, key=lambda name: (name != DEFAULT_METRIC, name))


def get_metric(name: str) -> Metric:
    if name not in metric_names():
        raise ModelError(f"There is no model {name!r}. Choose from {', '.join(metric_names())}.")
    return importlib.import_module(f"{__name__}.{name.replace('-', '_')}").METRIC
