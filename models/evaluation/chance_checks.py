"""How likely an estimate is to be above zero, and whether estimated chances come true."""

import math
from statistics import NormalDist

import numpy as np
import pandas as pd


def chance_above_zero(estimate: float, sd: float) -> float:
    """Φ(estimate / sd), for a normal error in the estimate's own unit; NaN if there is no error."""
    return NormalDist().cdf(estimate / sd) if sd > 1e-9 else math.nan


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
