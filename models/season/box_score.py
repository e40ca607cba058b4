"""The standard counting statistics, from the plays."""

import numpy as np
import pandas as pd

from models.season import ATTEMPTS, Season
from models.season.on_ice import counted_events
from models.season.scope import Scope

_GOALS_TO_JUDGE = 5  # fewer may all be unassisted


def sum_by_player(season: Season, role: str, values: np.ndarray) -> np.ndarray:
    """(E,) -> (P,), credited to the player in the events' column `role`. NaN counts as 0."""
    player = season.events[role].to_numpy()
    rows = counted_events(values, player >= 0)
    return np.bincount(player[rows], values[rows], len(season.players)).astype(float)


def goal_advantage(season: Season, goals: np.ndarray) -> np.ndarray:
    """Of each of these rows: +1 on the power play, -1 short-handed, else 0. A source's ruling comes first."""
    ruling = season.events["goal_strength"].iloc[goals]
    counted = np.sign(season.home_advantage[goals] * season.actor_sign[goals])
    return np.select([ruling == "pp", ruling == "sh", ruling == "even"], [1, -1, 0], counted)


def plus_minus_goals(season: Season) -> np.ndarray:
    """(E,) the goals that count for everyone on the ice: all but power-play and penalty-shot goals."""
    counts = season.is_type("goal") & ~season.events["penalty_shot"].to_numpy()
    goals = np.flatnonzero(counts)
    counts[goals] = goal_advantage(season, goals) <= 0
    return counts


def penalty_shot_goals(season: Season) -> np.ndarray:
    """(E,) the goals that are +1 for the shooter alone, in the games for which plus-minus is known."""
    scored = season.is_type("goal") & season.events["penalty_shot"].to_numpy() & season.is_action
    return scored & season.has_ice_time[season.events["game"].to_numpy()]


def penalty_shot_plus(season: Season, scope: Scope) -> np.ndarray:
    """(P,) what penalty shots add to each player's plus-minus."""
    return sum_by_player(season, "player", penalty_shot_goals(season) & scope.events(season))


def winning_goals(season: Season) -> np.ndarray:
    """The row of each winner's goal that is one more than the loser's final score. A shootout has none."""
    goals = np.flatnonzero(season.is_type("goal") & season.is_action)
    team_game = 2 * season.events["game"].to_numpy()[goals] + season.events["home"].to_numpy()[goals]
    final_score = np.bincount(team_game, minlength=2 * len(season.games))
    opponent = team_game ^ 1  # a game's two teams are numbered 2g and 2g + 1
    scored_before = pd.Series(team_game).groupby(team_game).cumcount().to_numpy()
    return goals[scored_before == final_score[opponent]]


def box_score(season: Season, scope: Scope, timed: bool = False) -> pd.DataFrame:
    """A row for each player. `shifts` covers only the `games_with_shifts`.

    With `timed`, only games with ice time count, which is what a rate per 60 needs.
    """
    events = season.events
    chosen = scope.events(season)
    opposed = scope.events(season, opponent=True)
    dressed = scope.appearances(season)
    if timed:
        counted = season.has_ice_time[events["game"].to_numpy()]
        chosen = chosen & counted
        opposed = opposed & counted
        dressed &= season.has_ice_time[season.appearances["game"].to_numpy()]

    def tally(players: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        return np.bincount(players + 1, weights, len(season.players) + 1)[1:].astype(int)  # -1 is nobody

    def own(rows: np.ndarray, role: str = "player") -> np.ndarray:
        return tally(events[role].to_numpy()[rows])

    def points(goals: np.ndarray) -> np.ndarray:
        return own(goals) + own(goals, "assist1") + own(goals, "assist2")

    def of_type(*types: str) -> np.ndarray:
        return np.flatnonzero(chosen & season.is_type(*types))

    player = season.appearances["player"].to_numpy()[dressed]
    shifts = season.appearances["shifts"].to_numpy()[dressed]
    goals = of_type("goal")
    winners = winning_goals(season)
    minutes = events["minutes"].to_numpy()
    advantage = goal_advantage(season, goals)
    penalties = np.flatnonzero(chosen & (minutes > 0))
    power_play = goals[advantage > 0]
    short_handed = goals[advantage < 0]
    columns = {
        "games": tally(player),
        "games_with_shifts": tally(player, ~np.isnan(shifts)),
        "shifts": tally(player, np.nan_to_num(shifts)),
        "goals": own(goals),
        "assists": points(goals) - own(goals),
        "points": points(goals),
        "shots": own(np.flatnonzero(chosen & season.is_shot_on_goal)),
        "attempts": own(of_type(*ATTEMPTS)),
        "events": own(np.flatnonzero(chosen)),
        "gwg": own(winners[chosen[winners]]),
        "ppg": own(power_play),
        "ppp": points(power_play),
        "shg": own(short_handed),
        "shp": points(short_handed),
        "pim": tally(events["player"].to_numpy()[penalties], minutes[penalties]),
        "faceoffs_won": own(of_type("faceoff")),
        "faceoffs_lost": own(np.flatnonzero(opposed & season.is_type("faceoff")), "other"),
    }
    return pd.DataFrame(columns | dict.fromkeys(_unrecorded(season), np.nan))


def _unrecorded(season: Season) -> list[str]:
    """The counts that this feed does not keep, which are unknown and not 0."""
    goals = np.flatnonzero(season.is_type("goal"))
    penalties = np.flatnonzero(season.is_type("penalty"))
    names = []
    if len(goals) >= _GOALS_TO_JUDGE and season.events["assist1"].to_numpy()[goals].max() < 0:
        names += ["assists", "points", "ppp", "shp"]
    if len(penalties) and not season.events["minutes"].to_numpy()[penalties].any():
        names.append("pim")
    return names
