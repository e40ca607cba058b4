"""One team's maximum-entropy policy, with the opponent's observed play as part of the environment."""

from typing import NamedTuple

import numpy as np
from scipy.sparse.linalg import SuperLU, splu

from models.irl.game import MarkovGame

_TOLERANCE = 1e-9
_MAX_STEPS = 100
_PROGRESS = 0.1  # of the error, the most that a step may leave


class SoftSolution(NamedTuple):
    value: np.ndarray  # (S,) soft V, from this team's side
    log_policy: np.ndarray  # (K,) soft in this team's states, observed in the opponent's
    system: SuperLU  # I - γ·P under a policy near that one, factorised


def bellman_system(game: MarkovGame, policy: np.ndarray, gamma: float) -> SuperLU:
    """I - γ·P, factorised. It is diagonally dominant and block-triangular, so it needs no reordering."""
    matrix = game.state_transitions(policy, scale=-gamma, diagonal=1)
    return splu(matrix, permc_spec="NATURAL", diag_pivot_thresh=0, panel_size=1, relax=1)


def solve_soft(
    game: MarkovGame,
    team: int,
    reward: np.ndarray,
    goal: float,
    gamma: float,
    near: SoftSolution | None = None,
) -> SoftSolution:
    """The fixed point of soft value iteration for `team` (+1 home, -1 visitor), by Newton's method.

        Q(s, a) = r(s) + γ·E[V(s′)]
        V(s) = log meanₐ exp Q(s, a) in the team's states, Σₐ π_observed·Q(s, a) in the opponent's

    `reward` (S,) is the home team's, and `goal` the reward for scoring. The mean, where a sum is usual,
    keeps a state from earning anything merely for having more choices. Factorising costs far more than
    a step, so a factorisation, at first that of the solution `near`, is reused while it makes progress.
    """
    own = game.actor_sign == team
    own_choice = own[game.state]
    first = np.flatnonzero(np.diff(game.state, prepend=-1))
    visited = game.state[first]
    n_choices = np.maximum(game.sum_by_state(np.ones(len(game.state))), 1)
    immediate = team * (reward[game.state] + gamma * goal * game.goal_chance)
    log_observed = np.log(game.observed_policy)
    value = near.value if near else np.zeros(game.n_states)
    system = near.system if near else None
    top = np.zeros(game.n_states)
    last_error = np.inf
    for _ in range(_MAX_STEPS):
        q = immediate + gamma * (game.play_on @ value)
        # Each state's largest Q is taken out of the exponential, which would otherwise overflow.
        top[visited] = np.maximum.reduceat(q, first)
        total = np.maximum(game.sum_by_state(np.exp(q - top[game.state])), 1)
        log_policy = np.where(own_choice, q - (top + np.log(total))[game.state], log_observed)
        backup = np.where(own, top + np.log(total / n_choices), game.sum_by_state(game.observed_policy * q))
        error = np.abs(backup - value).max()
        if error < _TOLERANCE * (1 + np.abs(value).max()):
            break
        if system is None or error > _PROGRESS * last_error:
            system = bellman_system(game, np.exp(log_policy), gamma)
        value = value + system.solve(backup - value)
        last_error = error
    return SoftSolution(value, log_policy, system or bellman_system(game, np.exp(log_policy), gamma))


def discounted_visits(
    game: MarkovGame, policy: np.ndarray, gamma: float, starts: np.ndarray, near: SuperLU
) -> np.ndarray:
    """(S,) the d with (I - γ·P)ᵀ·d = `starts`, refined from the system of a policy `near` this one."""
    matrix = game.state_transitions(policy, scale=-gamma, diagonal=1).T
    visits = np.zeros(len(starts))
    left = starts
    while (error := np.abs(left).max()) > _TOLERANCE * np.abs(starts).max():
        visits = visits + near.solve(left, trans="T")
        left = starts - matrix @ visits
        if not np.abs(left).max() < _PROGRESS * error:
            return bellman_system(game, policy, gamma).solve(starts, trans="T")
    return visits
