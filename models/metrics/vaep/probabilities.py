"""VAEP: the chances of scoring and of conceding soon, and each action's change in them.

    value = ΔP(scores) − ΔP(concedes), from the acting team's side (Decroos et al. 2019)

As there, an action's result is part of it: a goal takes P(scores) to 1. Arrays of shape (N,) follow the
season's actions.
"""

import numpy as np
import pandas as pd

from models.learning.boosting import cross_fitted_probability
from models.learning.folds import require_other_games
from models.learning.play_features import distance_and_angle, preceding_play, previous_action, situation
from models.metrics import Run
from models.season import Season

HORIZON = 5  # actions after this one
_REMEMBERED = 2  # actions before it
_TYPICAL_CHANCE = 0.05
_SIDES = {"chance of scoring": 1, "chance of conceding": -1}


def action_values(season: Season, run: Run) -> np.ndarray:
    """(E,) in goals; NaN for whistles."""
    rows = np.flatnonzero(season.is_action)
    game, period = (season.events[column].to_numpy()[rows] for column in ("game", "period"))
    sign = season.actor_sign[rows]
    goal = season.is_type("goal")[rows]
    require_other_games(game[~goal], "VAEP")
    ends = goal | (np.diff(game, append=-1) != 0) | (np.diff(period, append=-1) != 0)
    scorer = scorer_within(sign * goal, ends, HORIZON) * sign
    features = _features(season, rows[~goal])
    prior = np.full(len(features), _TYPICAL_CHANCE)

    net_chance = goal.astype(float)  # P(scores) − P(concedes)
    for done, (stage, side) in enumerate(_SIDES.items()):
        run.stage(stage, done, len(_SIDES))
        outcome = scorer[~goal] == side
        net_chance[~goal] += side * cross_fitted_probability(features, outcome, game[~goal], prior)
    values = np.full(len(season.events), np.nan)
    values[rows] = changes(net_chance, sign, ends)
    return values


def scorer_within(goal_sign: np.ndarray, ends: np.ndarray, horizon: int) -> np.ndarray:
    """(N,) who scores in the next `horizon` actions, not looking past one that `ends` play: +1, -1 or 0."""
    step = np.arange(len(ends))
    last = np.flatnonzero(ends)
    end = last[np.searchsorted(last, step)]
    return np.where(end - step <= horizon, goal_sign[end], 0)


def changes(net_chance: np.ndarray, sign: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """(N,) each `net_chance` minus the one before, seen by the same team. Play restarts from 0."""
    before = np.roll(np.where(ends, 0, net_chance * sign), 1)
    return net_chance - before * sign


def _features(season: Season, rows: np.ndarray) -> np.ndarray:
    events = season.events
    x = events["x"].to_numpy()[rows]
    y = events["y"].to_numpy()[rows]
    distance, angle = distance_and_angle(x, y)
    columns = {"x": x, "width": np.abs(y), "distance": distance, "angle": np.abs(angle)}
    columns |= {name: events[name].to_numpy()[rows] for name in ("second", "minutes")}
    columns |= {"type": events["type"].cat.codes.to_numpy()[rows], "home": season.actor_sign[rows]}
    columns |= situation(season, rows)
    # The state is the one after the action, so a penalty already costs its man.
    columns["advantage"] = columns["advantage"] - season.is_type("penalty")[rows]
    previous = np.append(previous_action(season), [-1])
    before = rows
    for back in range(_REMEMBERED):
        before = previous[before]
        columns |= {f"{name}{back}": values for name, values in preceding_play(season, rows, before).items()}
    return pd.DataFrame(columns).to_numpy("f4")
