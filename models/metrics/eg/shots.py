"""What was known about each unblocked attempt when it was taken."""

import numpy as np
import pandas as pd

from models.learning.play_features import distance_and_angle, preceding_play, previous_action, situation
from models.season import UNBLOCKED, Season

_TYPICAL_SPOT = {"x": 63.0, "y": 15.0}  # for a league that records no locations
_LONG_AGO = 120.0  # seconds; also for the first play of a period


def shot_table(season: Season) -> pd.DataFrame:
    """A row for each unblocked attempt, indexed by its event. Only `goal` says how it ended.

    The goalie's id is not used: some feeds omit it for misses.
    """
    events = season.events
    rows = np.flatnonzero(season.is_type(*UNBLOCKED) & season.is_action)
    x = _coordinate(season, rows, "x")
    y = _coordinate(season, rows, "y")
    distance, angle = distance_and_angle(x, y)
    spot = distance // 4 * 100 + np.abs(y) // 8  # a band of 4 feet from the net, by 8 from the middle
    before = previous_action(season)[rows]
    last = preceding_play(season, rows, before)
    last_angle = distance_and_angle(last["x"], last["y"])[1]
    columns = {
        "game": events["game"].to_numpy()[rows],
        "home": season.actor_sign[rows] > 0,
        "goal": season.is_type("goal")[rows],
        "penalty_shot": events["penalty_shot"].to_numpy()[rows],
        "distance": distance,
        "angle": np.abs(angle),
        "shot_type": _shot_types(season, rows, spot),
        "last_type": pd.Categorical.from_codes(
            np.nan_to_num(last["type"], nan=-1).astype(int), events["type"].cat.categories
        ),
        "last_same_team": last["same_team"] > 0,
        "last_seconds": np.nan_to_num(last["seconds"], nan=_LONG_AGO),
        "last_x": np.where(np.isnan(last["x"]), x, last["x"]),
        "angle_change": np.nan_to_num(np.abs(angle - last_angle)),
        "since_faceoff": _seconds_since_faceoff(season)[rows],
    }
    return pd.DataFrame(columns | situation(season, rows), rows)


def _coordinate(season: Season, rows: np.ndarray, axis: str) -> np.ndarray:
    """A missing one is copied from the attempt before, since a gap may tell the outcome."""
    return season.events[axis].iloc[rows].ffill().fillna(_TYPICAL_SPOT[axis]).to_numpy(float)


def _shot_types(season: Season, rows: np.ndarray, spot: np.ndarray) -> pd.Categorical:
    """A missing type is copied from the latest attempt at the same (N,) spot, or else from anywhere.

    A gap must not show, for it tells the outcome: older feeds give a type only to shots on goal.
    """
    detail = season.events["detail"].iloc[rows]
    codes = detail.cat.codes.where(detail != "").groupby(spot).ffill().ffill()
    types = pd.Categorical.from_codes(codes.fillna(-1).astype(int), detail.cat.categories)
    return types.remove_unused_categories()


def _seconds_since_faceoff(season: Season) -> np.ndarray:
    """(E,) counted from the start of the period where it has had no faceoff."""
    events = season.events
    second = events["second"].to_numpy()
    latest = np.maximum.accumulate(np.where(season.is_type("faceoff"), np.arange(len(events)), 0))
    same_period = season.is_type("faceoff")[latest]
    for column in ("game", "period"):
        same_period &= events[column].to_numpy()[latest] == events[column].to_numpy()
    return second - np.where(same_period, second[latest], 0)
