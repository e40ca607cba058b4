"""Adjusted ratings, chemistry and forecasts at 5v5, in goals per 60. docs/forecasts.md has the method."""

import pandas as pd

from models.ratings.fit import fit_ratings
from models.ratings.result import Ratings
from models.season import Season

__all__ = ["Ratings", "first_half_forecast", "fit_ratings"]


def first_half_forecast(season: Season) -> pd.DataFrame:
    """team, first, second and projected_net_per60, as a default fit of these games alone gives them."""
    return fit_ratings(season).pairs[["team", "first", "second", "projected_net_per60"]]
