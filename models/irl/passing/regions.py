"""Nine regions, folded left to right, as the team with the puck sees them. Distances are in feet."""

from functools import cache

import numpy as np

from models.season.rink import BLUE_LINE, GOAL_LINE, Regions

NAMES = (
    "deep in own zone", "high in own zone", "own side of centre", "far side of centre", "point", "wall",
    "circle", "slot", "behind the net",
)  # fmt: skip
OWN_DEEP, OWN_HIGH, OWN_NEUTRAL, FAR_NEUTRAL, POINT, WALL, CIRCLE, SLOT, BEHIND_NET = range(len(NAMES))
COUNT = len(NAMES)
ZONE = np.array([0, 0, 1, 1, 2, 2, 2, 2, 2])  # index into `models.season.rink.ZONES`
_TOP_OF_CIRCLES = 54
_SLOT_HALF_WIDTH = 11
_WALL_BEGINS = 30


def locate(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Index into NAMES. A blue line belongs to the neutral zone."""
    width = np.abs(y)
    first_that_holds = {
        OWN_DEEP: x < -_TOP_OF_CIRCLES,
        OWN_HIGH: x < -BLUE_LINE,
        OWN_NEUTRAL: x < 0,
        FAR_NEUTRAL: x <= BLUE_LINE,
        POINT: x < _TOP_OF_CIRCLES,
        BEHIND_NET: x > GOAL_LINE,
        SLOT: width <= _SLOT_HALF_WIDTH,
        CIRCLE: width <= _WALL_BEGINS,
    }
    return np.select(list(first_that_holds.values()), np.array(list(first_that_holds), "i1"), np.int8(WALL))


@cache
def points() -> list[np.ndarray]:
    """For each region, (n, 2) points spread evenly over it."""
    x, y = np.meshgrid(np.arange(-97.5, 100, 5), np.arange(-40, 41, 5))
    region = locate(x, y)
    return [np.column_stack([x[region == one], y[region == one]]) for one in range(COUNT)]


def centres() -> np.ndarray:
    """(R, 2) the middle of each region's left half."""
    return np.array([np.abs(spots).mean(axis=0) * [np.sign(spots[0, 0]), 1] for spots in points()])


@cache
def pass_lengths() -> np.ndarray:
    """(R, R) the mean distance from a point of one region to a point of another, or of the same."""
    return np.array(
        [[np.linalg.norm(start[:, None] - end, axis=2).mean() for end in points()] for start in points()]
    )


def areas() -> np.ndarray:
    """(R,) each region's share of the ice."""
    sizes = np.array([len(spots) for spots in points()])
    return sizes / sizes.sum()


NINE = Regions(NAMES, centres(), locate)
