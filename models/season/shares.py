"""Hockey's percentages. Arguments are arrays of one shape, or series of the same rows; results are 0-100."""

from typing import Any

import numpy as np


def percent(part: Any, whole: Any) -> Any:
    """100 × part / whole; unknown where the whole is 0."""
    return 100 * part / np.where(whole > 1e-9, whole, np.nan)


def share_of(own: Any, other: Any) -> Any:
    """100 × own / (own + other). Of attempts for and against it is CF%, and of faceoffs won and lost, FO%."""
    return percent(own, own + other)


def save_percentage(goals_against: Any, shots_against: Any) -> Any:
    """100 - 100 × GA / SA."""
    return 100 - percent(goals_against, shots_against)


def pdo(goals_for: Any, shots_for: Any, goals_against: Any, shots_against: Any) -> Any:
    """Shooting plus save percentage: 100 × GF / SF + 100 - 100 × GA / SA. A league's average is 100."""
    return percent(goals_for, shots_for) + 100 - percent(goals_against, shots_against)


def percentile_rank(value: float, peers: np.ndarray) -> float:
    """The percent of `peers` (n,) that are below `value`. Those that equal it count as half."""
    return float(100 * ((peers < value).mean() + (peers == value).mean() / 2))
