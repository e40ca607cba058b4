"""The formulas of Figures 1-3 of Ljung, Carlsson and Lambrix. Arrays have a row for each of Q pairs."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from models.season.shared_time import LEAST_SECONDS

SMOOTHING = 0.02


class TimeDistribution(NamedTuple):
    seconds: np.ndarray  # (M,) each whole minute, up to the longest time together
    share_above: np.ndarray  # (M,) the share of pairs with more time than that: the CCDF


def time_distribution(seconds: np.ndarray) -> TimeDistribution:
    """Figure 1, from (Q,) seconds together: CCDF(t) = #{pairs with more than t} / Q."""
    ordered = np.sort(seconds)
    grid = np.arange(60, ordered.max(initial=0) + 60, 60)
    above = len(ordered) - np.searchsorted(ordered, grid, side="right")
    return TimeDistribution(grid, above / max(len(ordered), 1))


def doubling_bin(minutes: np.ndarray) -> np.ndarray:
    """Figure 2, (Q,) -> (Q,): the 2ⁱ for which 2ⁱ ≤ minutes < 2ⁱ⁺¹."""
    return (2 ** np.floor(np.log2(minutes))).astype(int)


def together_and_apart(sums: pd.DataFrame) -> pd.DataFrame:
    """Figure 3, from `shared_time_sums`. T is the time together, and A both players' time apart, added.

    fraction_together    T / (T + A/2), which is T over the mean of their two ice times
    total_per_minute     total impact together / T, in goals per minute
    together_ratio       that over the same rate apart; unknown unless the latter is above 0
    net_gain_per_minute  net impact together / T - net impact apart / A

    A rate apart needs at least a minute apart.
    """
    together = sums["together_seconds"]
    apart = sums["apart_seconds"].clip(lower=0)
    minutes_apart = apart.where(apart >= LEAST_SECONDS) / 60
    rate_together = sums["together_total"] * 60 / together
    rate_apart = sums["apart_total"] / minutes_apart
    return pd.DataFrame(
        {
            "fraction_together": together / (together + apart / 2),
            "total_per_minute": rate_together,
            "together_ratio": rate_together / rate_apart.where(rate_apart > 0),
            "net_gain_per_minute": sums["together_net"] * 60 / together - sums["apart_net"] / minutes_apart,
        }
    )


def smoothed(figures: pd.DataFrame) -> pd.DataFrame:
    """Each column's moving average over its known values: Σₖ (1 - α)ᵏ xᵢ₋ₖ / Σₖ (1 - α)ᵏ, α = SMOOTHING."""
    return figures.ewm(alpha=SMOOTHING, ignore_na=True).mean()
