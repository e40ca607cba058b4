"""Valuing actions by estimating probabilities (Decroos, Bransen, Van Haaren and Davis)."""

from models.metrics import Metric, Run, Valuation
from models.season import Season
from models.settings import Settings


def fit(season: Season, settings: Settings, run: Run) -> Valuation:
    from models.metrics.vaep.probabilities import HORIZON, action_values

    impact = action_values(season, run)
    return Valuation(impact, season.event_types(), summary={"horizon": HORIZON})


METRIC = Metric("VAEP", "The change in the chances of scoring and conceding in the next five actions", fit)
