"""The rewards against reference policies, on every fifth game, with everything fitted on the others."""

import numpy as np
import pandas as pd

from models.irl.game import MarkovGame
from models.irl.policy_scores import (
    matched_starts,
    modified_hausdorff,
    negative_log_likelihood,
    path_starts,
    real_paths,
    simulate_paths,
)
from models.irl.rewards import fit_reward
from models.irl.states import StateSpace, decisions_of
from models.learning.folds import held_out_games
from models.metrics import Run
from models.season import Season
from models.season.rink import REGIONS
from models.settings import Settings

_STEPS = 200
REWARDS = ("rule", "irl", "irl-dk")


def habit_policy(game: MarkovGame) -> np.ndarray:
    """(K,) π(a | s) ∝ h(a) over the actions seen in s, with the most likely h, by iterative scaling.

    It knows what can happen where, and how common each action is, but nothing of what anything is worth.
    """
    taken = np.bincount(game.action, game.count, game.n_actions)[game.action]
    strength = np.ones(len(game.action))
    for _ in range(_STEPS):
        policy = strength / game.sum_by_state(strength)[game.state]
        expected = np.bincount(game.action, game.visits[game.state] * policy, game.n_actions)[game.action]
        strength = strength * taken / expected
    return policy


def compare_policies(season: Season, settings: Settings, run: Run) -> pd.DataFrame:
    """A row for each policy. Scores are NaN where there are too few games to hold any out."""
    space = StateSpace(REGIONS[settings.regions])
    decisions = decisions_of(season, space)
    held_out = held_out_games(len(season.games))[decisions.game]
    train = decisions.regulation & ~held_out
    test = decisions.regulation & held_out
    game = MarkovGame.observed(decisions, space.size, train)
    frequencies = np.bincount(game.action, game.count, game.n_actions) / game.count.sum()
    policies = {
        "uniform": np.full((space.size, game.n_actions), 1 / game.n_actions),
        "frequencies": np.tile(frequencies, (space.size, 1)),
        "observed": game.as_table(game.observed_policy),
        "habit": game.as_table(habit_policy(game)),
    }
    rows: dict[str, dict[str, object]] = {name: {"reward": name} for name in (*policies, *REWARDS)}
    for done, kind in enumerate(REWARDS):
        run.stage(f"Held-out fit of {kind}", done, len(REWARDS))
        reward = fit_reward(game, kind, settings, run.objective)
        policies[kind] = game.as_table(reward.policy)
        rows[kind] |= {"beta": reward.beta, "iterations": len(reward.curve), "converged": reward.converged}
        rows[kind]["goal_weight"] = reward.beta * reward.goal

    state = decisions.state[test]
    action = decisions.action[test]
    starts, matches = matched_starts(
        decisions.state, path_starts(decisions, test), path_starts(decisions, train), settings.seed
    )
    real = real_paths(decisions, starts)
    matched = real_paths(decisions, matches)
    for name, policy in policies.items():
        rows[name]["nll"] = negative_log_likelihood(game, policy, state, action) if test.any() else np.nan
        rows[name]["mhd"] = np.nan
        if len(real):
            simulated = simulate_paths(game, policy[game.state, game.action], real[:, 0], settings.seed)
            rows[name]["mhd"] = modified_hausdorff(space.centres[real], space.centres[simulated])
    return pd.DataFrame(rows.values()).assign(
        mhd_floor=modified_hausdorff(space.centres[real], space.centres[matched]) if len(real) else np.nan,
        decisions=len(state),
        unseen=int((game.as_table(game.count)[state, action] == 0).sum()),
        states=space.size,
        kernel_weight=settings.pull,
    )
