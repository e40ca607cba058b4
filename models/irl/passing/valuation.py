"""From a season with passes to the credit for its events, under any of the three rewards."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from models.errors import ModelError
from models.irl.passing import regions
from models.irl.passing.game import PassingGame, tally
from models.irl.passing.habits import habit_features
from models.irl.passing.plays import CHOICES, DUMP, SHOOT, Plays, plays_of
from models.irl.passing.rewards import PassingReward, fit_reward
from models.irl.passing.selection import FEWEST_GAMES, select
from models.irl.passing.states import PassingStates
from models.irl.passing.values import PassingValues, evaluate
from models.irl.valuation import NOT_IN_GOALS, RULE_STANDS_IN
from models.metrics import Run, Valuation
from models.season import Season
from models.settings import Settings

_ENOUGH_GAMES = 10  # with fewer, a handful of goals sets every value


class Credit(NamedTuple):
    """From the actor's side. Arrays have shape (N,)."""

    impact: np.ndarray
    choice: np.ndarray  # the paper's impact; the remainder is execution


def credit(
    plays: Plays, space: PassingStates, values: PassingValues, weights: np.ndarray, gamma: float
) -> Credit:
    """With V′ the value that a play leaves its team:

    a pass, dump or carry    w(s) + γ·V′ - V(s), of which Q(s, a) - V(s) is the choice
    a shot                   Q(s, a) - V(s), whether or not it went in
    an incident              V′ less what the play before it left: winning the puck is all execution
    a faceoff                nothing: only its winner acts, so any credit would pay for taking many draws
    """
    state = space.states(plays)
    is_choice = plays.is_choice
    q = values.q[state, np.minimum(plays.action, len(CHOICES) - 1)]
    choice = np.where(is_choice, q - values.v[state], 0)

    left = _value_left(plays, state, values)
    found = np.roll(np.where(plays.ends_episode, 0, left * plays.sign), 1) * plays.sign
    moved = weights[state] + gamma * left - values.v[state]
    cases = [plays.action == SHOOT, is_choice, plays.is_incident("faceoff")]
    return Credit(np.select(cases, [choice, moved, 0], left - found), choice)


def _value_left(plays: Plays, state: np.ndarray, values: PassingValues) -> np.ndarray:
    """(N,) V′: the value of the next choice, where the team kept the puck until then.

    Otherwise it is the usual value of this outcome. So a passer is not blamed when his receiver is
    stripped, and the player who takes or recovers the puck earns the difference.
    """
    usual = values.after[state, plays.action, plays.success.astype("i1")]
    gave_it_up = (plays.action == SHOOT) | ((plays.action < regions.COUNT) & ~plays.success)
    kept = ~gave_it_up & np.roll(plays.is_choice, -1) & (plays.next_region < regions.COUNT)
    return np.where(kept, values.v[np.roll(state, -1)], usual)


def value_plays(season: Season, kind: str, settings: Settings, run: Run) -> Valuation:
    plays = plays_of(season)
    if not (plays.is_choice & plays.regulation).any():
        raise ModelError("These games have no plays in regulation time to learn from.")
    selection = select(plays, settings, run, with_pull=kind == "irl-dk")
    game = PassingGame(selection.space, tally(plays, selection.space, plays.regulation))
    reward = fit_reward(game, kind, selection.pull, settings, run.objective)
    n_games = len(season.games)
    is_learned = reward.in_goals and n_games >= FEWEST_GAMES
    if kind == "irl":
        weights = reward.weights
    else:
        weights = reward.weights_in_goals if is_learned else np.zeros(game.space.size)
    values = evaluate(game, weights, reward.goal if kind == "irl" else 1.0, settings.gamma)
    earned = credit(plays, game.space, values, weights, settings.gamma)

    summary: dict[str, Any] = {
        "beta": 1.0 if kind == "irl" else reward.goal,
        "goal_weight": reward.goal,
        "iterations": len(reward.curve),
        "converged": reward.converged and (is_learned or kind != "irl-dk"),
        "states": game.space.size,
        "state_knows": game.space.name,
        "games": n_games,
    }
    if kind == "irl-dk" and is_learned:
        summary["lambda"] = selection.pull
        summary["lambda_from"] = "held-out games" if settings.chooses_pull else "your setting"
    if caveat := _caveat(kind, is_learned, n_games, settings):
        summary["caveat"] = caveat

    def by_event(of_plays: np.ndarray, fill: float) -> np.ndarray:
        of_events = np.full(len(season.events), fill)
        of_events[plays.event] = of_plays
        return of_events

    # A row that only describes another play is worth nothing.
    nothing = np.where(season.is_action, 0, np.nan)
    impact = earned.choice if settings.impact == "advantage" else earned.impact
    return Valuation(
        impact=by_event(impact, 0.0) + nothing,
        action=pd.Categorical.from_codes(by_event(plays.action, -1), pd.Index(CHOICES + plays.incidents)),
        choice=by_event(earned.choice, 0.0) + nothing,
        frames=_tables(game, reward, weights, values) | {"trials": selection.trials},
        summary=summary,
    )


def _caveat(kind: str, is_learned: bool, n_games: int, settings: Settings) -> str:
    advice = "; --pool league adds its other seasons" if settings.pool == "season" else ""
    if kind == "irl":
        return NOT_IN_GOALS
    if kind == "irl-dk" and not is_learned:
        return RULE_STANDS_IN + (": they are too few" if n_games < _ENOUGH_GAMES else "")
    if n_games < _ENOUGH_GAMES:
        return f"Too few games ({n_games}) for more than rough values{advice}"
    return ""


def _tables(
    game: PassingGame, reward: PassingReward, weights: np.ndarray, values: PassingValues
) -> dict[str, pd.DataFrame]:
    """Rewards and values are from the side of the team with the puck."""
    state, action = np.nonzero(game.choices)
    made = pd.DataFrame({"state": state, "action": np.array(CHOICES)[action]})
    has_outcome = action < DUMP
    return {
        "states": game.space.table().assign(visits=game.choices.sum(axis=1), reward=weights, value=values.v),
        "action_values": made.assign(count=game.choices[state, action], q=values.q[state, action]),
        "successes": made.assign(success=np.where(has_outcome, game.success[state, action], np.nan)),
        "habits": pd.DataFrame({"habit": list(habit_features()), "strength": reward.habits}),
        "progress": pd.DataFrame({"iteration": np.arange(len(reward.curve)) + 1, "objective": reward.curve}),
    }
