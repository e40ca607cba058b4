"""Trios, and any group of up to five, with the pairs' measures and a forecast."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from hockeytui.analysis.lines.used_lines import habits
from hockeytui.analysis.pairs.splits import views_with
from hockeytui.analysis.ratings.stored_ratings import (
    PAIR_COLUMNS,
    _no_forecasts,
    forecasts,
    name_columns,
    skater_rows,
)
from hockeytui.core.caching import ResultCache
from hockeytui.core.columns import pick, repeated, take
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.measures import (
    SummedColumns,
    danger_columns,
    group_columns,
    pool_columns,
    rates_for_and_against,
)
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled_columns
from hockeytui.core.selection import select_rows
from hockeytui.core.table import CHOSEN_MODEL, OF_SKATERS, Table
from models.ratings.forecast import SKATERS
from models.ratings.groups import Groups, groups_of, one_group
from models.season.habits import in_playing_order
from models.season.positions import kinds_of
from models.season.scope import Scope


def lines_table(library: Library, filters: Filters, size: int = 3) -> pd.DataFrame:
    """Every `size` skaters who shared the ice within the scope, longest together first."""
    _check_size(size)

    # Most groups are a few seconds of a line change. Pooled seasons need them all, to add them up.
    least = 60 * filters.min_toi if len(library.entries(filters)) == 1 else 0

    def described(view: SeasonView) -> SummedColumns:
        groups = view.remember(("groups", size), lambda: groups_of(view.on_ice, size))
        seconds = groups.units @ view.on_ice.unit_seconds(filters.scope.sides(view.season))
        return described_groups(
            view, filters.scope, groups.only(np.flatnonzero((seconds > 0) & (seconds >= least)))
        )

    def build() -> pd.DataFrame:
        return group_rows(library, filters, [described(view) for view in library.views(filters)], size)

    key = "lines", size, filters.scope, least
    return select_rows(library, library.cached(filters, key, build), filters)


def group_table(library: Library, filters: Filters, player_ids: Sequence[str]) -> pd.DataFrame:
    """A row for each team on which these skaters shared the ice; none if they never did."""
    _check_size(len(player_ids))
    parts = [
        described_groups(view, filters.scope, one_group(view.on_ice, skater_rows(view, *player_ids)))
        for view in views_with(library, filters, player_ids)
    ]
    return group_rows(library, filters, parts, len(player_ids))


def _check_size(size: int) -> None:
    if not 2 <= size <= SKATERS:
        raise QueryError(f"A group has from 2 to {SKATERS} skaters, not {size}.")


def _direct_impact(view: SeasonView, scope: Scope, groups: Groups) -> np.ndarray:
    """(n,) The latest scope's own impacts are kept, since every card of a line starts from them."""
    if (impact := view.impact) is None:
        return np.full(len(groups.members), np.nan)
    latest = view.remember("own impacts", lambda: ResultCache(1))
    own = latest.get_or_compute(scope, lambda: view.on_ice.own_impact(impact, scope.sides(view.season)))
    return groups.direct(view.on_ice, own)


def described_groups(view: SeasonView, scope: Scope, groups: Groups, forecast: bool = True) -> SummedColumns:
    """Who each group is, and everything that adds up over seasons."""
    on_ice = view.on_ice
    short = view.players["short"].to_numpy(object)[in_playing_order(groups.members, habits(view))]
    who = {
        **name_columns(view, groups.members),
        "team": on_ice.teams.array[groups.team],
        "kind": pd.array(kinds_of(view.players["position"], groups.members), dtype="str"),
        "toi_source": repeated(view.toi_source, len(groups.members)),
        "surnames": pd.array(list(map("–".join, short.tolist())), dtype="str"),
        **(forecasts(view, groups) if forecast else _no_forecasts(groups)),
    }
    dressed = groups.dressed(on_ice)
    sums = view.on_ice_columns(scope, groups.units, dressed)
    sums["games"] = (dressed @ scope.timed_team_games(view.season)).astype(int)
    sums["direct_impact"] = _direct_impact(view, scope, groups)
    return SummedColumns(who, sums)


def group_rows(library: Library, filters: Filters, parts: list[SummedColumns], size: int) -> pd.DataFrame:
    """The seasons' `described_groups` as one table, longest together first."""
    players = [f"player{number}{end}" for number in range(1, size + 1) for end in ("_id", "")]
    pooled = pool_columns(parts, ["team", *players[::2]])
    seconds = pooled.sums["toi_seconds"]
    met = np.flatnonzero(seconds > 0)
    order = met[np.argsort(-seconds[met], kind="stable")]
    who = take(pooled.who, order)
    sums = take(pooled.sums, order)
    columns = {
        **pick(who, ["team", *players, "surnames", "kind"]),
        **group_columns(sums, who["toi_source"]),
        **pick(who, PAIR_COLUMNS),
        **rates_for_and_against(sums),
        **danger_columns(sums),
    }
    return labelled_columns(columns, library.entries(filters), model=filters.model, strength=filters.strength)


_TERMS = {"surnames": Term("Skaters", "text", "Forwards from left to right, and then the defence.")}

TABLE = Table(
    "Lines",
    "A row for every three skaters who shared the ice for one team",
    lines_table,
    shown=(
        "player1", "player2", "player3", "team", "kind", "toi_seconds", "impact_net_per60",
        "projected_net_per60", "chemistry", "cf_pct", "xgf_pct", "gf_pct",
    ),
    needs=(CHOSEN_MODEL, "xg", "ratings"),
    filters=OF_SKATERS,
    terms=_TERMS,
)  # fmt: skip
