"""The truth about the league with passes: what each choice leads to, and what its players are after.

Shapes: R regions and A choices, as in the model. A sequel is who makes the next choice and where: a region,
plus R if it is the opponent, who sees the rink from the other end.
"""

import numpy as np
from scipy.special import expit, softmax

from models.irl.passing import regions
from models.irl.passing.habits import habit_features
from models.irl.passing.plays import CARRY, CHOICES, DUMP, SHOOT
from models.irl.passing.regions import (
    BEHIND_NET,
    CIRCLE,
    FAR_NEUTRAL,
    OWN_DEEP,
    OWN_HIGH,
    OWN_NEUTRAL,
    POINT,
    SLOT,
    WALL,
)

BETA = 30.0
_GAMMA = 0.9
# In goals a choice, by region. This league hates to be hemmed in, and loves the point and behind the net.
PLANTED_REWARD = np.array([-8, -3, 0, 2, 10, -4, 3, 0, 14]) / 1000
_GOAL_CHANCES = {POINT: 0.012, WALL: 0.012, CIRCLE: 0.035, SLOT: 0.11, BEHIND_NET: 0.01}
_HABITS = {
    "shoot": -2.2,
    "dump from own zone": -2.2,
    "dump from the neutral zone": -1.3,
    "dump in the offensive zone": -5.0,
    "carry from own zone": -2.5,
    "carry from the neutral zone": -1.5,
    "carry in the offensive zone": -9.0,
    "pass 50 feet further": -2.1,
    "pass to a larger region": 0.6,
    "pass within the region": -0.3,
    "pass back over a blue line": -2.2,
    "pass into the offensive zone": -1.6,
    "pass into traffic": -1.0,
}
_IN_THE_CORNERS = {WALL: 0.45, BEHIND_NET: 0.45, CIRCLE: 0.1}
# Where a puck lies for the opponent, and where a player who skates on with it arrives.
_FOR_THE_OPPONENT: list[dict[int, float]] = [
    _IN_THE_CORNERS,
    {POINT: 1},
    {FAR_NEUTRAL: 1},
    {OWN_NEUTRAL: 1},
    {OWN_HIGH: 1},
]
_FOR_THE_OPPONENT += [{OWN_DEEP: 1}] * 4
_FURTHER_UP: list[dict[int, float]] = [
    {OWN_HIGH: 1},
    {OWN_NEUTRAL: 1},
    {FAR_NEUTRAL: 1},
    {POINT: 0.4, WALL: 0.3, CIRCLE: 0.3},
]
_FURTHER_UP += [{CIRCLE: 1}, {CIRCLE: 1}, {SLOT: 1}, {SLOT: 1}, {WALL: 1}]


def _spread(shares: dict[int, float]) -> np.ndarray:
    return np.array([shares.get(region, 0.0) for region in range(regions.COUNT)])


def _sequel(where: np.ndarray, kept: float) -> np.ndarray:
    """(2R,) for a puck that is spread over regions as `where` (R,), and that the team keeps this often."""
    mirrored = where @ np.array([_spread(shares) for shares in _FOR_THE_OPPONENT])
    return np.concatenate([kept * where, (1 - kept) * mirrored])


def success_logits() -> np.ndarray:
    """(R, A) log odds that a pass arrives, that a shot goes in, or that a carry gets through."""
    logits = np.full((regions.COUNT, len(CHOICES)), -np.inf)
    guarded = _spread({SLOT: 1.4, CIRCLE: 0.6})
    logits[:, : regions.COUNT] = 2.1 - regions.pass_lengths() / 60 - guarded
    for region, chance in _GOAL_CHANCES.items():
        logits[region, SHOOT] = np.log(chance / (1 - chance))
    logits[:, CARRY] = 1.2
    return logits


def sequels() -> np.ndarray:
    """(R, A, 2, 2R) the chance of each sequel after a failure, and after a success. A goal has none."""
    table = np.zeros((regions.COUNT, len(CHOICES), 2, 2 * regions.COUNT))
    for region, here in enumerate(np.eye(regions.COUNT)):
        ahead = _spread(_FURTHER_UP[region])
        table[:, region, 0] = _sequel(here, kept=0.3)
        table[:, region, 1] = _sequel(0.85 * here + 0.15 * ahead, kept=0.94)
        dumped_to = {OWN_NEUTRAL: 0.4, FAR_NEUTRAL: 0.6} if region <= OWN_HIGH else _IN_THE_CORNERS
        table[region, DUMP, 0] = _sequel(_spread(dumped_to), kept=0.2)
        table[region, CARRY, 0] = _sequel(here, kept=0)
        table[region, CARRY, 1] = _sequel(ahead, kept=1)
    rebound = _spread({BEHIND_NET: 0.35, WALL: 0.3, CIRCLE: 0.15, POINT: 0.1, SLOT: 0.1})
    table[:, SHOOT, 0] = _sequel(rebound, kept=0.42)
    return table


def choice_values(reward: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(R, A) log π₀, and β·Q under the soft policy for `reward` (R,), by plain value iteration."""
    logits = np.sum([strength * habit_features()[name] for name, strength in _HABITS.items()], axis=0)
    logits[:POINT, SHOOT] = -np.inf
    habit = softmax(logits, axis=1)
    success = expit(success_logits())
    onwards = np.einsum("rao,raon->ran", np.dstack([1 - success, success]), sequels())
    goal_chance = success * (np.arange(len(CHOICES)) == SHOOT)
    value = np.zeros(regions.COUNT)
    for _ in range(200):
        q = BETA * (reward[:, None] + _GAMMA * goal_chance) + _GAMMA * onwards @ np.append(value, -value)
        value = np.log((habit * np.exp(q)).sum(axis=1))
    return logits, q
