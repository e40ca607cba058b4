"""From two teams' strengths to the chance that the home team wins. By the Pythagorean rule,

logit P(home wins) = 4 · (the home team's expected margin) / (both teams' goals in a game)
"""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd


class Edges(NamedTuple):
    """All in goals a game. The methods take numbers, or arrays over games."""

    home_edge: float
    rest_edge: float  # over a team that played the day before
    goals_per_win: float

    def home_margin(self, away: Any, home: Any, away_tired: Any = False, home_tired: Any = False) -> Any:
        return home - away + self.home_edge + self.rest_edge * (1.0 * away_tired - home_tired)

    def win_probability(self, margin: Any) -> Any:
        return 1 / (1 + np.exp(-4 * margin / self.goals_per_win))


def played_the_day_before(dates: pd.Series, teams: np.ndarray) -> np.ndarray:
    """(G, 2) for the teams (G, 2) of games in order of date. An unknown date or team is never tired."""
    day = pd.Series(pd.to_datetime(dates, format="%Y-%m-%d", errors="coerce").to_numpy().repeat(2))
    rest = day.groupby(teams.ravel()).diff()
    return (rest <= pd.Timedelta(days=1)).to_numpy().reshape(-1, 2) & (teams != "")
