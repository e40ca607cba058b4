"""A player's direct impact: the sum over his own actions (Luo and Schulte, eq. 10)."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from models.season import Season
from models.season.box_score import player_tally
from models.season.scope import Scope
from models.season.situations import total


class DirectSums(NamedTuple):
    """Each (P,)."""

    whole: np.ndarray
    timed: np.ndarray  # only of play whose ice time is known, which is what a rate per 60 needs


class DirectImpact:
    """From a metric's `impact` (E,) or else its `scores`. Sums are NaN where the scope cannot be applied."""

    def __init__(self, season: Season, impact: np.ndarray | None, scores: pd.DataFrame | None) -> None:
        self._season = season
        self._scores = scores
        self._values_actions = impact is not None
        self._lacks_manpower = season.events["home_skaters"].max() < 0
        if impact is not None:
            with_ice_time = season.has_ice_time[season.events["game"].to_numpy()]
            penalty_shot = with_ice_time & season.events["penalty_shot"].to_numpy()
            timed = (season.event_side >= 0) | penalty_shot
            self._timed = player_tally(season, "player", np.flatnonzero(timed), impact)
            self._untimed = player_tally(season, "player", np.flatnonzero(~timed), impact)

    def within(self, scope: Scope) -> DirectSums:
        if not self._values_actions:
            scored = self._scored(scope)
            return DirectSums(scored, scored)
        if scope.strength != "all" and self._lacks_manpower:
            unknown = np.full(len(self._season.players), np.nan)
            return DirectSums(unknown, unknown)
        chosen = scope.situations(self._season).astype(float)
        timed = total(self._timed, chosen)
        return DirectSums(timed + total(self._untimed, chosen), timed)

    def _scored(self, scope: Scope) -> np.ndarray:
        n_players = len(self._season.players)
        scores = self._scores
        if scores is None or scope.score != "all":
            return np.full(n_players, np.nan)
        rows = scores[scope.scores(self._season, scores)]
        # A skater who is in no line-up has no score, which is not 0.
        scored = np.bincount(scores["player"], minlength=n_players) > 0
        return np.where(scored, np.bincount(rows["player"], rows["score"], n_players), np.nan)


def direct_impact(
    season: Season, scope: Scope, impact: np.ndarray | None, scores: pd.DataFrame | None, timed: bool = False
) -> np.ndarray:
    """(P,) for one scope; see `DirectImpact`."""
    sums = DirectImpact(season, impact, scores).within(scope)
    return sums.timed if timed else sums.whole
