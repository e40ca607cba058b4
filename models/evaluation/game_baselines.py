"""Two forecasts of games that know nothing of players: home ice alone, and a plain Elo rating."""

from collections import defaultdict

import numpy as np
import pandas as pd

_USUAL_HOME_WINS = 0.55
_USUAL_GAMES = 200  # what that share counts for
_ELO_STEP = 8
_ELO_HOME = 35
_ELO_KEPT = 2 / 3  # of a team's distance from the average, over a summer


def baseline_chances(games: pd.DataFrame) -> pd.DataFrame:
    """home_ice_probability and elo_probability for each game, from the games of earlier days.

    `games` are in order of play, with year (of the season's start), date, away, home and winner.
    """
    return pd.DataFrame({"home_ice_probability": _home_ice(games), "elo_probability": _elo(games)})


def home_won(games: pd.DataFrame) -> np.ndarray:
    """(G,) 1 or 0; NaN for a tie or an unknown result."""
    return np.select([games["winner"] == "home", games["winner"] == "away"], [1, 0], np.nan)


def _home_ice(games: pd.DataFrame) -> np.ndarray:
    won = home_won(games)
    dates = games["date"].to_numpy()
    opens_day = np.append(True, dates[1:] != dates[:-1]) | (dates == "")
    before = np.maximum.accumulate(np.arange(len(games)) * opens_day)
    wins = np.append([0], np.nancumsum(won))[before]
    decided = np.append([0], np.cumsum(~np.isnan(won)))[before]
    return (wins + _USUAL_HOME_WINS * _USUAL_GAMES) / (decided + _USUAL_GAMES)


def _elo(games: pd.DataFrame) -> np.ndarray:
    """P(home wins) = 1 / (1 + 10^(-(home + home ice - away) / 400))."""
    rating: dict[str, float] = defaultdict(float)
    summers = games["year"].diff().fillna(0)
    chances = []
    for passed, away, home, won in zip(summers, games["away"], games["home"], home_won(games), strict=True):
        for team in rating if passed else ():
            rating[team] *= _ELO_KEPT**passed
        chance = 1 / (1 + 10 ** (-(rating[home] + _ELO_HOME - rating[away]) / 400))
        chances.append(chance)
        if not np.isnan(won):
            rating[home] += _ELO_STEP * (won - chance)
            rating[away] -= _ELO_STEP * (won - chance)
    return np.array(chances)
