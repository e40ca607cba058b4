"""Forwards and defence, and the kinds of pairs and lines that they make."""

import numpy as np
import pandas as pd

FORWARDS, DEFENCE, MIXED, UNKNOWN = "forwards", "defence", "mixed", ""
GROUPS = (FORWARDS, DEFENCE, UNKNOWN)


def group_numbers(positions: pd.Series) -> np.ndarray:
    """(P,) index into GROUPS. A goalie's is that of UNKNOWN."""
    return np.select([positions.isin(["C", "L", "R", "F"]), positions == "D"], [0, 1], 2)


def groups_of_players(positions: pd.Series) -> np.ndarray:
    """(P,) one of GROUPS."""
    return np.array(GROUPS, object)[group_numbers(positions)]


def kinds_of(positions: pd.Series, members: np.ndarray) -> np.ndarray:
    """(n,) for rows (n, size) of `positions`: their group, MIXED, or UNKNOWN if any member's is."""
    groups = group_numbers(positions)[members]
    low, high = groups.min(axis=1), groups.max(axis=1)
    alike_or_unknown = (low == high) | (high == GROUPS.index(UNKNOWN))
    return np.array([*GROUPS, MIXED], object)[np.where(alike_or_unknown, high, len(GROUPS))]
