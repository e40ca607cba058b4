"""Goals saved above expected."""

import numpy as np
import pandas as pd

from models.learning.play_features import situation
from models.season import UNBLOCKED, Season
from models.season.scope import Scope


def goalie_facing(season: Season) -> np.ndarray:
    """(E,) the goalie who faced each unblocked attempt; -1 for an empty net or none known.

    Older feeds name no goalie on a miss. Leaving misses out would count all of the goals but only some of
    the expected goals, so a miss goes to whoever faced that team's nearest shot in the game.
    """
    events = season.events
    guarded = season.is_type(*UNBLOCKED) & season.is_action
    goalie = np.where(guarded, events["goalie"], -1)
    plays = pd.DataFrame(
        {
            "clock": events["period"].astype(float) * 10_000 + events["second"],
            "side": events["game"].astype(int) * 2 + events["home"],
            "row": np.arange(len(events)),
        }
    )
    unnamed = guarded & (goalie < 0) & season.is_type("missed_shot") & ~situation(season)["empty_net"]
    named = plays.assign(goalie=goalie)[goalie >= 0].drop(columns="row").sort_values("clock")
    nearest = pd.merge_asof(
        plays[unnamed].sort_values("clock"), named, "clock", by="side", direction="nearest"
    )
    goalie[nearest["row"]] = nearest["goalie"].fillna(-1)
    return goalie


def goalie_sums(season: Season, xg: np.ndarray, scope: Scope) -> pd.DataFrame:
    """A row for each goalie and team, with the scope read from the goalie's side."""
    goalie = goalie_facing(season)
    rows = np.flatnonzero((goalie >= 0) & scope.events(season, opponent=True))
    game, shooter_home = (season.events[column].to_numpy()[rows] for column in ("game", "home"))
    faced = pd.DataFrame(
        {
            "player": goalie[rows],
            "team": season.games[["home", "away"]].to_numpy(object)[game, shooter_home],
            "game": game,
            "shot": season.is_shot_on_goal[rows],
            "goal": season.is_type("goal")[rows],
            "xg": xg[rows],
        }
    )
    return faced.groupby(["player", "team"], as_index=False, sort=False).agg(
        games=("game", "nunique"),
        unblocked_against=("game", "size"),
        shots_against=("shot", "sum"),
        goals_against=("goal", "sum"),
        xg_against=("xg", "sum"),
    )
