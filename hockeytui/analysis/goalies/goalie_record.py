"""The games that goalies played, and their records in them."""

import pandas as pd

from hockeytui.analysis.common.outcomes import LOSS, OVERTIME_LOSS, WIN, outcomes_of
from hockeytui.core.season_view import SeasonView
from models.season.scope import Scope

_DECISIONS = {"wins": WIN, "losses": LOSS, "overtime_losses": OVERTIME_LOSS}
RECORD = [*_DECISIONS, "shutouts"]


def games_in_net(view: SeasonView, scope: Scope) -> pd.DataFrame:
    """The rows of `goalie_games` in the scope's games."""
    played = view.goalie_games
    return played[scope.team_games(view.season)[played["game"], played["home"]]]


def records(view: SeasonView, scope: Scope) -> pd.DataFrame:
    """By player: games, the RECORD, and toi_seconds, which is unknown for a part of the play."""
    played = games_in_net(view, scope)
    games = view.season.games
    winner = games["home"].where(games["winner"] == "home", games["away"]).where(games["winner"] != "", "")
    played = played.join(games[["game_id", "decided_in"]].assign(winner=winner), on="game")
    outcome = outcomes_of(played, view)
    decisions = {name: played["of_record"] & (outcome == kind) for name, kind in _DECISIONS.items()}
    is_over = (played["winner"] != "") | (played["decided_in"] != "")
    counts = played[["player"]].assign(games=1, **decisions, shutouts=played["shutout"] & is_over)
    sums = counts.groupby("player").sum()
    is_all_play = scope.strength == "all" and scope.score == "all"
    return sums.assign(toi_seconds=played.groupby("player")["seconds"].sum() if is_all_play else float("nan"))
