"""How much skaters usually play, and the order in which that puts their lines."""

import numpy as np
from scipy import sparse

from models.season.on_ice import OnIce


def seconds_by_game(on_ice: OnIce, strength: int | None = None) -> sparse.csr_array:
    """(P, G) each skater's ice time at one strength, or at all."""
    sides = on_ice.season.sides
    rows = slice(None) if strength is None else np.flatnonzero(sides.strength == strength)
    shape = len(on_ice.season.units), len(on_ice.season.games)
    by_unit = sparse.csr_array((sides.seconds[rows], (sides.unit[rows], sides.game[rows])), shape)
    return sparse.csr_array(on_ice.units_by_player @ by_unit)


def mean_of_latest(seconds: np.ndarray, played: np.ndarray, count: int) -> np.ndarray:
    """(n,) each skater's mean `seconds` (n, games) in the last `count` games that he `played` (n, games).

    It is unknown if he played none.
    """
    to_the_end = np.cumsum(played[:, ::-1], axis=1)[:, ::-1]
    counted = played & (to_the_end <= count)
    games = counted.sum(axis=1)
    return (seconds * counted).sum(axis=1) / np.where(games > 0, games, np.nan)


def busiest_first(seconds: np.ndarray) -> np.ndarray:
    """(n,) the order of lines whose skaters usually play so many `seconds` (n, size).

    A line's least used skater is left out: whoever fills in beside two stars plays on the first line.
    """
    without_the_least = np.sort(-seconds, axis=1)[:, :-1]  # one whose time is unknown sorts last too
    return np.argsort(without_the_least.sum(axis=1), kind="stable")
