"""Which figures are better or worse than a middle, and by how much. Their digits always say so too."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

# Text in these reads on light and dark backgrounds, and to the colour-blind.
GOOD_COLOUR = "#2f86de"
POOR_COLOUR = "#cf7112"

_AROUND_ZERO = re.compile(
    r"(impact|projected|neutral)_net(_per60)?|(partner_)?rating(_(net|offence|defence|pp|pk|penalties))?"
    r"|value_(goals|wins)|(cf|xgf|gf)_pct_rel|gsax(_per100)?|lift_(given|received)|goal_difference(_per60)?"
)
_SHARE = re.compile(r"(cf|xgf|gf)_pct(_adj)?")
_SET_BY_MANPOWER = re.compile(r"impact_net(_per60)?|goal_difference(_per60)?|(cf|xgf|gf)_pct(_adj)?")
_PERCENTILE = re.compile(r".*percentile")
_RATE = re.compile(r".*_(per60|pct|rel|adj)|pdo|observed_lift")
_LOPSIDED_SHARE = 12.0  # points from 50%
_DEEPEST_QUANTILE = 0.95  # so that one extreme value does not leave the rest pale
_FEW_SECONDS = 300
_FEW_OF_THE_MOST = 0.2


def middle_of(column: str) -> float | None:
    """The value above which this figure is good; None where more is not simply better."""
    if _AROUND_ZERO.fullmatch(column):
        return 0.0
    return 50.0 if _SHARE.fullmatch(column) or _PERCENTILE.fullmatch(column) else None


def is_rate(column: str) -> bool:
    return bool(_RATE.fullmatch(column))


def hardly_played(frame: pd.DataFrame) -> np.ndarray:
    """The rows whose rates are noise: under five minutes, or under a fifth of the most where that is less."""
    if "toi_seconds" not in frame or not pd.api.types.is_numeric_dtype(frame["toi_seconds"]):
        return np.zeros(len(frame), bool)
    seconds = frame["toi_seconds"].to_numpy(float, na_value=np.nan)
    return seconds < min(_FEW_SECONDS, _FEW_OF_THE_MOST * np.nanmax(seconds, initial=0))


def large_size(values: np.ndarray) -> float:
    sizes = np.abs(values[np.isfinite(values)])
    return max(float(np.quantile(sizes, _DEEPEST_QUANTILE)), 1e-9) if len(sizes) else 1.0


def shades_of(frame: pd.DataFrame, columns: Iterable[str]) -> dict[str, np.ndarray]:
    """From -1 (poor) to 1 (good), and NaN for a rate that is noise. A column without a middle has none."""
    is_noise = hardly_played(frame)
    # Every power play is above even and every penalty kill below it, however well they play.
    is_lopsided = frame["strength"].isin(["pp", "sh"]).to_numpy() if "strength" in frame else False
    shades = {}
    for column in columns:
        middle = middle_of(column)
        if middle is None or not pd.api.types.is_numeric_dtype(values := frame[column]):
            continue
        above = values.to_numpy(float, na_value=np.nan) - middle
        if is_rate(column):
            above = np.where(is_noise, np.nan, above)
        if _SET_BY_MANPOWER.fullmatch(column):
            above = np.where(is_lopsided, np.nan, above)
        shades[column] = np.clip(above / _full_shade(column, above), -1, 1)
    return shades


def _full_shade(column: str, above: np.ndarray) -> float:
    if _PERCENTILE.fullmatch(column):
        return 50.0
    return _LOPSIDED_SHARE if _SHARE.fullmatch(column) else large_size(above)


def colour_of(shade: float, least: float = 0.2) -> str:
    """A style for text. A figure close to the middle stays plain."""
    if shade >= least:
        return GOOD_COLOUR
    return POOR_COLOUR if shade <= -least else ""
