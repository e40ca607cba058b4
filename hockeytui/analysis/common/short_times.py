"""Rates over a few shifts are noise, and would lead any column that is sorted."""

from collections.abc import Sequence

import pandas as pd

LEAST_MINUTES = 10
RATES_NOTE = f"No rates under {LEAST_MINUTES} minutes."
_RATES = (
    "impact_net_per60", "impact_for_per60", "impact_against_per60", "cf_pct", "xgf_pct", "gf_pct", "pdo",
    "offensive_start_pct",
)  # fmt: skip


def without_short_rates(
    frame: pd.DataFrame, rates: Sequence[str] = _RATES, seconds: str = "toi_seconds"
) -> pd.DataFrame:
    """With these rates unknown in the rows that have too little time. Counts and totals stay."""
    is_short = frame[seconds] < 60 * LEAST_MINUTES
    masked = [rate for rate in rates if rate in frame] if is_short.any() else []
    return frame.assign(**{rate: frame[rate].mask(is_short) for rate in masked})
