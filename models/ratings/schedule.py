"""What home ice and a night's rest are worth."""

import numpy as np
import pandas as pd

from models.season import Season

EDGES = ["home_edge", "rest_edge"]
_EDGE_DOUBT = 0.05  # goals a game that an edge may move from one season to the next
_MARGIN_SD = 2.3  # of a game's goal difference


def schedule_of(season: Season) -> pd.DataFrame:
    """A row for each game: away_tired and home_tired (it played the day before), and the home margin."""
    day = pd.Series(
        pd.to_datetime(season.games["date"], format="%Y-%m-%d", errors="coerce").to_numpy().repeat(2)
    )
    rest = day.groupby(season.game_teams.ravel()).diff()
    tired = (rest <= pd.Timedelta(days=1)).to_numpy().reshape(-1, 2)
    goals = season.is_type("goal") * season.actor_sign
    margin = np.bincount(season.events["game"], goals, len(season.games))
    return pd.DataFrame({"away_tired": tired[:, 0], "home_tired": tired[:, 1], "margin": margin})


def learn_edges(schedule: pd.DataFrame, expected: pd.Series) -> pd.Series:
    """The EDGES in goals a game: margin ≈ home_edge + rest_edge · (away_tired - home_tired)."""
    rested = schedule["away_tired"].to_numpy(float) - schedule["home_tired"].to_numpy(float)
    design = np.column_stack([np.ones(len(rested)), rested])
    surprise = schedule["margin"].to_numpy() - design @ expected[EDGES].to_numpy()
    penalty = np.eye(len(EDGES)) * (_MARGIN_SD / _EDGE_DOUBT) ** 2
    return expected[EDGES] + np.linalg.solve(design.T @ design + penalty, design.T @ surprise)
