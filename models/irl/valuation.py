"""From a season to the impact of its events, for any of the three rewards."""

import numpy as np
import pandas as pd

from models.irl.game import FINAL_REWARD, MarkovGame
from models.irl.rewards import Reward, Start, fit_reward
from models.irl.states import StateSpace, decisions_of
from models.irl.values import Values, evaluate, impacts
from models.metrics import Run, Valuation
from models.season import Season
from models.season.rink import REGIONS
from models.settings import Settings

RULE_STANDS_IN = "IRL-DK cannot learn a reward in goals from these games, so it uses the rule reward"
NOT_IN_GOALS = "Plain IRL's impacts are in units of its own, not in goals"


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
