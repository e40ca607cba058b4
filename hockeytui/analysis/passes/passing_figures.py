"""A skater's passing, and the split of his direct impact into choice and execution."""

import numpy as np
import pandas as pd

from hockeytui.core.measures import whole_numbers
from hockeytui.core.season_view import SeasonView
from models.season.box_score import sum_by_player
from models.season.passing import pass_counts, with_bounds
from models.season.scope import Scope

NO_PASSES = (
    "These games record no passes. `--demo --league 'Simulated with passes'` shows a league that does."
)
_PARTS = ("choice_impact", "execution_impact")


def impact_parts(view: SeasonView) -> dict[str, np.ndarray]:
    """(E,) each play's choice and execution; nothing unless the chosen model splits them."""
    events = view.frame(view.model, "events")
    if events is None or "choice" not in events:
        return {}
    choice = events["choice"].to_numpy("f8")
    return dict(zip(_PARTS, (choice, events["impact"].to_numpy("f8") - choice), strict=True))


def passing_sums(view: SeasonView, scope: Scope) -> pd.DataFrame:
    """(P,) what adds up over games. It has no columns where the feed has no passes."""
    season = view.season
    sums = pd.DataFrame(index=season.players.index)
    if not season.records_passes:
        return sums
    chosen = scope.events(season)
    for name, counted in pass_counts(season).items():
        sums[name] = sum_by_player(season, "player", (chosen & counted).astype(float))
    parts = impact_parts(view)
    for name in _PARTS:
        sums[name] = sums[f"{name}_squares"] = np.nan
        if parts:
            values = np.where(chosen, parts[name], 0)
            sums[name] = sum_by_player(season, "player", values)
            sums[f"{name}_squares"] = sum_by_player(season, "player", values**2)
    return sums


def count_columns(sums: pd.DataFrame) -> pd.DataFrame:
    """From sums of `pass_counts`."""
    columns = {
        "passes": whole_numbers(sums["passes"]),
        "completed": whole_numbers(sums["completed"]),
        "completion_pct": 100 * sums["completed"] / sums["judged_passes"].replace(0, np.nan),
        "shot_assists": whole_numbers(sums["shot_assists"]),
    }
    return pd.DataFrame(columns, sums.index)


def passing_columns(sums: pd.DataFrame) -> pd.DataFrame:
    """From rows that include `passing_sums`."""
    if "passes" not in sums:
        return pd.DataFrame(index=sums.index)
    columns = count_columns(sums)
    for name in _PARTS:
        columns = columns.assign(**with_bounds(name, sums[name], sums[f"{name}_squares"]))
    return columns
