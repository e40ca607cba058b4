"""From a season to the impact of its events, for any of the three rewards."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from models.irl.game import FINAL_REWARD, MarkovGame
from models.irl.rewards import Reward, Start, fit_reward
from models.irl.soft_policy import bellman_system
from models.irl.states import GAME_END, Decisions, StateSpace, decisions_of
from models.metrics import Run, Valuation
from models.season import Season
from models.season.rink import REGIONS
from models.settings import Settings

RULE_STANDS_IN = "IRL-DK cannot learn a reward in goals from these games, so it uses the rule reward"
NOT_IN_GOALS = "Plain IRL's impacts are in units of its own, not in goals"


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


def value_actions(season: Season, kind: str, settings: Settings, run: Run) -> Valuation:
    space = StateSpace(REGIONS[settings.regions])
    decisions = decisions_of(season, space)
    game = MarkovGame.observed(decisions, space.size, decisions.regulation)
    reward = fit_reward(game, kind, settings, run.objective, _stored_start(run, space))
    summary: dict[str, object] = {
        "beta": reward.beta,
        "goal_weight": reward.beta * reward.goal,
        "iterations": len(reward.curve),
        "converged": reward.converged,
    }
    if not reward.in_goals:
        reward = reward._replace(weights=np.zeros_like(reward.weights))
        summary["caveat"] = RULE_STANDS_IN
    if kind == "irl":
        summary["caveat"] = NOT_IN_GOALS
    values = evaluate(game, reward.weights, reward.goal, settings.gamma)

    impact = np.full(len(season.events), np.nan)
    action = np.full(len(season.events), -1)
    impact[decisions.event] = impacts(game, values, decisions, settings.impact)
    action[decisions.event] = decisions.action
    frames = _tables(game, space, np.array(decisions.actions), reward, values)
    names = pd.Categorical.from_codes(action, pd.Index(decisions.actions))
    return Valuation(impact, names, frames=frames, summary=summary)


def _stored_start(run: Run, space: StateSpace) -> Start | None:
    stored = run.previous("weights")
    if stored is None or len(stored) != space.size // 2 or not stored["weight"].any():
        return None
    return Start(stored["weight"].to_numpy(), float(stored["beta"].iloc[0]))


def _tables(
    game: MarkovGame, space: StateSpace, actions: np.ndarray, reward: Reward, values: Values
) -> dict[str, pd.DataFrame]:
    """Rewards and values are from the acting team's side; in the absorbing states, from the home team's."""
    final = reward.goal * FINAL_REWARD
    states = space.table.assign(
        visits=np.append(game.visits, game.outcomes.sum(axis=0)[game.n_states :]).astype(int),
        reward=np.append(np.repeat(reward.weights, 2), final),
        value=np.append(values.v * game.actor_sign, final),
    )
    choices = pd.DataFrame({"state": game.state, "action": actions[game.action]})
    outcomes = game.outcomes.tocoo()
    return {
        "weights": pd.DataFrame({"weight": reward.weights, "beta": reward.beta}),
        "states": states,
        "action_values": choices.assign(
            count=game.count.astype(int), q=values.q * game.actor_sign[game.state]
        ),
        "transitions": choices.iloc[outcomes.row].assign(
            next_state=outcomes.col,
            count=outcomes.data.astype(int),
            probability=outcomes.data / game.count[outcomes.row],
        ),
        "progress": pd.DataFrame({"iteration": np.arange(len(reward.curve)) + 1, "objective": reward.curve}),
    }
