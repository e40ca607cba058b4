"""Whom a coach sends against the other team's top forward, at home and away, over the season."""

import numpy as np
import pandas as pd

from hockeytui.analysis.lines.ice_time import IceTime
from hockeytui.analysis.lineups.team_sheet import TeamSheet
from hockeytui.core.season_view import SeasonView
from hockeytui.core.small_samples import LEAST_MINUTES
from models.season.positions import FORWARDS
from models.season.scope import Scope
from models.season.shares import percent


def deployment(view: SeasonView, sheet: TeamSheet) -> pd.DataFrame:
    """A row for each of `sheet.lines`. Lines change, so each goes by one skater, in his games."""
    ice = IceTime(view, sheet.team, np.arange(len(view.season.games)))
    minutes = _minutes_a_game(view)
    forwards, defence = sheet.lineup
    busier = minutes[defence.lines].argmax(axis=1)
    anchors = np.concatenate([forwards.lines[:, 1], defence.lines[np.arange(len(busier)), busier]])
    is_on = (ice.skaters == anchors[:, None, None]).any(axis=2)  # (lines, N)
    at_home = view.season.sides.home[ice.sides]
    team_game = 2 * ice.game + at_home
    dressed = view.on_ice.player_games[anchors].toarray()[:, team_game] > 0
    faces_the_top = (ice.opponents == _top_forwards(view, minutes)[team_game ^ 1, None]).any(axis=1)

    def share(stints: np.ndarray) -> np.ndarray:
        whole = dressed @ (ice.seconds * stints)
        return np.where(whole >= 60 * LEAST_MINUTES, percent(is_on @ (ice.seconds * stints), whole), np.nan)

    return sheet.lines[["team", "slot", "kind"]].assign(
        led_by=view.players["short"].array[anchors],
        led_by_id=view.players["player_id"].array[anchors],
        usual_share_pct=share(np.ones(len(ice.seconds), bool)),
        home_share_pct=share(faces_the_top & at_home),
        away_share_pct=share(faces_the_top & ~at_home),
    )


def _minutes_a_game(view: SeasonView) -> np.ndarray:
    """(P,) in all situations."""
    on_ice = view.on_ice
    seconds = on_ice.players @ on_ice.unit_seconds(Scope().sides(view.season))
    games = on_ice.player_games @ Scope().timed_team_games(view.season)
    return np.asarray(seconds / 60 / np.maximum(games, 1))


def _top_forwards(view: SeasonView, minutes: np.ndarray) -> np.ndarray:
    """(2G,) of those who dressed for each team game, the forward with the most `minutes` (P,)."""
    of_forwards = minutes * (view.players["group"] == FORWARDS).to_numpy()
    return np.asarray(view.on_ice.player_games.multiply(of_forwards[:, None]).argmax(axis=0))
