"""What states, choices and outcomes are worth when everyone plays as observed. Values are in goals."""

from typing import NamedTuple

import numpy as np

from models.irl.passing.game import PassingGame


class PassingValues(NamedTuple):
    """From the actor's side."""

    v: np.ndarray  # (S,)
    q: np.ndarray  # (S, A)
    after: np.ndarray  # (S, A + I, 2) E[±V(s′)] after each action has failed, and has succeeded


def evaluate(game: PassingGame, weights: np.ndarray, goal: float, gamma: float) -> PassingValues:
    """Q(s, a) = w(s) + γ·(goal·P(goal | s, a) + Σ T(s, a, s′)·V(s′)), and V(s) = Σₐ π(a | s)·Q(s, a)."""
    immediate = weights[:, None] + gamma * goal * game.goal_chance
    policy = game.observed_policy
    v = game.solve(policy, gamma, (policy * immediate).sum(axis=1))
    after = np.einsum("craon,cn->crao", game.sequels, game.sequel_values(v))
    return PassingValues(v, immediate + gamma * game.ahead(v), after.reshape(len(v), -1, 2))
