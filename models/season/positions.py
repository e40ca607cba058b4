"""Forwards and defence, and the kinds of pairs and lines that they make."""

import numpy as np
import pandas as pd

FORWARDS = "forwards"
DEFENCE = "defence"
MIXED = "mixed"
UNKNOWN = ""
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
    lowest = groups.min(axis=1)
    highest = groups.max(axis=1)  # UNKNOWN is the last of GROUPS, so it prevails
    kinds = np.array(GROUPS, object)[highest]
    kinds[(lowest != highest) & (highest != GROUPS.index(UNKNOWN))] = MIXED
    return kinds
