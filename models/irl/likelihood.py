"""The MaxEnt likelihood of the observed actions, its gradient, and IRL-DK's kernel term."""

from typing import NamedTuple

import numpy as np

from models.irl.game import MarkovGame
from models.irl.soft_policy import SoftSolution, discounted_visits, solve_soft


class Likelihood(NamedTuple):
    mean_log: float  # per decision
    by_weights: np.ndarray  # (S/2,) gradient
    by_goal: float  # gradient
    policy: np.ndarray  # (K,) each team's soft policy in its own states
    solutions: list[SoftSolution]  # of both teams: a good start for the next call


def likelihood(
    game: MarkovGame, weights: np.ndarray, goal: float, gamma: float, near: Likelihood | None = None
) -> Likelihood:
    """L = Σ n(s, a)·log π(a | s) / N, for state weights (S/2,) and a reward of ±`goal` for goals.

    Its gradient in the reward is a difference d of discounted visitations, observed minus expected:
    for each team, (I - γ·P)ᵀ d = γ·Tᵀ(n - nₛ·π) / N, with n counting that team's decisions.
    """
    reward = game.home_reward(weights)
    total = game.count.sum()
    solutions = []
    log_policy = np.zeros(len(game.state))
    by_reward = np.zeros(game.n_states)
    by_goal = 0.0
    for row, team in enumerate((1, -1)):
        earlier = near.solutions[row] if near else None
        solution = solve_soft(game, team, reward, goal, gamma, earlier)
        own = game.actor_sign[game.state] == team
        policy = np.exp(solution.log_policy)
        surplus = own * (game.count - game.visits[game.state] * policy) / total
        visitation = discounted_visits(game, policy, gamma, gamma * (surplus @ game.play_on), solution.system)
        by_reward += team * visitation * (game.visits > 0)
        by_goal += team * gamma * game.goal_chance @ (surplus + visitation[game.state] * policy)
        log_policy[own] = solution.log_policy[own]
        solutions.append(solution)
    by_weights = (by_reward * game.actor_sign).reshape(-1, 2).sum(axis=1)
    return Likelihood(game.count @ log_policy / total, by_weights, by_goal, np.exp(log_policy), solutions)


def kernel_term(weights: np.ndarray, sigma: float) -> tuple[float, np.ndarray]:
    """2·mean k(w, ŵ) - 2 and its gradient, with k(w, ŵ) = exp(-(w - ŵ)² / 2σ²) (Luo and Schulte, eq. 6).

    The rule reward ŵ is 0 in every state of play. Leaving out the constant 2 keeps the term exact for
    weights so small that k rounds to 1.
    """
    exponent = -(weights**2) / (2 * sigma**2)
    value = 2 * np.expm1(exponent).mean()
    gradient = -2 * np.exp(exponent) * weights / (sigma**2 * len(weights))
    return value, gradient
