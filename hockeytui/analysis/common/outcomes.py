"""What a game's result counts as in a record."""

import numpy as np
import pandas as pd

from hockeytui.core.season_view import SeasonView
from models.season import REGULATION_PERIODS, Season

WIN = "W"
LOSS = "L"
OVERTIME_LOSS = "OTL"
TIE = "T"
UNKNOWN_SHOOTOUT = "SO?"


def outcomes_of(rows: pd.DataFrame, view: SeasonView) -> np.ndarray:
    """For rows with game_id, team, decided_in, and the winner's code or else empty text."""
    no_winner = rows["winner"] == ""
    earns_a_point = rows["decided_in"].isin(["overtime", "shootout"]) & (not view.entry.key.playoffs)
    if view.entry.rules.pulling_the_goalie_stakes_a_point:
        earns_a_point &= ~rows["game_id"].isin(lost_with_an_extra_attacker(view.season))
    outcomes = {
        WIN: rows["winner"] == rows["team"],
        UNKNOWN_SHOOTOUT: no_winner & (rows["decided_in"] == "shootout"),
        TIE: no_winner,
        OVERTIME_LOSS: earns_a_point,
    }
    return np.select(list(outcomes.values()), list(outcomes), LOSS)


def lost_with_an_extra_attacker(season: Season) -> pd.Series:
    """The ids of these games. In the NHL, a team that pulls its goalie in overtime stakes its point."""
    goals = season.events[season.is_type("goal") & season.is_action]
    goals = goals[(goals["period"] > REGULATION_PERIODS) & ~goals["no_shot"]]
    by_home = goals["home"] == 1
    guarded = goals["away_goalie"].where(by_home, goals["home_goalie"])
    extra_skaters = (goals["away_skaters"] - goals["home_skaters"]) * np.where(by_home, 1, -1)
    return season.games["game_id"].iloc[goals.loc[~guarded & (extra_skaters > 0), "game"]]
