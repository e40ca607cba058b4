"""GIM's data and learning targets, without the network. Arrays of shape (N,) follow a season's actions.

Q is the chance of each outcome of an episode: the home team scores next, the visitor does, or neither.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from models.learning.play_features import distance_and_angle, previous_action, situation
from models.season import REGULATION_PERIODS, Season

HOME, AWAY, NEITHER = range(3)
LONGEST_TRACE = 10
_PERIOD_SECONDS = 1200


class Steps(NamedTuple):
    event: np.ndarray
    game: np.ndarray
    sign: np.ndarray
    features: np.ndarray  # (N, F), of order 1
    outcome: np.ndarray  # of the step's episode
    steps_left: np.ndarray  # in the episode; 0 for its last
    goal: np.ndarray
    traces: np.ndarray  # (T, LONGEST_TRACE) the steps that the network reads in one go, padded with -1


def steps_of(season: Season) -> Steps:
    """An episode ends with a goal or the game. A trace starts at a faceoff, or when the last is full."""
    rows = np.flatnonzero(season.is_action)
    game = season.events["game"].to_numpy()[rows]
    sign = season.actor_sign[rows]
    goal = season.is_type("goal")[rows]
    step = np.arange(len(rows))
    ends = goal | (np.diff(game, append=-1) != 0)
    episode = np.cumsum(ends) - ends
    end = np.flatnonzero(ends)[episode]
    outcome = np.where(goal, np.where(sign > 0, HOME, AWAY), NEITHER)[end]

    restarts = np.roll(ends, 1) | season.is_type("faceoff")[rows]
    last_restart = np.maximum.accumulate(np.where(restarts, step, 0))
    position = (step - last_restart) % LONGEST_TRACE
    traces = np.full((np.sum(position == 0), LONGEST_TRACE), -1)
    traces[np.cumsum(position == 0) - 1, position] = step
    return Steps(rows, game, sign, _features(season, rows), outcome, end - step, goal, traces)


def _features(season: Season, rows: np.ndarray) -> np.ndarray:
    """Each feature as the actor sees it, and again signed by team, since Q is from the home team's side."""
    events = season.events
    x, y, second = (events[column].to_numpy()[rows] for column in ("x", "y", "second"))
    distance, angle = distance_and_angle(x, y)
    before = previous_action(season)[rows]
    pause = np.where(before < 0, np.inf, second - events["second"].to_numpy()[before])
    state = situation(season, rows)
    periods_left = np.maximum(REGULATION_PERIODS - state["period"], 0) + 1 - second / _PERIOD_SECONDS
    columns = [
        np.ones(len(rows)),
        x / 50,
        np.abs(y) / 25,
        np.exp(-distance / 25) * 3,
        np.abs(angle) / 90,
        np.exp(-pause / 10),
        periods_left / 2,
        np.exp(-periods_left * 4),
        state["period"] > REGULATION_PERIODS,
        state["lead"] / 2,
        state["lead"] == 0,
        state["advantage"],
        state["empty_net"],
        state["own_net_empty"],
        season.minutes_short[rows] / 2,
        pd.get_dummies(events["type"].iloc[rows]).to_numpy(),
    ]
    seen = np.nan_to_num(np.column_stack(columns).astype("f4"))
    return np.hstack([seen, seen * season.actor_sign[rows, None]])


def lambda_returns(q: np.ndarray, outcome: np.ndarray, steps_left: np.ndarray, decay: float) -> np.ndarray:
    """(N, 3) Sarsa(λ) targets, undiscounted: Gₜ = (1 − λ)·Qₜ₊₁ + λ·Gₜ₊₁, and the outcome at the end."""
    target = np.eye(3, dtype="f4")[outcome]
    order = np.argsort(steps_left, kind="stable")
    by_steps_left = np.split(order, np.cumsum(np.bincount(steps_left))[:-1])
    for rows in by_steps_left[1:]:  # backwards from the ends of all episodes at once
        target[rows] = (1 - decay) * q[rows + 1] + decay * target[rows + 1]
    return target


def impacts(q: np.ndarray, sign: np.ndarray, steps_left: np.ndarray) -> np.ndarray:
    """(N,) the change in the acting team's chance of scoring next. An episode's first action has none."""
    change = q - np.roll(q, 1, axis=0)
    actor = np.where(sign > 0, HOME, AWAY)
    opens_episode = np.roll(steps_left == 0, 1)
    return np.where(opens_episode, 0, change[np.arange(len(q)), actor])
