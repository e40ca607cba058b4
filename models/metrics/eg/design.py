"""A season's attempts as the rows of the regression, whose terms add up to the log-odds of scoring.

The means of their priors are a rule of thumb, which is all that a league's first game has to go by.
"""

import numpy as np
import pandas as pd
from scipy import sparse

from models.learning.terms import FeatureBlock, curve, design_of, levels, line, product
from models.metrics.eg.scorers import NO_TALLIES, scorer_terms
from models.metrics.eg.shots import shot_table
from models.season import ATTEMPTS, Season

_REBOUND_SECONDS = 3
_RUSH_SECONDS = 6  # over which the place of the last play fades by a factor of e


def shot_terms(shots: pd.DataFrame) -> list[FeatureBlock]:
    """For the rows of a `shot_table`. Distances are in feet, angles in degrees and times in seconds."""
    reach = curve("reach", shots["distance"], (0, 12, 30, 60))
    return [*_place(shots, reach), *_situation(shots, reach), *_lead_up(shots, reach)]


def _place(shots: pd.DataFrame, reach: FeatureBlock) -> list[FeatureBlock]:
    distance = shots["distance"]
    angle = shots["angle"]
    coarse_distance = curve("distance", distance, (0, 8, 16, 30, 60))
    shot_type = product(line("goalie in", ~shots["empty_net"]), levels("type", shots["shot_type"]), 0.4)
    return [
        line("constant", np.ones(len(shots)), 0.5, mean=-3.0),
        line("distance", distance.clip(upper=80) - 30, 0.01, mean=-0.05),
        line("angle", angle.clip(upper=100) - 30, 0.01, mean=-0.01),
        curve("distance", distance, (0, 5, 8, 12, 16, 22, 30, 40, 50, 60, 75, 120), 0.25),
        product(coarse_distance, curve("angle", angle, (0, 25, 45, 65, 85, 100, 140)), 0.3),
        shot_type,
        product(shot_type, reach, 0.25),
    ]


def _situation(shots: pd.DataFrame, reach: FeatureBlock) -> list[FeatureBlock]:
    empty_net = line("empty net", shots["empty_net"], 0.5, mean=4.5)
    power_play = line("power play", shots["advantage"] - shots["own_net_empty"] > 0, 0.2, mean=0.3)
    own_skaters = (shots["opposing_skaters"] + shots["advantage"]).clip(3, 6)
    manpower = 10 * own_skaters + shots["opposing_skaters"].clip(3, 5)  # 54 is five on four
    return [
        empty_net,
        product(empty_net, curve("distance", shots["distance"], (0, 30, 60, 100, 180)), 0.7),
        power_play,
        product(power_play, reach, 0.2),
        line("own net empty", shots["own_net_empty"], 0.3),
        line("penalty shot", shots["penalty_shot"], 0.5, mean=0.7),
        levels("manpower", manpower.astype(int), 0.3),
        levels("lead", shots["lead"].astype(int), 0.1),
        levels("period", shots["period"].clip(upper=4).astype(int), 0.1),
    ]


def _lead_up(shots: pd.DataFrame, reach: FeatureBlock) -> list[FeatureBlock]:
    seconds = shots["last_seconds"]
    quick = shots["last_same_team"] & (seconds <= _REBOUND_SECONDS)
    rebound = line("rebound", quick & shots["last_type"].isin(ATTEMPTS), 0.3, mean=0.5)
    off_a_pass = line("off a pass", quick & (shots["last_type"] == "pass"), 0.3)
    across = curve("angle change", shots["angle_change"], (0, 20, 50, 100))
    last_play = product(levels("after", shots["last_type"]), levels("own", shots["last_same_team"]), 1)
    recent = line("recent", np.exp(-seconds / _RUSH_SECONDS))
    return [
        curve("seconds", seconds, (0, 1, 2, 3, 5, 10, 20, 60), 0.2),
        product(last_play, curve("seconds", seconds, (0, 1, 2, 3, 5, 10, 30)), 0.25),
        rebound,
        product(rebound, reach, 0.3),
        product(rebound, across, 0.3),
        product(off_a_pass, across, 0.3),
        product(recent, curve("last x", shots["last_x"], (-90, -25, 25, 60, 90)), 0.4),
        curve("since faceoff", shots["since_faceoff"], (0, 5, 10, 20, 45, 120), 0.15),
    ]


class ShotDesign:
    """The `shot_table`, and its terms. Take their values from `matrix`, which adds the scorers'."""

    def __init__(self, season: Season) -> None:
        self.games = season.games
        self.shots = shot_table(season)
        # The matrix leaves out zeros, so ones hold the scorers' places at the end of each row.
        scorers = scorer_terms(self.shots, self.games, NO_TALLIES)
        places = [term._replace(values=np.ones_like(term.values)) for term in scorers]
        self.design = design_of([*shot_terms(self.shots), *places])

    def rows_of(self, first: int, end: int) -> slice:
        """The attempts of the games numbered `first` up to `end`."""
        return slice(*np.searchsorted(self.shots["game"], [first, end]))

    def matrix(self, rows: slice, tallies: pd.DataFrame) -> sparse.csr_array:
        """Those rows, with the last columns filled in by what the `rink_tallies` say of the scorers."""
        matrix = self.design.matrix[rows]  # a copy
        scorers = scorer_terms(self.shots.iloc[rows], self.games, tallies)
        for from_the_end, term in enumerate(reversed(scorers), 1):
            matrix.data[matrix.indptr[1:] - from_the_end] = term.values.ravel()
        return matrix
