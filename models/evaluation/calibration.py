"""Whether estimated chances come true."""

import numpy as np
import pandas as pd


def calibration_bins(chance: np.ndarray, happened: np.ndarray, bins: int) -> pd.DataFrame:
    """(N,) chances and outcomes in equal groups, numbered from 1 for the least likely. NaN is left out.

    A row has `n`, the mean chance `expected_rate`, and the share that happened, `scored_rate`.
    """
    trials = pd.DataFrame({"chance": chance, "happened": happened}).dropna()
    trials = trials.sort_values("chance", kind="stable")
    group = np.arange(len(trials)) * bins // max(len(trials), 1) + 1
    return trials.groupby(group).agg(
        n=("chance", "size"), expected_rate=("chance", "mean"), scored_rate=("happened", "mean")
    )
