"""Wins above replacement."""

from models.metrics import Metric, Run, Valuation
from models.season import Season
from models.settings import Settings


def fit(season: Season, settings: Settings, run: Run) -> Valuation:
    from models.metrics.war.wins import wins_above_replacement

    return wins_above_replacement(season)


METRIC = Metric(
    "WAR",
    "Wins above the least-used skaters, summed over every part of the game as the season went",
    fit,
    values_actions=False,
    version=3,
)
