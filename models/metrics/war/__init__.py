"""Wins above replacement."""

from models.metrics import Metric, Run, Valuation
from models.season import Season
from models.settings import Settings


def fit(season: Season, settings: Settings, run: Run) -> Valuation:
    from models.metrics.war.wins import wins_above_replacement

    return wins_above_replacement(season, run)


METRIC = Metric(
    "WAR",
    "Wins above the least-used skaters, from on-ice results adjusted for teammates and opponents",
    fit,
    values_actions=False,
)
