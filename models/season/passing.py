"""What each event of a feed with passes adds to a passer's, or a passing pair's, figures."""

import numpy as np
import pandas as pd

from models.season import ATTEMPTS, Season

PASS_COUNTS = ("passes", "completed", "judged_passes", "shot_assists")
_NORMAL_90 = 1.645
# These leave the puck with the receiver, so a shot after them still follows from the pass.
_ON_THE_WAY = ("zone_entry", "carry", "reception", "puckprotection", "controlledentryagainst", "shot1timer")


def pass_counts(season: Season) -> dict[str, np.ndarray]:
    """(E,) whether each event is a pass; one that arrived; one of known fate; one that set up a shot."""
    is_pass = season.is_type("pass")
    completed = season.events["completed"].to_numpy()
    arrived = is_pass & (completed == 1)
    counts = is_pass, arrived, is_pass & (completed >= 0), arrived & _leads_to_a_shot(season)
    return dict(zip(PASS_COUNTS, counts, strict=True))


def _leads_to_a_shot(season: Season) -> np.ndarray:
    """(E,) whether the same team's attempt is the next play in the period."""
    rows = np.flatnonzero(~season.is_type(*_ON_THE_WAY))
    leads = season.is_type(*ATTEMPTS)[rows[1:]]
    for column in ("game", "period", "home"):
        values = season.events[column].to_numpy()[rows]
        leads &= values[1:] == values[:-1]
    found = np.zeros(len(season.events), bool)
    found[rows[:-1]] = leads
    return found


def with_bounds(name: str, total: pd.Series, squares: pd.Series) -> dict[str, pd.Series]:
    """A sum of impacts x and its 90% interval, Σx ± 1.645·√Σx².

    That is the spread of such a sum if the plays come independently and their number is chance too. It takes
    the model's values as known.
    """
    margin = _NORMAL_90 * squares**0.5
    return {name: total, f"{name}_low": total - margin, f"{name}_high": total + margin}
