"""Fits habits alone, or habits together with one of the three rewards."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.optimize import OptimizeResult, minimize

from models.irl.likelihood import kernel_term
from models.irl.passing.game import PassingGame
from models.irl.passing.habits import habit_features
from models.irl.passing.soft_policy import PassingLikelihood, likelihood
from models.irl.rewards import LEAST_BETA_FOR_GOALS, STRONGEST_PULL, weight_limit
from models.settings import Settings

_OPTIONS = {"maxiter": 400, "ftol": 1e-11, "gtol": 1e-6, "maxcor": 30}
_BETA_BOUNDS = (1e-2, 1e3)
_START_BETA = 20.0
# Keeps the strength of a habit finite where its choice is never made.
_HABIT_RIDGE = 1e-5
# The optimiser moves in these units, in which the objective curves about alike in every direction.
_HABIT_STEP = 5.0
_BETA_STEP = 100.0


class PassingReward(NamedTuple):
    """In the units of the policy's logits: divide by `goal` for a reward in goals."""

    habits: np.ndarray  # (F,) strengths, in the order of `habit_features`
    goal: float  # β
    weights: np.ndarray  # (S,) β·w, earned with each choice made in a state
    log_policy: np.ndarray  # (S, A)
    curve: list[float]  # the objective after each iteration
    converged: bool

    @property
    def in_goals(self) -> bool:
        """Whether goals explain enough of play to measure the weights against."""
        return self.goal >= LEAST_BETA_FOR_GOALS

    @property
    def weights_in_goals(self) -> np.ndarray:
        """(S,) w; the rule reward's where they cannot be put in goals."""
        return self.weights / self.goal if self.in_goals else np.zeros_like(self.weights)


def fit_reward(
    game: PassingGame,
    kind: str,
    pull: float,
    settings: Settings,
    on_iteration: Callable[[float], None] = lambda _: None,
    start: PassingReward | None = None,
) -> PassingReward:
    """Maximise L + 2λ·mean k(β·w, 0) by L-BFGS, with λ = `pull`.

    habit    there is no reward
    rule     w = 0, and β > 0
    irl-dk   β > 0, and the kernel draws w towards the rule reward
    irl      λ = 0, and the weight on a goal may have either sign
    """
    features = np.tile(np.dstack(list(habit_features().values())), (game.space.n_contexts, 1, 1))
    n_habits = features.shape[2]
    n_states = game.space.size
    pull = min(pull, STRONGEST_PULL) if kind == "irl-dk" else 0.0
    share = game.choices.sum(axis=1) / game.choices.sum()
    weight_steps = 1 / np.sqrt(0.3 * share + max(2 * pull / (settings.sigma**2 * n_states), 1e-4))
    steps = np.concatenate([np.full(n_habits, _HABIT_STEP), [_BETA_STEP], weight_steps])
    soft_value = np.zeros(n_states)

    def unpack(point: np.ndarray) -> tuple[np.ndarray, float, np.ndarray]:
        habits, goal, weights = np.split(point * steps, [n_habits, n_habits + 1])
        return habits, float(goal[0]), weights

    def fit_at(point: np.ndarray) -> PassingLikelihood:
        habits, goal, weights = unpack(point)
        fit = likelihood(game, features @ habits, weights, goal, settings.gamma, soft_value)
        soft_value[:] = fit.solution.value
        return fit

    def loss(point: np.ndarray) -> tuple[float, np.ndarray]:
        habits, _, weights = unpack(point)
        fit = fit_at(point)
        kernel, by_kernel = kernel_term(weights, settings.sigma)
        objective = fit.mean_log + pull * kernel - _HABIT_RIDGE * habits @ habits
        by_habits = np.tensordot(fit.by_logits, features) - 2 * _HABIT_RIDGE * habits
        gradient = np.concatenate([by_habits, [fit.by_goal], fit.by_weights + pull * by_kernel])
        return -objective, -gradient * steps

    curve: list[float] = []

    def record(intermediate_result: OptimizeResult) -> None:
        curve.append(-float(intermediate_result.fun))
        on_iteration(curve[-1])

    bounds = _bounds(kind, n_habits, n_states, weight_limit(pull, settings.sigma)) / steps[:, None]
    first = np.concatenate([np.zeros(n_habits), [_START_BETA], np.zeros(n_states)])
    if start:
        first = np.concatenate([start.habits, [start.goal], start.weights])
    result = minimize(
        loss, first / steps, jac=True, method="L-BFGS-B", bounds=bounds, callback=record, options=_OPTIONS
    )
    log_policy = fit_at(result.x).solution.log_policy
    return PassingReward(*unpack(result.x), log_policy, curve or [-float(result.fun)], bool(result.success))


def _bounds(kind: str, n_habits: int, n_states: int, limit: float) -> np.ndarray:
    """(F + 1 + S, 2) the least and the most of each habit, of β, and of each weight."""
    free = (-np.inf, np.inf)
    goal = {"habit": (0, 0), "irl": free}.get(kind, _BETA_BOUNDS)
    weight = (0, 0) if kind in ("habit", "rule") else (-limit, limit)
    return np.array([free] * n_habits + [goal] + [weight] * n_states)
