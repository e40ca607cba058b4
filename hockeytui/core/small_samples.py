"""When there is too little ice time for a rate. One over a few shifts is noise, and would lead any sort."""

import numpy as np
import pandas as pd

from hockeytui.core.glossary import term

LEAST_MINUTES = 10
RATES_NOTE = f"No rates under {LEAST_MINUTES} minutes."
_SHARE_OF_THE_MOST = 0.2


def least_of_a_regular(work: pd.Series | np.ndarray) -> float:
    """How much of this work, such as minutes, makes a regular, whose rates are ranked."""
    return _SHARE_OF_THE_MOST * float(np.nanmax(np.asarray(work, float), initial=0))


def regulars(work: pd.Series) -> pd.Series:
    return work >= least_of_a_regular(work)


def hardly_played(seconds: np.ndarray, short_handed: bool = False) -> np.ndarray:
    """(n,) those under the least time, unless that would take in regulars, as in a single game.

    Most skaters kill a penalty now and then, often only its last seconds, so there only regulars count.
    """
    least = least_of_a_regular(seconds)
    return seconds < (least if short_handed else min(least, 60 * LEAST_MINUTES))


def seconds_behind(frame: pd.DataFrame, column: str) -> np.ndarray:
    """(n,) the ice time behind a rate. It is NaN where unknown, and for a figure that is no rate."""
    rests_on = term(column).scale.rests_on
    if rests_on is None or rests_on not in frame or not pd.api.types.is_numeric_dtype(frame[rests_on]):
        return np.full(len(frame), np.nan)
    return frame[rests_on].to_numpy(float, na_value=np.nan)


def without_short_rates(frame: pd.DataFrame) -> pd.DataFrame:
    """With each rate unknown in the rows that have too little time for it. Counts and totals stay."""
    short = {column: seconds_behind(frame, column) < 60 * LEAST_MINUTES for column in frame.columns}
    return frame.assign(**{column: frame[column].mask(rows) for column, rows in short.items() if rows.any()})
