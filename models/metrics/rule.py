"""The rule reward: +1 for scoring, -1 for conceding, and nothing learned."""

from models.irl import fitter
from models.metrics import Metric

METRIC = Metric(
    "Rule",
    "IRL-DK's game with goals as the only reward",
    fitter("rule"),
    uses=("gamma", "impact", "regions", "pool"),
    version=2,
)
