"""Wins above replacement."""

from models.metrics import Metric, Run, Valuation
from models.season import Season
from models.settings import Settings


def fit(season: Season, settings: Settings, run: Run) -> Valuation:
    """From these games alone, as the fair test needs it. The stored step adds the earlier seasons."""
    from models.metrics.war.wins import wins_above_replacement
    from models.ratings.observed import Observed
    from models.season.on_ice import OnIce

    return wins_above_replacement(Observed(OnIce(season)))


METRIC = Metric(
    "WAR",
    "Wins above the least-used skaters, summed over every part of the game as the ratings value it",
    fit,
    values_actions=False,
    version=2,
)
