"""A team's rating: the strength of those who have been playing for it."""

import pandas as pd

from hockeytui.core.season_view import SeasonView


def team_ratings(view: SeasonView) -> pd.Series:
    return pd.Series(dtype=float)
