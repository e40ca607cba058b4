"""A player's direct impact: the sum over his own actions (Luo and Schulte, eq. 10)."""

import numpy as np
import pandas as pd

from models.season import Season
from models.season.box_score import sum_by_player
from models.season.scope import Scope


def direct_impact(
    season: Season, scope: Scope, impact: np.ndarray | None, scores: pd.DataFrame | None, timed: bool = False
) -> np.ndarray:
    """(P,) from a metric's `impact` (E,) or else its `scores`; NaN where the scope cannot be applied.

    With `timed`, only play whose ice time is known counts, which is what a rate per 60 needs.
    """
    unknown = np.full(len(season.players), np.nan)
    if impact is not None:
        if scope.strength != "all" and season.events["home_skaters"].max() < 0:
            return unknown
        chosen = scope.events(season)
        if timed:
            with_ice_time = season.has_ice_time[season.events["game"].to_numpy()]
            penalty_shot = with_ice_time & season.events["penalty_shot"].to_numpy()
            in_a_stint = season.event_side >= 0
            chosen = chosen & (in_a_stint | penalty_shot)
        return sum_by_player(season, "player", np.where(chosen, impact, 0))
    if scores is None or scope.score != "all":
        return unknown
    rows = scores[scope.scores(season, scores)]
    # A skater who is in no line-up has no score, which is not 0.
    scored = np.bincount(scores["player"], minlength=len(season.players)) > 0
    return np.where(scored, np.bincount(rows["player"], rows["score"], len(season.players)), unknown)
