"""Chooses the states, and then λ, by how well the values predict held-out shots and goals."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from models.irl.passing.plays import Plays
from models.irl.passing.prediction import HeldOut, Prediction
from models.irl.passing.rewards import PassingReward, fit_reward
from models.irl.passing.states import SPACES, PassingStates
from models.irl.passing.values import evaluate
from models.learning.folds import FOLDS
from models.metrics import Run
from models.settings import Settings

# From nearly the rule reward to nearly plain IRL.
PULLS = (100.0, 30.0, 10.0, 3.0, 1.0, 0.3, 0.1)
FEWEST_GAMES = 3  # to hold one out, and to tell from the others whether a gain is chance
_MANY_GAMES = 100  # with this many, one fold is test enough


class Selection(NamedTuple):
    space: PassingStates
    pull: float  # λ
    trials: pd.DataFrame  # a row for each candidate


def select(plays: Plays, settings: Settings, run: Run, with_pull: bool = True) -> Selection:
    """The states are judged under the rule reward. A λ that the user has set is the only one tried."""
    n_games = len(np.unique(plays.game))
    pulls = PULLS if settings.chooses_pull else (settings.pull,)
    if n_games < FEWEST_GAMES:
        return Selection(SPACES[0], pulls[0], _trials([], [], [], None))
    folds = [FOLDS - 1] if n_games >= _MANY_GAMES else range(min(n_games, FOLDS))
    held_out = HeldOut(plays, folds, settings.gamma)

    by_space = []
    for done, space in enumerate(SPACES):
        run.stage("Choosing the states", done, len(SPACES))
        rule = [evaluate(game, np.zeros(space.size), 1, settings.gamma).v for game in held_out.games(space)]
        by_space.append(held_out.predict(space, rule))
    best = simplest_of_the_best(by_space)
    space = SPACES[best]
    trials = _trials(list(SPACES), [np.nan] * len(SPACES), by_space, best)
    if not with_pull:
        return Selection(space, pulls[0], trials)

    by_pull = _try_pulls(held_out, space, pulls, settings, run)
    best = simplest_of_the_best(by_pull)
    more = _trials([space] * len(pulls), list(pulls), by_pull, best)
    return Selection(space, pulls[best], pd.concat([trials, more], ignore_index=True))


def simplest_of_the_best(candidates: list[Prediction]) -> int:
    """The first that is within one standard error of the best, so that chance buys no complexity."""
    best = max(candidates, key=lambda candidate: candidate.score)
    close = [best.score - candidate.score <= candidate.error_against(best) for candidate in candidates]
    return close.index(True)


def _try_pulls(
    held_out: HeldOut, space: PassingStates, pulls: tuple[float, ...], settings: Settings, run: Run
) -> list[Prediction]:
    games = held_out.games(space)
    predictions = []
    latest: dict[int, PassingReward] = {}
    for done, pull in enumerate(pulls):
        run.stage("Choosing λ", done, len(pulls))
        values = []
        for fold, game in enumerate(games):
            latest[fold] = fit_reward(game, "irl-dk", pull, settings, start=latest.get(fold))
            values.append(evaluate(game, latest[fold].weights_in_goals, 1, settings.gamma).v)
        predictions.append(held_out.predict(space, values))
    return predictions


def _trials(
    spaces: list[PassingStates], pulls: list[float], predictions: list[Prediction], chosen: int | None
) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "reward": pd.array(["rule" if np.isnan(pull) else "irl-dk" for pull in pulls], "str"),
            "states": np.array([space.size for space in spaces], int),
            "state_knows": pd.array([space.name for space in spaces], "str"),
            "lambda": np.array(pulls, float),
            "predicts_shots": np.array([prediction.shots for prediction in predictions]),
            "predicts_goals": np.array([prediction.goals for prediction in predictions]),
            "chosen": np.arange(len(predictions)) == chosen,
        }
    )
