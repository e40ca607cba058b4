"""A team's goalies, and which of them is expected to start."""

import numpy as np
import pandas as pd

from hockeytui.analysis.lineups.ice_time import ABSENT_AFTER
from hockeytui.analysis.lineups.matchup_request import TeamRequest
from hockeytui.analysis.lineups.roster import AVAILABLE, FORMER, INJURED, RECENT_GAMES
from hockeytui.analysis.ratings.stored_ratings import player_columns
from hockeytui.core.columns import columns_of, pick, repeated, take
from hockeytui.core.errors import QueryError
from hockeytui.core.season_view import SeasonView


def team_goalies(view: SeasonView, request: TeamRequest) -> pd.DataFrame:
    """With any other who is asked for, by their starts, and indexed by their row in `view.players`."""
    _check_starter(view, request)
    players = columns_of(view.players)
    own = (players["position"] == "G") & (players["latest_team"] == request.team)
    rows = np.flatnonzero(own | (players["player_id"] == request.goalie))
    goalies = take(pick(players, ["player_id", "label", "short", "position"]), rows)
    dressed, started = _by_game(view, request.team)

    asked = np.array([one == request.goalie for one in goalies["player_id"]], bool)
    fit = np.array([one not in request.injured for one in goalies["player_id"]], bool)
    with_team = dressed[rows, -ABSENT_AFTER:].any(axis=1)
    recent_starts = started[rows, -RECENT_GAMES:].sum(axis=1)
    season_starts = started[rows].sum(axis=1)
    by_claim = np.lexsort((season_starts, recent_starts, with_team, fit, asked))  # the last key counts most
    goalies |= {
        "team": repeated(request.team, len(rows)),
        "in_net": np.isin(rows, rows[by_claim[-1:]]) & fit,
        "recent_starts": recent_starts,
        "season_starts": season_starts,
        "rating_goalie": player_columns(view, ["rating_goalie"])["rating_goalie"].to_numpy()[rows],
        "availability": np.select([~fit, with_team | asked], [INJURED, AVAILABLE], FORMER),
    }
    order = np.argsort(-season_starts, kind="stable")
    return pd.DataFrame(take(goalies, order), rows[order])


def _by_game(view: SeasonView, team: str) -> tuple[np.ndarray, np.ndarray]:
    """Two (P, the team's games): whether each player dressed, and whether he started in goal."""
    season = view.season
    game, player, home, starter = (
        season.appearances[name].to_numpy() for name in ("game", "player", "home", "starter")
    )
    theirs = (season.game_teams == team)[game, home.astype(int)]
    games, column = np.unique(game[theirs], return_inverse=True)
    dressed, started = np.zeros((2, len(season.players), len(games)), bool)
    dressed[player[theirs], column] = True
    started[player[theirs], column] = starter[theirs]
    return dressed, started


def _check_starter(view: SeasonView, request: TeamRequest) -> None:
    if request.goalie is None:
        return
    row = view.player_row(request.goalie)
    name = request.goalie if row is None else view.players["label"][row]
    if row is None or view.players["position"][row] != "G":
        raise QueryError(f"{name} is not a goalie of {view.entry.key}.")
    if request.goalie in request.injured:
        raise QueryError(f"{name} cannot both start and be injured.")
