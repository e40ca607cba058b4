"""Inverse reinforcement learning with domain knowledge (Luo and Schulte)."""

from models.irl import fitter
from models.metrics import Metric

METRIC = Metric(
    "IRL-DK",
    "Action values under a reward learned from play and pulled towards goals",
    fitter("irl-dk"),
    uses=("gamma", "kernel_weight", "sigma", "impact", "regions", "pool"),
    version=2,
)
