"""Expected goals as a metric: each unblocked attempt is worth its chance of scoring."""

import numpy as np
import pandas as pd

from models.errors import ModelError
from models.metrics import Metric, Run, Valuation
from models.season import Season
from models.settings import Settings


def fit(season: Season, settings: Settings, run: Run) -> Valuation:
    from models.metrics.eg.expected_goals import accuracy, expected_goals

    chance = expected_goals(season)
    if np.isnan(chance).all():
        raise ModelError("Expected goals need shots, and these games have none.")
    action = pd.Categorical.from_codes(np.where(np.isnan(chance), -1, 0), pd.Index(["unblocked attempt"]))
    return Valuation(chance, action, summary=accuracy(season, chance))


METRIC = Metric("EG", "The chance that each unblocked attempt scores", fit, version=2)
