"""Q and V under the observed policy, and the impact of each action. Values are in goals."""

from typing import NamedTuple

import numpy as np

from models.irl.game import MarkovGame
from models.irl.soft_policy import bellman_system
from models.irl.states import GAME_END, Decisions


class Values(NamedTuple):
    """From the home team's side."""

    q: np.ndarray  # (K,)
    v: np.ndarray  # (S,)


def evaluate(game: MarkovGame, weights: np.ndarray, goal: float, gamma: float) -> Values:
    """Q(s, a) = r(s) + γ·E[V(s′)] and V(s) = Σₐ π(a | s)·Q(s, a), with V = ±goal after a goal."""
    immediate = game.home_reward(weights)[game.state] + gamma * goal * game.goal_chance
    policy = game.observed_policy
    v = bellman_system(game, policy, gamma).solve(game.sum_by_state(policy * immediate))
    return Values(immediate + gamma * (game.play_on @ v), v)


def impacts(game: MarkovGame, values: Values, decisions: Decisions, definition: str) -> np.ndarray:
    """(N,) each decision's impact, from its actor's side.

    change      Q(s, a) - E[V(s′) | previous state and action, no goal], or - V(s) at an episode's start
    advantage   Q(s, a) - V(s), the paper's form
    """
    state = decisions.state
    action = decisions.action
    before = values.v[state]
    if definition == "change":
        game_ends = game.transitions[:, [game.n_states + GAME_END]].toarray().ravel()
        no_goal = game_ends + game.play_on.sum(axis=1)
        ahead = np.divide(game.play_on @ values.v, no_goal, out=np.zeros_like(no_goal), where=no_goal > 0)
        expected = _for_every_choice(game, ahead, values.v)[state, action]
        before = np.where(decisions.opens_episode, before, np.roll(expected, 1))
    q = _for_every_choice(game, values.q, values.v)[state, action]
    return game.actor_sign[state] * (q - before)


def _for_every_choice(game: MarkovGame, values: np.ndarray, v: np.ndarray) -> np.ndarray:
    """(K,) -> (S, A). A choice seen only outside the fit gets V(s) plus that action's usual difference."""
    gain = game.actor_sign[game.state] * (values - v[game.state])
    taken = np.bincount(game.action, game.count, game.n_actions)
    usual = np.bincount(game.action, game.count * gain, game.n_actions) / np.maximum(taken, 1)
    table = v[:, None] + np.outer(game.actor_sign, usual)
    table[game.state, game.action] = values
    return table
