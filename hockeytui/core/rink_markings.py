"""The lines on an NHL rink, as points in feet from centre ice, for whatever draws one."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from models.season.rink import BLUE_LINE, GOAL_LINE

HALF_LENGTH = 100
HALF_WIDTH = 42.5
MAPPED_FROM = 23  # a shot map shows the zone, with its blue line
_CORNER_RADIUS = 28
_CIRCLE_RADIUS = 15
_CIRCLE_X = 69
_CIRCLE_Y = 22
_CREASE_RADIUS = 6
_NET_DEPTH = 3.3
_NET_HALF_WIDTH = 3


class Marking(NamedTuple):
    kind: str  # boards, blue, red or circle
    x: np.ndarray
    y: np.ndarray


def is_on_the_ice(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Whether each place is within the boards. The two arrays are broadcast together."""
    into_corner_x = (np.abs(x) - (HALF_LENGTH - _CORNER_RADIUS)).clip(0)
    into_corner_y = (np.abs(y) - (HALF_WIDTH - _CORNER_RADIUS)).clip(0)
    return np.hypot(into_corner_x, into_corner_y) <= _CORNER_RADIUS


def markings(step: float) -> Iterator[Marking]:
    """Each has a point about every `step` feet. The boards come last."""

    def path(kind: str, x: np.ndarray | list[float], y: np.ndarray | list[float]) -> Marking:
        along = np.append([0], np.cumsum(np.hypot(np.diff(x), np.diff(y))))
        points = np.linspace(0, along[-1], int(along[-1] / step) + 2)
        return Marking(kind, np.interp(points, along, x), np.interp(points, along, y))

    turn = np.linspace(0, 2 * np.pi, 121)
    half_turn = turn[:61]
    quarter_turn = turn[:31]
    corner_x = HALF_LENGTH - _CORNER_RADIUS + _CORNER_RADIUS * np.sin(quarter_turn)
    corner_y = HALF_WIDTH - _CORNER_RADIUS + _CORNER_RADIUS * np.cos(quarter_turn)
    goal_line_end = float(np.interp(GOAL_LINE, corner_x, corner_y))
    centres = [(0, 0), *((x, y) for x in (-_CIRCLE_X, _CIRCLE_X) for y in (-_CIRCLE_Y, _CIRCLE_Y))]
    for x, y in centres:
        yield path("circle", x + _CIRCLE_RADIUS * np.cos(turn), y + _CIRCLE_RADIUS * np.sin(turn))
    yield path("red", [0, 0], [-HALF_WIDTH, HALF_WIDTH])
    for end in (-1, 1):
        goal = end * GOAL_LINE
        back = end * (GOAL_LINE + _NET_DEPTH)
        yield path("blue", [end * BLUE_LINE] * 2, [-HALF_WIDTH, HALF_WIDTH])
        yield path(
            "blue", goal - end * _CREASE_RADIUS * np.sin(half_turn), _CREASE_RADIUS * np.cos(half_turn)
        )
        yield path("red", [goal, goal], [-goal_line_end, goal_line_end])
        yield path("red", [goal, back, back, goal], _NET_HALF_WIDTH * np.array([-1, -1, 1, 1]))
    for end in (-1, 1):
        x_of_half = np.concatenate([[0], corner_x, corner_x[::-1], [0]])
        y_of_half = np.concatenate([[HALF_WIDTH], corner_y, -corner_y[::-1], [-HALF_WIDTH]])
        yield path("boards", end * x_of_half, y_of_half)
