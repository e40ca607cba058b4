"""The rewards against reference policies, on every fifth game, with everything chosen on the others."""

from typing import Any

import numpy as np
import pandas as pd

from models.irl.passing.game import PassingGame, tally
from models.irl.passing.paths import PathTest
from models.irl.passing.plays import plays_of
from models.irl.passing.prediction import HeldOut
from models.irl.passing.rewards import fit_reward
from models.irl.passing.selection import select
from models.irl.passing.values import evaluate
from models.learning.folds import FOLDS, held_out_games
from models.metrics import Run
from models.season import Season
from models.settings import Settings

_FITTED = ("habit", "rule", "irl", "irl-dk")


def compare_on_choices(season: Season, settings: Settings, run: Run) -> pd.DataFrame:
    """A row for each policy. Scores are NaN where there are too few games to hold any out."""
    plays = plays_of(season)
    held_out = held_out_games(len(season.games))[plays.game]
    selection = select(plays.where(~held_out), settings, run)
    space = selection.space
    game = PassingGame(space, tally(plays, space, plays.regulation & ~held_out))
    tested = PassingGame(space, tally(plays, space, plays.regulation & held_out)).choices
    prediction = HeldOut(plays, [FOLDS - 1], settings.gamma) if tested.any() else None

    policies = {
        "uniform": _among_available(game, 1),
        "frequencies": _among_available(game, game.choices.sum(axis=0) + 1),
        "observed": game.observed_policy,
    }
    rows: dict[str, dict[str, Any]] = {name: {"reward": name} for name in (*policies, *_FITTED)}
    for done, kind in enumerate(_FITTED):
        run.stage(f"Held-out fit of {kind}", done, len(_FITTED))
        reward = fit_reward(game, kind, selection.pull, settings, run.objective)
        policies[kind] = np.exp(reward.log_policy)
        rows[kind] |= {"iterations": len(reward.curve), "converged": reward.converged}
        if kind == "habit":
            continue
        rows[kind] |= {"beta": 1.0 if kind == "irl" else reward.goal, "goal_weight": reward.goal}
        if prediction:
            scores = prediction.predict(
                space, [evaluate(game, reward.weights, reward.goal, settings.gamma).v]
            )
            rows[kind] |= {"predicts_shots": scores.shots, "predicts_goals": scores.goals}

    paths = PathTest(plays, game, held_out, settings.seed)
    for name, policy in policies.items():
        rows[name] |= {"nll": _negative_log_likelihood(game, policy, tested), "mhd": paths.distance(policy)}
    return pd.DataFrame(rows.values()).assign(
        mhd_floor=paths.floor(),
        decisions=int(tested.sum()),
        unseen=int(tested[game.choices == 0].sum()),
        states=space.size,
        regions="nine",
        kernel_weight=selection.pull,
    )


def _among_available(game: PassingGame, weights: np.ndarray | float) -> np.ndarray:
    """(S, A) a policy in proportion to `weights` (A,)."""
    weighted = game.available * weights
    return weighted / weighted.sum(axis=1, keepdims=True)


def _negative_log_likelihood(game: PassingGame, policy: np.ndarray, tested: np.ndarray) -> float:
    """Nats per choice in `tested` (S, A), smoothed as on any feed: (nₛ·π + 1/|A|) / (nₛ + 1)."""
    if not tested.any():
        return np.nan
    visits = game.choices.sum(axis=1, keepdims=True)
    smoothed = (visits * policy + 1 / policy.shape[1]) / (visits + 1)
    return float(-(tested * np.log(smoothed)).sum() / tested.sum())
