"""Regions of the rink, seen by the acting team, which attacks the net at x = 89. Distances are in feet."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from models.season import ATTEMPTS, Season

BLUE_LINE, GOAL_LINE = 25, 89
ZONES = ("defensive", "neutral", "offensive")
_TOP_OF_CIRCLES, _SLOT_HALF_WIDTH = 54, 11


class Regions(NamedTuple):
    names: tuple[str, ...]
    centres: np.ndarray  # (R, 2)
    locate: Callable[[np.ndarray, np.ndarray], np.ndarray]  # x, y -> index into names


def zone_of(x: np.ndarray) -> np.ndarray:
    """Index into ZONES. A blue line belongs to the neutral zone."""
    return (x >= -BLUE_LINE).astype("i1") + (x > BLUE_LINE)


def _six(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    return 2 * zone_of(x) + (y >= 0)


def _fine(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    deep = x >= _TOP_OF_CIRCLES
    slot = deep & (x <= GOAL_LINE) & (np.abs(y) <= _SLOT_HALF_WIDTH)
    return np.where(slot, 8, _six(x, y) + 2 * deep)


def _both_sides(*areas: tuple[str, float]) -> dict[str, tuple[float, float]]:
    return {f"{name} {side}": (x, y) for name, x in areas for side, y in (("right", -21.25), ("left", 21.25))}


_SIX = _both_sides(("defensive", -62.5), ("neutral", 0), ("offensive", 62.5))
_FINE = _both_sides(("defensive", -62.5), ("neutral", 0), ("point", 39.5), ("circle", 77)) | {
    "slot": (71.5, 0)
}
REGIONS = {
    "six": Regions(tuple(_SIX), np.array(list(_SIX.values())), _six),
    "fine": Regions(tuple(_FINE), np.array(list(_FINE.values())), _fine),
}


def event_locations(season: Season) -> tuple[np.ndarray, np.ndarray]:
    """(E,) x and y. Without a location, an attempt is put in the circle and anything else at centre ice."""
    x, y = season.events["x"].to_numpy(), season.events["y"].to_numpy()
    unknown, attempt = np.isnan(x), season.is_type(*ATTEMPTS)
    return np.where(unknown, 69 * attempt, x), np.where(unknown, 22 * attempt, y)


def event_regions(season: Season, regions: Regions) -> np.ndarray:
    """(E,) index into `regions.names`."""
    return regions.locate(*event_locations(season))
