"""The reference policy `habit` on a feed without passes."""

import numpy as np

from models.irl.game import MarkovGame

_STEPS = 200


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
