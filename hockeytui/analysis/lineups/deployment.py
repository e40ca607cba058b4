"""Whom a coach sends against the other team's top forward, at home and away, over the season."""

import numpy as np
import pandas as pd

from hockeytui.analysis.lines.ice_time import IceTime
from hockeytui.analysis.lines.usual_time import usual_seconds
from hockeytui.analysis.lineups.team_sheet import TeamSheet
from hockeytui.core.season_view import SeasonView
from models.season.positions import FORWARDS
from models.season.shares import percent

_LEAST_MINUTES = 60  # about four games of a top forward's; fewer show no habit


def deployment(view: SeasonView, sheet: TeamSheet) -> pd.DataFrame:
    """A row for each of `sheet.lines`. Lines change, so each goes by one skater, in his games."""
    games = np.arange(len(view.season.games))
    ice = IceTime(view, sheet.team, games)
    seconds = np.nan_to_num(usual_seconds(view, np.arange(len(view.players)), games))
    forwards, defence = sheet.lineup
    busier = seconds[defence.lines].argmax(axis=1)
    anchors = np.concatenate([forwards.lines[:, 1], defence.lines[np.arange(len(busier)), busier]])
    is_on = (ice.skaters == anchors[:, None, None]).any(axis=2)  # (lines, N)
    at_home = view.season.sides.home[ice.sides]
    team_game = view.on_ice.team_game[ice.sides]
    dressed = view.on_ice.player_games[anchors].toarray()[:, team_game] > 0
    faces_the_top = (ice.opponents == _top_forwards(view, seconds)[team_game ^ 1, None]).any(axis=1)

    def share(stints: np.ndarray) -> np.ndarray:
        whole = dressed @ (ice.seconds * stints)
        return np.where(whole >= 60 * _LEAST_MINUTES, percent(is_on @ (ice.seconds * stints), whole), np.nan)

    return sheet.lines[["team", "slot", "kind"]].assign(
        led_by=view.players["short"].array[anchors],
        led_by_id=view.players["player_id"].array[anchors],
        usual_share_pct=share(np.ones(len(ice.seconds), bool)),
        home_share_pct=share(faces_the_top & at_home),
        away_share_pct=share(faces_the_top & ~at_home),
    )


def _top_forwards(view: SeasonView, seconds: np.ndarray) -> np.ndarray:
    """(2G,) of those who dressed for each team game, the forward with the most `seconds` (P,)."""
    of_forwards = seconds * (view.players["group"] == FORWARDS).to_numpy()
    return np.asarray(view.on_ice.player_games.multiply(of_forwards[:, None]).argmax(axis=0))
