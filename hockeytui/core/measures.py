"""Figures derived from on-ice sums. They are taken last, so that sums can first be pooled over seasons."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from hockeytui.core.columns import Columns, columns_of
from models.season.on_ice import per60
from models.season.shares import pdo, share_of

# Sums that are also needed for the whole team, to compare with the time off the ice.
TEAM_SUMS = [f"{name}_{side}" for name in ("goals", "shots", "attempts", "xg") for side in ("for", "against")]
COUNTS = [
    *(f"{name}_{side}" for name in ("goals", "shots", "attempts") for side in ("for", "against")),
    "offensive_starts",
    "defensive_starts",
]
RATES = [f"{name}_{side}_per60" for name in ("goals", "xg", "attempts") for side in ("for", "against")]

_SHARES = {"cf_pct": "attempts", "xgf_pct": "xg", "gf_pct": "goals"}


class Summed(NamedTuple):
    """Two frames with the same rows, one for each player or group."""

    who: pd.DataFrame  # what describes them, such as names and ratings
    sums: pd.DataFrame  # what adds up over seasons


class SummedColumns(NamedTuple):
    """A `Summed` as plain columns."""

    who: Columns
    sums: Columns


def _shares(sums: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    shares = {
        label: share_of(sums[f"{name}_for"], sums[f"{name}_against"]) for label, name in _SHARES.items()
    }
    shares["pdo"] = pdo(sums["goals_for"], sums["shots_for"], sums["goals_against"], sums["shots_against"])
    return shares


def whole_numbers(values: Any) -> pd.arrays.IntegerArray:
    """Rounded, with NaN kept as unknown."""
    values = np.asarray(values)
    unknown = np.isnan(values)
    return pd.arrays.IntegerArray(np.where(unknown, 0, values).round().astype("i8"), unknown)


def on_ice_measures(frame: pd.DataFrame) -> pd.DataFrame:
    """`measure_columns` of a frame."""
    sums = dict(zip(frame.columns, frame.to_numpy(float, na_value=np.nan).T, strict=True))
    return pd.DataFrame(measure_columns(sums), frame.index)


def measure_columns(sums: Columns) -> Columns:
    """The measures of ledger sums. Where they include `team_` sums, also the shares relative to the team."""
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
    columns["offensive_start_pct"] = share_of(sums["offensive_starts"], sums["defensive_starts"])
    if "team_goals_for" in sums:
        off_ice = _shares({name: sums[f"team_{name}"] - sums[name] for name in TEAM_SUMS})
        columns |= {f"{name}_rel": share - off_ice[name] for name, share in shares.items()}
    return columns


def group_columns(sums: Columns, toi_source: Any) -> Columns:
    """What pairs and lines have in common. Their sums include `games` and `direct_impact`."""
    leading = {
        "games": sums["games"],
        "toi_seconds": sums["toi_seconds"],
        "toi_source": toi_source,
        "direct_impact": sums["direct_impact"],
        "direct_impact_per60": per60(sums["direct_impact"], sums["toi_seconds"]),
    }
    return leading | measure_columns(sums)


def danger_columns(sums: Columns | pd.DataFrame) -> Columns:
    """The high-danger chances of ledger sums."""
    made, allowed = (np.asarray(sums[f"high_danger_{side}"]) for side in ("for", "against"))
    return {
        "high_danger_for": whole_numbers(made),
        "high_danger_against": whole_numbers(allowed),
        "high_danger_pct": share_of(made, allowed),
    }


def rates_for_and_against(sums: Columns) -> Columns:
    """The RATES of ledger sums. A share says little where one side has more skaters."""
    return {rate: per60(sums[rate.removesuffix("_per60")], sums["toi_seconds"]) for rate in RATES}


def pool(seasons: Iterable[Summed], keys: list[str]) -> Summed:
    """Join seasons, oldest first, by the columns `keys`: sums add up, and the latest description stands."""
    parts = list(seasons)
    if len(parts) == 1:
        return Summed(parts[0].who.reset_index(drop=True), parts[0].sums.reset_index(drop=True))
    who = pd.concat([part.who for part in parts], ignore_index=True)
    sums = pd.concat([part.sums for part in parts], ignore_index=True)
    group = who.groupby(keys).ngroup()
    is_latest = ~group.duplicated(keep="last").to_numpy()
    return Summed(who.set_index(group)[is_latest].sort_index(), sums.groupby(group).sum(min_count=1))


def pool_columns(seasons: list[SummedColumns], keys: list[str]) -> SummedColumns:
    """As `pool`. One season is returned as it is."""
    if len(seasons) == 1:
        return seasons[0]
    who, sums = pool((Summed(pd.DataFrame(one.who), pd.DataFrame(one.sums)) for one in seasons), keys)
    return SummedColumns(columns_of(who), columns_of(sums))
