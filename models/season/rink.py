"""Regions of the rink, seen by the acting team, which attacks the net at x = 89. Distances are in feet."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from models.season import ATTEMPTS, UNBLOCKED, Season

BLUE_LINE = 25
GOAL_LINE = 89
ZONES = ("defensive", "neutral", "offensive")
_TOP_OF_CIRCLES = 54
_SLOT_HALF_WIDTH = 11
_SIDE_BOARDS = 42.5
_FACEOFF_DOT_X = 69
_FACEOFF_DOT_Y = 22


class Regions(NamedTuple):
    names: tuple[str, ...]
    centres: np.ndarray  # (R, 2)
    locate: Callable[[np.ndarray, np.ndarray], np.ndarray]  # x, y -> index into names
    traces_blocks: bool = False  # whether a block counts where it was probably shot from


def zone_of(x: np.ndarray) -> np.ndarray:
    """Index into ZONES. A blue line belongs to the neutral zone."""
    return (x >= -BLUE_LINE).astype("i1") + (x > BLUE_LINE)


def _six(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    return 2 * zone_of(x) + (y >= 0)


def _fine(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    deep = x >= _TOP_OF_CIRCLES
    slot = deep & (x <= GOAL_LINE) & (np.abs(y) <= _SLOT_HALF_WIDTH)
    return np.where(slot, 8, _six(x, y) + 2 * deep)


def _both_sides(**middles: float) -> dict[str, tuple[float, float]]:
    """The centres (x, y) of the right and left halves of areas, from the x of each area's middle."""
    centres = {}
    for name, x in middles.items():
        centres[f"{name} right"] = (x, -_SIDE_BOARDS / 2)
        centres[f"{name} left"] = (x, _SIDE_BOARDS / 2)
    return centres


_SIX = _both_sides(defensive=-62.5, neutral=0, offensive=62.5)
_FINE = _both_sides(defensive=-62.5, neutral=0, point=39.5, circle=77) | {"slot": (71.5, 0)}
REGIONS = {
    "six": Regions(tuple(_SIX), np.array(list(_SIX.values())), _six),
    "fine": Regions(tuple(_FINE), np.array(list(_FINE.values())), _fine, traces_blocks=True),
}


def event_locations(season: Season) -> tuple[np.ndarray, np.ndarray]:
    """(E,) x and y. Without a location, an attempt is put in the circle and anything else at centre ice."""
    x = season.events["x"].to_numpy()
    y = season.events["y"].to_numpy()
    unknown = np.isnan(x)
    attempt = season.is_type(*ATTEMPTS)
    return np.where(unknown, _FACEOFF_DOT_X * attempt, x), np.where(unknown, _FACEOFF_DOT_Y * attempt, y)


def shooter_locations(season: Season) -> tuple[np.ndarray, np.ndarray]:
    """(E,) `event_locations`, with each block moved to an estimate of where it was shot from.

    Feeds record where the blocker stood, which puts a blocked point shot in the slot. The shot came from
    further out on the line from the net: take the median of the unblocked attempts from at least that far,
    by defencemen or by the others, as the shooter is.
    """
    x, y = event_locations(season)
    distance = np.hypot(GOAL_LINE - x, y)
    in_zone = (x > BLUE_LINE) & season.events["x"].notna().to_numpy()
    blocked = season.is_type("blocked_shot") & in_zone & (x < GOAL_LINE)
    defenceman = np.append(season.players["position"] == "D", False)[season.events["player"].to_numpy()]
    for group in (defenceman, ~defenceman):
        usual = np.sort(distance[season.is_type(*UNBLOCKED) & in_zone & group])
        rows = np.flatnonzero(blocked & group & (distance <= usual.max(initial=0)))
        n_closer = np.searchsorted(usual, distance[rows])
        median_beyond = usual[(n_closer + len(usual)) // 2]
        stretch = median_beyond / distance[rows]
        x[rows] = np.maximum(GOAL_LINE - (GOAL_LINE - x[rows]) * stretch, BLUE_LINE + 1)
        y[rows] = np.clip(y[rows] * stretch, -_SIDE_BOARDS, _SIDE_BOARDS)
    return x, y


def event_regions(season: Season, regions: Regions) -> np.ndarray:
    """(E,) index into `regions.names`."""
    x, y = shooter_locations(season) if regions.traces_blocks else event_locations(season)
    return regions.locate(x, y)
