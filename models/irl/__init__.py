"""Inverse reinforcement learning on a Markov game of hockey (Luo and Schulte)."""

from collections.abc import Callable

from models.metrics import Run, Valuation
from models.season import Season
from models.settings import Settings


def fitter(reward: str) -> Callable[[Season, Settings, Run], Valuation]:
    """A metric's `fit` for the reward `rule`, `irl` or `irl-dk`. The solvers load when it is called."""

    def fit(season: Season, settings: Settings, run: Run) -> Valuation:
        from models.irl.passing import has_passes
        from models.irl.valuation import value_actions

        if not has_passes(season):
            return value_actions(season, reward, settings, run)
        from models.irl.passing.valuation import value_plays  # it brings scipy.signal, which takes a second

        return value_plays(season, reward, settings, run)

    return fit
