"""Which figures are better or worse than a middle, and by how much. Their digits always say so too."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from hockeytui.core.glossary import term
from hockeytui.core.small_samples import hardly_played, seconds_behind

# Text in these reads on light and dark backgrounds, and to the colour-blind.
GOOD_COLOUR = "#2f86de"
POOR_COLOUR = "#cf7112"
_DEEPEST_QUANTILE = 0.95  # so that one extreme value does not leave the rest pale


def large_size(values: np.ndarray) -> float:
    sizes = np.abs(values[np.isfinite(values)])
    return max(float(np.quantile(sizes, _DEEPEST_QUANTILE)), 1e-9) if len(sizes) else 1.0


def shades_of(frame: pd.DataFrame, columns: Iterable[str]) -> dict[str, np.ndarray]:
    """From -1 (poor) to 1 (good), and NaN for a rate that is noise. A column without a middle has none."""
    is_lopsided = frame["strength"].isin(["pp", "sh"]).to_numpy() if "strength" in frame else False
    shades = {}
    for column in columns:
        scale = term(column).scale
        if scale.middle is None or not pd.api.types.is_numeric_dtype(values := frame[column]):
            continue
        above = values.to_numpy(float, na_value=np.nan) - scale.middle
        is_noise = hardly_played(seconds_behind(frame, column))
        above = np.where(is_noise | (is_lopsided & scale.set_by_manpower), np.nan, above)
        shades[column] = np.clip(above / (scale.full or large_size(above)), -1, 1)
    return shades


def signed_shades(
    frame: pd.DataFrame, columns: Sequence[str], full: float | None = None
) -> dict[str, np.ndarray]:
    """One scale for several columns around zero. `full` gets the deepest shade; by default, a large size."""
    present = [name for name in columns if name in frame]
    values = frame[present].to_numpy(float, na_value=np.nan)
    return dict(zip(present, values.T / (full or large_size(values)), strict=True))


def colour_of(shade: float, least: float = 0.2) -> str:
    """A style for text. A figure close to the middle stays plain."""
    if shade >= least:
        return GOOD_COLOUR
    return POOR_COLOUR if shade <= -least else ""
