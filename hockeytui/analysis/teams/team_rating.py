"""A team's rating: the strength of those who have been playing for it."""

import pandas as pd

from hockeytui.analysis.ratings.stored_ratings import STEP, game_model_of
from hockeytui.core.season_view import SeasonView
from models.season.scope import Scope

_RECENT_GAMES = 10


def team_ratings(view: SeasonView) -> pd.Series:
    """By team, goals a game over the league's average team; empty without ratings.

    A player counts once for each of the team's last games that he dressed for.
    """
    season = view.season
    if view.frame(STEP, "game_model_players") is None or not season.has_ice_time.any():
        return pd.Series(dtype=float)
    recent = Scope(last=_RECENT_GAMES).appearances(season)
    side, teams = pd.factorize(season.appearance_team[recent])
    players = season.appearances["player"].to_numpy()[recent]
    strength = game_model_of(view).strengths(side, players, teams.tolist()).sum(axis=1)
    return (strength - strength.mean()).set_axis(teams.tolist())
