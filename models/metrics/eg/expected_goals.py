"""Expected goals: the chance that an unblocked attempt scores, from what was known when it was taken.

Blocked shots are left out, since feeds record where the blocker stood and not the shooter.
"""

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from models.learning.boosting import cross_fitted_probability
from models.learning.play_features import distance_and_angle, preceding_play, previous_action, situation
from models.season import UNBLOCKED, Season

# A rule of thumb for a handful of games: one in four at the goalmouth, halving every 15 feet.
_GOALMOUTH_CHANCE = 0.25
_HALVING_FEET = 15
_TYPICAL_FEET = 30


def expected_goals(season: Season) -> np.ndarray:
    """(E,) cross-fitted by game; NaN for anything but unblocked attempts."""
    rows = np.flatnonzero(season.is_type(*UNBLOCKED) & season.is_action)
    chance = np.full(len(season.events), np.nan)
    if len(rows):
        features = shot_features(season, rows)
        prior = _GOALMOUTH_CHANCE / 2 ** (features["distance"].fillna(_TYPICAL_FEET) / _HALVING_FEET)
        scored = season.is_type("goal")[rows]
        game = season.events["game"].to_numpy()[rows]
        chance[rows] = cross_fitted_probability(features.to_numpy("f4"), scored, game, prior.to_numpy())
    return chance


def accuracy(season: Season, chance: np.ndarray) -> dict[str, float | None]:
    """How well the (E,) chances did. They are cross-fitted, so every figure is held out."""
    shots = ~np.isnan(chance)
    scored = season.is_type("goal")[shots]
    return {
        "attempts": int(shots.sum()),
        "goals": int(scored.sum()),
        "expected_goals": float(chance[shots].sum()),
        "auc": float(roc_auc_score(scored, chance[shots])) if 0 < scored.sum() < len(scored) else None,
    }


def shot_features(season: Season, rows: np.ndarray) -> pd.DataFrame:
    """A row for each attempt in `rows`. The goalie's id is not used: some feeds omit it for misses."""
    events = season.events
    x, y = (_fill_from_neighbours(events[axis].to_numpy()[rows], np.arange(len(rows))) for axis in "xy")
    distance, angle = distance_and_angle(x, y)
    last = preceding_play(season, rows, previous_action(season)[rows])
    last_angle = distance_and_angle(last["x"], last["y"])[1]
    kind = np.where((events["detail"] == "").to_numpy()[rows], np.nan, events["detail"].cat.codes.iloc[rows])
    features = {
        "distance": distance,
        "angle": np.abs(angle),
        "x": x,
        "width": np.abs(y),
        "shot_type": _fill_from_neighbours(kind, np.lexsort((np.abs(y) // 8, distance // 4))),
        "last_type": last["type"],
        "last_same_team": last["same_team"],
        "last_seconds": last["seconds"],
        "last_x": last["x"],
        "last_distance": np.hypot(x - last["x"], y - last["y"]),
        "angle_speed": np.abs(angle - last_angle) / (last["seconds"] + 1),
    }
    return pd.DataFrame(features | {name: values[rows] for name, values in situation(season).items()})


def _fill_from_neighbours(values: np.ndarray, order: np.ndarray) -> np.ndarray:
    """Give each NaN the value of the attempt before it in `order`.

    A gap must not show, for it tells the outcome: older feeds give a shot type only to shots on goal.
    """
    filled = np.empty(len(values))
    filled[order] = pd.Series(values[order]).ffill().bfill()
    return filled
