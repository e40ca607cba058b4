"""Fits the three rewards: the rule reward, plain MaxEnt IRL, and IRL with domain knowledge."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.optimize import OptimizeResult, minimize

from models.irl.game import MarkovGame
from models.irl.likelihood import kernel_term, likelihood
from models.settings import Settings

_MAX_ITERATIONS = 400
# β is kept within these bounds because a handful of games may not pin it down.
_LOG_BETA_BOUNDS = (np.log(1e-2), np.log(1e3))
_START_BETA = 10.0
# Weights are β·w divided by β. Below this, goals explain so little of play that the quotient is noise.
_LEAST_BETA_FOR_GOALS = 2.0
# At this λ the weights are already 0 for any σ, and far beyond it the arithmetic overflows.
_STRONGEST_PULL = 1e15


class Reward(NamedTuple):
    weights: np.ndarray  # (S/2,) earned by the acting team, in the units of `goal`
    goal: float  # 1, except for plain IRL, which learns it
    beta: float  # inverse temperature of the soft policy
    policy: np.ndarray  # (K,)
    curve: list[float]  # the objective after each iteration
    converged: bool
    in_goals: bool  # whether the weights could be measured against goals


def _weight_limit(pull: float, sigma: float) -> float:
    """The largest |β·w|: σ, or σ/λ for λ below 1.

    Beyond σ the kernel's pull fades, so a weight that got there would run away, and make every play in
    its situation worth a good part of a goal.
    """
    return sigma / min(pull, 1) if pull else np.inf


def fit_reward(
    game: MarkovGame,
    kind: str,
    settings: Settings,
    on_iteration: Callable[[float], None] = lambda _: None,
    start: tuple[np.ndarray, float] | None = None,
) -> Reward:
    """Maximise L(β·r) + 2λ·mean k(β·r, β·r̂) by L-BFGS, from the rule reward or from `start` (weights, β).

    rule     weights are 0; fits log β
    irl-dk   fits β·weights and log β, with goals held at ±1 so that every value is in goals
    irl      λ = 0 and β = 1; fits the weights and the reward for a goal
    """
    n_weights = game.n_states // 2
    learns_goal = kind == "irl"
    pull = min(settings.kernel_weight, _STRONGEST_PULL) if kind == "irl-dk" else 0.0
    # The objective holds a constant 2λ. The optimiser sees at most 2 of it, or a large λ would drown L.
    seen = 2 * min(pull, 1)
    unseen = 2 * pull - seen
    # Common situations curve the likelihood far more than rare ones; rescaling evens that out.
    share = game.visits.reshape(-1, 2).sum(axis=1) / game.count.sum()
    scale = 1 / np.sqrt(0.1 * share + max(2 * pull / (settings.sigma**2 * n_weights), 1e-5))
    scale = scale[: 0 if kind == "rule" else None]
    latest = None

    def unpack(point: np.ndarray) -> tuple[np.ndarray, float]:
        scaled_weights = point[:-1] * scale if len(scale) else np.zeros(n_weights)
        return scaled_weights, float(point[-1] if learns_goal else np.exp(point[-1]))

    def loss(point: np.ndarray) -> tuple[float, np.ndarray]:
        nonlocal latest
        weights, goal = unpack(point)
        fit = latest = likelihood(game, weights, goal, settings.gamma, latest)
        kernel, by_kernel = kernel_term(weights, settings.sigma)
        by_weights = (fit.by_weights + pull * by_kernel)[: len(scale)] * scale
        objective = fit.mean_log + seen + pull * kernel
        return -objective, -np.append(by_weights, fit.by_goal * (1 if learns_goal else goal))

    curve: list[float] = []

    def record(intermediate_result: OptimizeResult) -> None:
        curve.append(unseen - float(intermediate_result.fun))
        on_iteration(curve[-1])

    weights, beta = start if start and not learns_goal else (np.zeros(n_weights), _START_BETA)
    point = np.append((beta * weights)[: len(scale)] / scale, 1.0 if learns_goal else np.log(beta))
    limits = _weight_limit(pull, settings.sigma) / scale
    bounds = [*zip(-limits, limits, strict=True), (-np.inf, np.inf) if learns_goal else _LOG_BETA_BOUNDS]
    options = {"maxiter": _MAX_ITERATIONS, "ftol": 1e-7 if learns_goal else 1e-11, "gtol": 1e-6, "maxcor": 20}
    result = minimize(
        loss, point, jac=True, method="L-BFGS-B", bounds=bounds, callback=record, options=options
    )

    weights, goal = unpack(result.x)
    policy = likelihood(game, weights, goal, settings.gamma, latest).policy
    beta = 1.0 if learns_goal else goal
    in_goals = kind != "irl-dk" or beta >= _LEAST_BETA_FOR_GOALS
    curve = curve or [unseen - float(result.fun)]
    return Reward(
        weights / beta, goal / beta, beta, policy, curve, bool(result.success) and in_goals, in_goals
    )
