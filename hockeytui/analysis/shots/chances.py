"""A season's expected goals, and the chance of winning after each of its plays."""

import numpy as np

from hockeytui.core.errors import NotFitted
from hockeytui.core.season_view import SeasonView
from models.win_probability.chances import WinChances
from models.win_probability.clock import sudden_death


def win_chances_of(view: SeasonView) -> WinChances:
    """Each game opens at its forecast where the season has one, and else at home ice alone."""

    def compute() -> WinChances:
        from models.win_probability.chances import win_chances  # it brings scipy.ndimage, which is slow

        rules = view.entry.rules
        overtime = sudden_death(rules.overtime_seconds, rules.overtime_skaters)
        return win_chances(view.season, overtime, _pregame(view))

    return view.remember("win chances", compute)


def _pregame(view: SeasonView) -> np.ndarray | None:
    """(G,) the home team's chance before each game, or NaN."""
    forecasts = view.frame("predictions", "predictions")
    if forecasts is None:
        return None
    chance = forecasts.set_index("game_id")["home_win_probability"]
    return view.season.games["game_id"].map(chance).to_numpy(float)


def required_xg(view: SeasonView) -> np.ndarray:
    if view.xg is None:
        raise NotFitted("xg", str(view.entry.key))
    return view.xg
