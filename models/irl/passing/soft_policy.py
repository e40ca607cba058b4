"""The maximum-entropy policy around players' habits, and the likelihood of their choices under it."""

from typing import NamedTuple

import numpy as np

from models.irl.passing.game import PassingGame

_TOLERANCE = 1e-10
_MAX_STEPS = 50


class PassingSolution(NamedTuple):
    value: np.ndarray  # (S,)
    log_policy: np.ndarray  # (S, A); -∞ where a choice is not available


class PassingLikelihood(NamedTuple):
    mean_log: float  # per choice
    by_weights: np.ndarray  # (S,) gradient
    by_goal: float  # gradient
    by_logits: np.ndarray  # (S, A) gradient
    solution: PassingSolution


def log_sum_exp(logits: np.ndarray) -> np.ndarray:
    """(S, A) -> (S,). SciPy's takes twenty times as long on arrays this small."""
    return np.logaddexp.reduce(logits, axis=1)


def solve_soft(
    game: PassingGame,
    log_habit: np.ndarray,
    weights: np.ndarray,
    goal: float,
    gamma: float,
    start: np.ndarray,
) -> PassingSolution:
    """The fixed point of soft value iteration, with both teams playing it, by Newton's method from `start`.

        Q(s, a) = w(s) + γ·(goal·P(goal | s, a) + Σ T(s, a, s′)·V(s′))
        V(s) = log Σₐ π₀(a | s)·exp Q(s, a)
        π(a | s) = π₀(a | s)·exp(Q(s, a) - V(s))

    `log_habit` (S, A) is log π₀.
    """
    immediate = log_habit + weights[:, None] + gamma * goal * game.goal_chance
    value = start
    for _ in range(_MAX_STEPS):
        logits = immediate + gamma * game.ahead(value)
        backup = log_sum_exp(logits)
        log_policy = logits - backup[:, None]
        if np.abs(backup - value).max() < _TOLERANCE:
            break
        value = value + game.solve(np.exp(log_policy), gamma, backup - value)
    return PassingSolution(value, log_policy)


def likelihood(
    game: PassingGame, logits: np.ndarray, weights: np.ndarray, goal: float, gamma: float, start: np.ndarray
) -> PassingLikelihood:
    """L = Σ n(s, a)·log π(a | s) / N, where π₀ is the softmax of `logits` (S, A) over the available choices.

    With the surplus e = (n - nₛ·π) / N, the gradient in the reward is a difference of discounted visitations
    d, observed minus expected, which solves (I - γ·P)ᵀ d = γ·Tᵀ e.
    """
    logits = np.where(game.available, logits, -np.inf)
    log_habit = logits - log_sum_exp(logits)[:, None]
    solution = solve_soft(game, log_habit, weights, goal, gamma, start)
    policy = np.exp(solution.log_policy)
    share = game.choices / game.choices.sum()
    surplus = share - share.sum(axis=1, keepdims=True) * policy
    visitation = game.solve(policy, gamma, gamma * game.arrivals(surplus), transposed=True)
    by_q = surplus + visitation[:, None] * policy
    return PassingLikelihood(
        mean_log=float(share[game.available] @ solution.log_policy[game.available]),
        by_weights=visitation,
        by_goal=float(gamma * (by_q * game.goal_chance).sum()),
        by_logits=by_q - visitation[:, None] * np.exp(log_habit),
        solution=solution,
    )
