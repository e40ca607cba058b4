"""Habits: what players tend to do whatever it is worth, so that the reward need not explain it.

The habit π₀(a | s) is the softmax of these features times their fitted strengths.
"""

from functools import cache

import numpy as np

from models.irl.passing import regions
from models.irl.passing.plays import CARRY, CHOICES, DUMP, SHOOT

_DEFENSIVE, _NEUTRAL, _OFFENSIVE = range(3)
_LONG_PASS = 50  # feet; a unit that keeps the features of one size


@cache
def habit_features() -> dict[str, np.ndarray]:
    """(R, A) for each habit, how far it applies to each choice in each region."""
    zone = regions.ZONE[:, None]
    target_zone = regions.ZONE[None, :]
    areas = regions.areas()
    return {
        "shoot": _of_choice(SHOOT, True),
        "dump from own zone": _of_choice(DUMP, zone == _DEFENSIVE),
        "dump from the neutral zone": _of_choice(DUMP, zone == _NEUTRAL),
        "dump in the offensive zone": _of_choice(DUMP, zone == _OFFENSIVE),
        "carry from own zone": _of_choice(CARRY, zone == _DEFENSIVE),
        "carry from the neutral zone": _of_choice(CARRY, zone == _NEUTRAL),
        "carry in the offensive zone": _of_choice(CARRY, zone == _OFFENSIVE),
        "pass 50 feet further": _of_passes(regions.pass_lengths() / _LONG_PASS),
        "pass to a larger region": _of_passes(np.log(areas / areas.mean())),
        "pass within the region": _of_passes(np.eye(regions.COUNT)),
        "pass back over a blue line": _of_passes(target_zone < zone),
        "pass into the offensive zone": _of_passes((target_zone == _OFFENSIVE) & (zone < _OFFENSIVE)),
        "pass into traffic": _of_passes(np.isin(np.arange(regions.COUNT), [regions.CIRCLE, regions.SLOT])),
    }


def _of_choice(choice: int, where: np.ndarray | bool) -> np.ndarray:
    feature = np.zeros((regions.COUNT, len(CHOICES)))
    feature[:, [choice]] = where
    return feature


def _of_passes(by_origin_and_target: np.ndarray) -> np.ndarray:
    feature = np.zeros((regions.COUNT, len(CHOICES)))
    feature[:, : regions.COUNT] = by_origin_and_target
    return feature
