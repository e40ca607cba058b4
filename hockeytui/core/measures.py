"""Figures derived from on-ice sums. They are taken last, so that sums can first be pooled over seasons."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from models.season.on_ice import per60

# Sums that are also needed for the whole team, to compare with the time off the ice.
TEAM_SUMS = [f"{name}_{side}" for name in ("goals", "shots", "attempts", "xg") for side in ("for", "against")]
COUNTS = [
    *(f"{name}_{side}" for name in ("goals", "shots", "attempts") for side in ("for", "against")),
    "offensive_starts",
    "defensive_starts",
]


Columns = Mapping[str, np.ndarray]


def percent(part: Any, whole: Any) -> Any:
    """Unknown where the whole is 0. They are arrays, or series of the same rows."""
    return 100 * part / np.where(whole > 1e-9, whole, np.nan)


def _shares(sums: Columns) -> dict[str, np.ndarray]:
    shares = {
        label: percent(sums[f"{name}_for"], sums[f"{name}_for"] + sums[f"{name}_against"])
        for label, name in (("cf_pct", "attempts"), ("xgf_pct", "xg"), ("gf_pct", "goals"))
    }
    shooting, conceding = (
        percent(sums[f"goals_{side}"], sums[f"shots_{side}"]) for side in ("for", "against")
    )
    return shares | {"pdo": shooting + 100 - conceding}


def whole_numbers(values: Any) -> pd.arrays.IntegerArray:
    """Rounded, with NaN kept as unknown."""
    return pd.arrays.IntegerArray(np.nan_to_num(values).round().astype("i8"), np.isnan(np.asarray(values)))


def on_ice_measures(frame: pd.DataFrame) -> pd.DataFrame:
    """The measures of ledger sums. Where they include `team_` sums, also the shares relative to the team."""
    # Plain arrays: a filter's keystroke waits for this, and series take four times as long.
    sums = dict(zip(frame, frame.to_numpy(float, na_value=np.nan).T, strict=True))
    seconds = sums["toi_seconds"]
    impacts = {
        "impact_for": sums["impact_for"],
        "impact_against": sums["impact_against"],
        "impact_net": sums["impact_for"] - sums["impact_against"],
        "impact_total": sums["impact_for"] + sums["impact_against"],
    }
    shares = _shares(sums)
    columns = {"toi_seconds": seconds} | impacts
    columns |= {f"{name}_per60": per60(total, seconds) for name, total in impacts.items()}
    columns |= {name: whole_numbers(sums[name]) for name in COUNTS}
    columns |= {name: sums[name] for name in ("xg_for", "xg_against")} | shares
    columns["goal_difference_per60"] = per60(sums["goals_for"] - sums["goals_against"], seconds)
    starts = sums["offensive_starts"]
    columns["offensive_start_pct"] = percent(starts, starts + sums["defensive_starts"])
    if "team_goals_for" in sums:
        off_ice = _shares({name: sums[f"team_{name}"] - sums[name] for name in TEAM_SUMS})
        columns |= {f"{name}_rel": share - off_ice[name] for name, share in shares.items()}
    return pd.DataFrame(columns, frame.index)


def group_measures(sums: pd.DataFrame, toi_source: pd.Series) -> pd.DataFrame:
    """What pairs and lines have in common. Their sums include `games` and `direct_impact`."""
    on_ice, direct = on_ice_measures(sums), sums["direct_impact"]
    rate = per60(direct, sums["toi_seconds"]).rename("direct_impact_per60")
    return pd.concat([sums["games"], on_ice.pop("toi_seconds"), toi_source, direct, rate, on_ice], axis=1)


def pool(
    parts: Iterable[tuple[pd.DataFrame, pd.DataFrame]], keys: list[str]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Join seasons of (description, sums), oldest first: sums add up, and the latest description stands."""
    descriptions, sums = zip(*parts, strict=True)
    if len(sums) == 1:
        return descriptions[0].reset_index(drop=True), sums[0].reset_index(drop=True)
    described = pd.concat(descriptions, ignore_index=True)
    group = described.groupby(keys).ngroup()
    latest = described.set_index(group)[~group.duplicated(keep="last").to_numpy()].sort_index()
    return latest, pd.concat(sums, ignore_index=True).groupby(group).sum(min_count=1)
