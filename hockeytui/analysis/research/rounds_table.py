"""The IRL-DK paper's Figure 1: how soon a metric's running total agrees with the end of the season."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from hockeytui.analysis.research.correlations_table import GROUPS
from hockeytui.analysis.research.metric_values import compared_players, fitted_metrics
from hockeytui.core.charts import Chart, Curve, charts_from, curves_chart
from hockeytui.core.filters import SCOPE_FILTERS, Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled
from hockeytui.core.table import CHOSEN_MODEL, Table
from models.evaluation.correlation import correlate_columns
from models.season import ATTEMPTS
from models.season.rounds import Rounds
from models.season.scope import Scope

ROUND_MEASURES = ("assists", "goals", "points", "auto")
_WAR = "war"
_HINDSIGHT = "WAR is hindsight: its running total is a share of its final value."
_COLUMNS = ["group", "metric", "measure", "round", "r", "n", "r_low", "r_high"]


def rounds_table(library: Library, filters: Filters) -> pd.DataFrame:
    """A row for each season, group, metric, measure and round. `auto` is the metric's own season total."""
    return library.cached(filters, ("rounds", filters), lambda: _rounds_table(library, filters))


def _rounds_table(library: Library, filters: Filters) -> pd.DataFrame:
    seasons = []
    for view in library.views(filters):
        one = replace(filters, season=view.entry.key.season, league=view.entry.key.league)
        players = compared_players(library, one)
        parts = []
        running = view.remember(("rounds", filters.scope), partial(_running, view, filters.scope))
        for group in (group for group in GROUPS if (players["group"] == group).any()):
            members = players[players["group"] == group]
            rows = pd.Index(view.players["player_id"]).get_indexer(pd.Index(members["player_id"]))
            for metric, totals in running.items():
                cells = _curves(totals[rows], members, filters.method)
                parts.append(cells.assign(group=group, metric=metric))
        table = pd.concat(parts)[_COLUMNS] if parts else pd.DataFrame(columns=_COLUMNS)
        seasons.append(labelled(table.assign(method=filters.method, strength=filters.strength), [view.entry]))
    return pd.concat([table for table in seasons if len(table)] or seasons, ignore_index=True)


def _running(view: SeasonView, scope: Scope) -> dict[str, np.ndarray]:
    season = view.season
    rounds = Rounds(view.season, scope)
    totals = {}
    for name in fitted_metrics(view):
        impact = view.impact_of(name)
        if impact is not None:
            totals[name] = rounds.of_events(impact)
        elif (scores := view.frame(name, "scores")) is not None:
            totals[name] = rounds.of_scores(scores)
    return totals | {
        "toi": rounds.of_ice_time(),
        "events": rounds.of_events(season.is_action),
        "attempts": rounds.of_events(season.is_type(*ATTEMPTS)),
    }


def _curves(totals: np.ndarray, players: pd.DataFrame, method: str) -> pd.DataFrame:
    """`totals` is (players, R)."""
    n_rounds = totals.shape[1]
    final = np.column_stack([players[list(ROUND_MEASURES[:-1])].to_numpy(float), totals[:, -1]])
    cells = correlate_columns(np.tile(totals, len(ROUND_MEASURES)), np.repeat(final, n_rounds, 1), method)
    return cells.assign(measure=np.repeat(ROUND_MEASURES, n_rounds), round=cells.index % n_rounds + 1)


_TERMS = {"round": Term("Round", "count", "Each team's games so far.")}


def _warnings(library: Library, filters: Filters) -> list[str]:
    return [_HINDSIGHT] if any(_WAR in view.fits for view in library.views(filters)) else []


def _curve_name(metric: str) -> str:
    return f"{metric}, hindsight" if metric.lower() == _WAR else metric


@charts_from("metric", "measure", "round", "r")
def _charts(frame: pd.DataFrame) -> Iterator[Chart]:
    """One for each group and measure of the latest season, with a curve for each metric."""
    if "season" in frame:
        frame = frame[frame["season"].isin(frame["season"].tail(1))]
    if "group" not in frame:
        frame = frame.assign(group="")
    for (group, measure), cells in frame.groupby(["group", "measure"], sort=False):
        target = "its own season total" if measure == "auto" else f"season {measure}"
        curves = [
            Curve(_curve_name(str(metric)), rows["round"], rows["r"])
            for metric, rows in cells.groupby("metric", sort=False)
        ]
        caption = "How soon each metric's running total agrees with the end of the season."
        has_war = (cells["metric"].str.lower() == _WAR).any()
        yield from curves_chart(
            f"{str(group).capitalize() or 'Skaters'}: correlation with {target}",
            f"{caption} {_HINDSIGHT}" if has_war else caption,
            curves,
            x_title="Round",
            y_title="r",
            whole_x=True,
        )


TABLE = Table(
    "Round by round",
    "Each metric's running total against the season's scoring, and against its own final total",
    rounds_table,
    shown=("season", "group", "metric", "measure", "round", "r", "n"),
    needs=(CHOSEN_MODEL, "irl-dk", "si"),
    compares_models=True,
    filters=(*SCOPE_FILTERS, "team", "kind", "min_toi", "method"),
    terms=_TERMS,
    charts=_charts,
    warnings=_warnings,
)
