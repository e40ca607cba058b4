"""What expected goals yield besides a metric: the goalie table, and their own calibration."""

import numpy as np
import pandas as pd

from hockeytui.errors import NotFitted
from hockeytui.filters import Filters
from hockeytui.queries.library import Library
from hockeytui.queries.measures import percent
from hockeytui.queries.seasons import labelled
from hockeytui.queries.selection import select_rows
from hockeytui.queries.view import SeasonView
from models.goaltending import goalie_sums

_SUMS = ["games", "unblocked_against", "shots_against", "goals_against", "xg_against"]
_CALIBRATION_BINS = 10


def goalies_table(library: Library, filters: Filters) -> pd.DataFrame:
    """A row for each goalie who faced an attempt, most goals saved above expected first."""
    key = "goalies", filters.scope
    return select_rows(library, library.cached(filters, key, lambda: _goalies(library, filters)), filters)


def _goalies(library: Library, filters: Filters) -> pd.DataFrame:
    parts = [
        goalie_sums(view.season, _xg(view), filters.scope).join(
            view.players[["player_id", "name", "label"]], on="player"
        )
        for view in library.views(filters)
    ]
    goalies = pd.concat(parts).groupby("player_id")
    table = goalies[["name", "label"]].last().assign(team=goalies["team"].unique().map("/".join))
    table = table.join(goalies[_SUMS].sum())
    saved = table["xg_against"] - table["goals_against"]
    table = table.assign(
        save_pct=100 - percent(table["goals_against"], table["shots_against"]),
        gsax=saved,
        gsax_per100=percent(saved, table["unblocked_against"]),
    )
    table = table.sort_values("gsax", ascending=False, kind="stable").reset_index()
    return labelled(table, library.entries(filters), strength=filters.strength)


def calibration_table(library: Library, filters: Filters) -> pd.DataFrame:
    """Each season's unblocked attempts in tenths by expected goals, beside how often they scored."""
    from models.expected_goals import accuracy

    parts = []
    for view in library.views(filters):
        shots = pd.DataFrame({"xg": _xg(view), "goal": view.season.is_type("goal")})
        chosen = filters.scope.events(view.season)
        shots = shots[chosen].dropna().sort_values("xg", kind="stable")
        tenth = np.arange(len(shots)) * _CALIBRATION_BINS // max(len(shots), 1) + 1
        table = shots.groupby(tenth).agg(
            n=("xg", "size"), expected_rate=("xg", "mean"), scored_rate=("goal", "mean")
        )
        auc = accuracy(view.season, np.where(chosen, _xg(view), np.nan))["auc"]
        table = table.rename_axis("tenth").reset_index().assign(auc=auc)
        parts.append(labelled(table.astype({"auc": float}), [view.entry], strength=filters.strength))
    return pd.concat(parts, ignore_index=True)


def _xg(view: SeasonView) -> np.ndarray:
    if view.xg is None:
        raise NotFitted("xg", str(view.entry.key))
    return view.xg
