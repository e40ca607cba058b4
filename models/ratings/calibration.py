"""What the league's own earlier games say that each term of a game's forecast is worth.

    home margin ≈ home_edge + rest_edge · rested + stretch · players + form_weight · form

`players` and `form` are the home team's less the visitor's, as they stood before the game.
"""

import numpy as np
import pandas as pd

from models.ratings.edges import played_the_day_before
from models.season import Season

# A league's first season starts from `usual`. `doubt` is how far a weight may move in a season.
WEIGHTS = pd.DataFrame(
    {
        "home_edge": (0.25, 0.05),  # goals a game
        "rest_edge": (0.25, 0.05),
        "stretch": (1.0, 0.1),  # whole teams need not differ by just the sums of their players' ratings
        "form_weight": (0.5, 0.25),  # expected goals say more in some leagues and eras than in others
    },
    index=["usual", "doubt"],
).T
_MARGIN_SD = 2.3  # of a game's goal difference


def schedule_of(season: Season) -> pd.DataFrame:
    """A row for each game: away_tired and home_tired (it played the day before), and the home margin."""
    tired = played_the_day_before(season.games["date"], season.game_teams)
    goals = season.is_type("goal") * season.actor_sign
    margin = np.bincount(season.events["game"], goals, len(season.games))
    return pd.DataFrame({"away_tired": tired[:, 0], "home_tired": tired[:, 1], "margin": margin})


def calibrate(games: pd.DataFrame, earlier: pd.Series) -> pd.Series:
    """The WEIGHTS' posterior means around the `earlier` ones, from a schedule with `players` and `form`."""
    rested = games["away_tired"].to_numpy(float) - games["home_tired"].to_numpy(float)
    design = np.column_stack([np.ones(len(games)), rested, games["players"], games["form"]])
    expected = earlier[WEIGHTS.index]
    surprise = games["margin"].to_numpy() - design @ expected.to_numpy()
    penalty = np.diag((_MARGIN_SD / WEIGHTS["doubt"]) ** 2)
    return expected + np.linalg.solve(design.T @ design + penalty, design.T @ surprise)
