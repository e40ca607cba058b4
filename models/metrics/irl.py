"""Plain maximum-entropy inverse reinforcement learning."""

from models.irl import fitter
from models.metrics import Metric

METRIC = Metric(
    "IRL",
    "Action values under a reward learned from play alone; its units are not goals",
    fitter("irl"),
    uses=("gamma", "impact", "regions", "pool"),
    version=2,
)
