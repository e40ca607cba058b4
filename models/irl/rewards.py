"""Fits the three rewards: the rule reward, plain MaxEnt IRL, and IRL with domain knowledge."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.optimize import OptimizeResult, minimize

from models.irl.game import MarkovGame
from models.irl.likelihood import Likelihood, kernel_term, likelihood
from models.settings import Settings

_MAX_ITERATIONS = 400
# β is kept within these bounds because a handful of games may not pin it down.
_LOG_BETA_BOUNDS = (np.log(1e-2), np.log(1e3))
_START_BETA = 10.0
# Weights are β·w divided by β. Below this, goals explain so little of play that the quotient is noise.
LEAST_BETA_FOR_GOALS = 2.0
# At this λ the weights are already 0 for any σ, and far beyond it the arithmetic overflows.
STRONGEST_PULL = 1e15


class Reward(NamedTuple):
    weights: np.ndarray  # (S/2,) earned by the acting team, in the units of `goal`
    goal: float  # 1, except for plain IRL, which learns it
    beta: float  # inverse temperature of the soft policy
    policy: np.ndarray  # (K,)
    curve: list[float]  # the objective after each iteration
    converged: bool
    in_goals: bool  # whether the weights could be measured against goals


class Start(NamedTuple):
    """An earlier fit to start from."""

    weights: np.ndarray  # (S/2,)
    beta: float


def weight_limit(pull: float, sigma: float) -> float:
    """The largest |β·w|: σ, or σ/λ for λ below 1.

    Beyond σ the kernel's pull fades, so a weight that got there would run away, and make every play in
    its situation worth a good part of a goal.
    """
    return sigma / min(pull, 1) if pull else np.inf


class _Objective:
    """L(β·r) + 2λ·mean k(β·r, β·r̂), as a loss for the optimiser.

    A point holds the free weights, as β·w / `scale`, and then log β, or for plain IRL a goal's reward.
    """

    def __init__(self, game: MarkovGame, kind: str, settings: Settings) -> None:
        self._game = game
        self._settings = settings
        self._n_weights = game.n_states // 2
        self._n_free = 0 if kind == "rule" else self._n_weights
        self._latest: Likelihood | None = None
        self.learns_goal = kind == "irl"
        self._pull = min(settings.pull, STRONGEST_PULL) if kind == "irl-dk" else 0.0
        # The objective holds a constant 2λ. The optimiser sees at most 2 of it, or a large λ would drown L.
        self._constant_in_loss = 2 * min(self._pull, 1)
        self._constant_left_out = 2 * self._pull - self._constant_in_loss
        # Common situations curve the likelihood far more than rare ones; rescaling evens that out.
        share = game.visits.reshape(-1, 2).sum(axis=1) / game.count.sum()
        kernel_curvature = 2 * self._pull / (settings.sigma**2 * self._n_weights)
        curvature = 0.1 * share + max(kernel_curvature, 1e-5)
        self._scale = 1 / np.sqrt(curvature[: self._n_free])

    def first_point(self, start: Start | None) -> np.ndarray:
        if start is None or self.learns_goal:
            start = Start(np.zeros(self._n_weights), _START_BETA)
        weights, beta = start
        free = (beta * weights)[: self._n_free] / self._scale
        return np.append(free, [1.0 if self.learns_goal else np.log(beta)])

    def bounds(self) -> list[tuple[float, float]]:
        limits = weight_limit(self._pull, self._settings.sigma) / self._scale
        last = (-np.inf, np.inf) if self.learns_goal else _LOG_BETA_BOUNDS
        return [*zip(-limits, limits, strict=True), last]

    def unpack(self, point: np.ndarray) -> tuple[np.ndarray, float]:
        """The (S/2,) weights and the reward for a goal, both times β."""
        weights = point[:-1] * self._scale if self._n_free else np.zeros(self._n_weights)
        goal = point[-1] if self.learns_goal else np.exp(point[-1])
        return weights, float(goal)

    def likelihood(self, weights: np.ndarray, goal: float) -> Likelihood:
        """Each call starts from the solution of the one before."""
        self._latest = likelihood(self._game, weights, goal, self._settings.gamma, self._latest)
        return self._latest

    def loss(self, point: np.ndarray) -> tuple[float, np.ndarray]:
        """The loss and its gradient."""
        weights, goal = self.unpack(point)
        fit = self.likelihood(weights, goal)
        kernel, kernel_gradient = kernel_term(weights, self._settings.sigma)
        objective = fit.mean_log + self._constant_in_loss + self._pull * kernel
        by_weights = (fit.by_weights + self._pull * kernel_gradient)[: self._n_free] * self._scale
        by_last = fit.by_goal if self.learns_goal else fit.by_goal * goal
        return -objective, -np.append(by_weights, by_last)

    def value_of(self, loss: float) -> float:
        """The whole objective at a point with this loss."""
        return self._constant_left_out - float(loss)


def fit_reward(
    game: MarkovGame,
    kind: str,
    settings: Settings,
    on_iteration: Callable[[float], None] = lambda _: None,
    start: Start | None = None,
) -> Reward:
    """Maximise L(β·r) + 2λ·mean k(β·r, β·r̂) by L-BFGS, from the rule reward or from `start`.

    rule     weights are 0; fits log β
    irl-dk   fits β·weights and log β, with goals held at ±1 so that every value is in goals
    irl      λ = 0 and β = 1; fits the weights and the reward for a goal
    """
    objective = _Objective(game, kind, settings)
    curve: list[float] = []

    def record(intermediate_result: OptimizeResult) -> None:
        curve.append(objective.value_of(intermediate_result.fun))
        on_iteration(curve[-1])

    tolerance = 1e-7 if objective.learns_goal else 1e-11
    result = minimize(
        objective.loss,
        objective.first_point(start),
        jac=True,
        method="L-BFGS-B",
        bounds=objective.bounds(),
        callback=record,
        options={"maxiter": _MAX_ITERATIONS, "ftol": tolerance, "gtol": 1e-6, "maxcor": 20},
    )

    weights, goal = objective.unpack(result.x)
    beta = 1.0 if objective.learns_goal else goal
    in_goals = kind != "irl-dk" or beta >= LEAST_BETA_FOR_GOALS
    return Reward(
        weights=weights / beta,
        goal=goal / beta,
        beta=beta,
        policy=objective.likelihood(weights, goal).policy,
        curve=curve or [objective.value_of(result.fun)],
        converged=bool(result.success) and in_goals,
        in_goals=in_goals,
    )
