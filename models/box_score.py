"""The standard counting statistics, from the plays."""

import numpy as np
import pandas as pd

from models.on_ice import counted_events
from models.scope import Scope
from models.season import ATTEMPTS, Season


def sum_by_player(season: Season, role: str, values: np.ndarray) -> np.ndarray:
    """(E,) -> (P,), credited to the player in the events' column `role`. NaN counts as 0."""
    player = season.events[role].to_numpy()
    rows = counted_events(values, player >= 0)
    return np.bincount(player[rows], values[rows], len(season.players)).astype(float)


def goal_advantage(season: Season) -> np.ndarray:
    """(E,) +1 for a goal on the power play, -1 short-handed, else 0: by the source's ruling, if any."""
    ruling = season.events["goal_strength"]
    counted = np.sign(season.home_advantage * season.actor_sign)
    return np.select([ruling == "pp", ruling == "sh", ruling == "even"], [1, -1, 0], counted)


def plus_minus_goals(season: Season) -> np.ndarray:
    """(E,) the goals that count for plus-minus: all but those on the power play and on penalty shots."""
    return season.is_type("goal") & (goal_advantage(season) <= 0) & ~season.events["penalty_shot"].to_numpy()


def winning_goals(season: Season) -> np.ndarray:
    """(E,) the winner's goal that is one more than the loser's final score. A shootout has none."""
    goals = season.events.loc[season.is_type("goal") & season.is_action, ["game", "home"]]
    teams = goals.groupby(["game", "home"])
    conceded = goals.groupby("game")["home"].transform("size") - teams["home"].transform("size")
    winning = np.zeros(len(season.events), bool)
    winning[goals.index[teams.cumcount() == conceded]] = True
    return winning


def box_score(season: Season, scope: Scope, timed: bool = False) -> pd.DataFrame:
    """A row for each player. `shifts` covers only the `games_with_shifts`.

    With `timed`, only games with ice time count, which is what a rate per 60 needs.
    """
    games = (season.games["toi_source"] != "").to_numpy() | (not timed)
    counted = games[season.events["game"].to_numpy()]
    chosen = scope.events(season) & counted
    goal, faceoff = chosen & season.is_type("goal"), counted & season.is_type("faceoff")
    advantage = goal_advantage(season)

    def own(values: np.ndarray) -> np.ndarray:
        return sum_by_player(season, "player", values)

    def assisted(goals: np.ndarray) -> np.ndarray:
        return sum_by_player(season, "assist1", goals) + sum_by_player(season, "assist2", goals)

    dressed = season.appearances[scope.appearances(season) & games[season.appearances["game"].to_numpy()]]
    shifts = dressed["shifts"].to_numpy()

    def per_appearance(values: np.ndarray) -> np.ndarray:
        return np.bincount(dressed["player"], values, len(season.players))

    power_play, short_handed = goal & (advantage > 0), goal & (advantage < 0)
    columns = {
        "games": per_appearance(np.ones(len(dressed))),
        "games_with_shifts": per_appearance(~np.isnan(shifts)),
        "shifts": per_appearance(np.nan_to_num(shifts)),
        "goals": own(goal),
        "assists": assisted(goal),
        "points": own(goal) + assisted(goal),
        "shots": own(chosen & season.is_type("goal", "shot")),
        "attempts": own(chosen & season.is_type(*ATTEMPTS)),
        "events": own(chosen),
        "gwg": own(goal & winning_goals(season)),
        "ppg": own(power_play),
        "ppp": own(power_play) + assisted(power_play),
        "shg": own(short_handed),
        "shp": own(short_handed) + assisted(short_handed),
        "pim": own(chosen * season.events["minutes"].to_numpy()),
        "faceoffs_won": own(chosen & faceoff),
        "faceoffs_lost": sum_by_player(season, "other", scope.events(season, opponent=True) & faceoff),
    }
    return pd.DataFrame(columns).astype(int)
