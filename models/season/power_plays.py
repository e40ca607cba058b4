"""Power plays, counted from the penalties. No feed of plays lists them."""

import numpy as np
import pandas as pd

from models.penalty_box import DOUBLE_MINOR, MAJOR, MINOR
from models.season import PERIOD, REGULATION_PERIODS, Season


def power_plays_given(season: Season) -> np.ndarray:
    """(E,) how many power plays each penalty gave the other team.

    A minor or a major gives one and a double minor two. At one stoppage, both teams' minors cancel one for
    one, and so do their majors. Where a source gives no lengths, every penalty is taken for a minor.
    """
    rows = np.flatnonzero(season.is_type("penalty") & season.is_action)
    penalties = season.events.iloc[rows]
    minutes = season.minutes_short[rows] if penalties["minutes"].any() else np.full(len(rows), MINOR)
    stoppage = penalties.groupby(["game", "period", "second"], dropna=False).ngroup().to_numpy()
    sign = season.actor_sign[rows].astype(int)
    minors = (minutes == MINOR) + 2 * (minutes == DOUBLE_MINOR)
    majors = 1 * (minutes == MAJOR)
    given = np.zeros(len(season.events))
    given[rows] = _uncancelled(minors, sign, stoppage) + _uncancelled(majors, sign, stoppage)
    given[rows[_at_the_final_horn(penalties)]] = 0
    return given


def _uncancelled(counts: np.ndarray, sign: np.ndarray, stoppage: np.ndarray) -> np.ndarray:
    """(n,) what is left of each penalty's count. A team's surplus goes to its first penalties."""
    surplus = np.bincount(stoppage, counts * sign)[stoppage] * sign
    earlier = pd.Series(counts).groupby([stoppage, sign]).cumsum().to_numpy() - counts
    return np.clip(surplus - earlier, 0, counts)


def _at_the_final_horn(penalties: pd.DataFrame) -> np.ndarray:
    decided = (penalties["period"] >= REGULATION_PERIODS) & (penalties["home_lead"] != 0)
    return (decided & (penalties["second"] >= PERIOD)).to_numpy()
