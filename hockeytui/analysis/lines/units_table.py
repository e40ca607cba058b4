"""The table `units`: all of a team's skaters on the ice."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse

from hockeytui.analysis.lines.lines_table import TABLE as LINES
from hockeytui.analysis.lines.lines_table import described_groups, group_rows, lines_table
from hockeytui.core.filters import ROW_FILTERS, Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.measures import SummedColumns
from hockeytui.core.season_view import SeasonView
from hockeytui.core.selection import select_rows
from models.ratings.forecast import SKATERS
from models.ratings.groups import Groups
from models.season.on_ice import OnIce
from models.season.scope import Scope

SPECIAL_STRENGTHS = ("pp", "sh")
_SMALLER_SIZES = (4, 3)


def units_table(library: Library, filters: Filters) -> pd.DataFrame:
    """Every five skaters, and on special teams every unit of four or three. Longest together first."""
    if filters.strength not in SPECIAL_STRENGTHS:
        return lines_table(library, filters, SKATERS).assign(skaters=SKATERS)

    def build() -> pd.DataFrame:
        everyone = replace(filters, watched=False).updated(dict.fromkeys(ROW_FILTERS))
        parts = [lines_table(library, everyone, SKATERS).assign(skaters=SKATERS)]
        for size in _SMALLER_SIZES:
            seasons = [_of_size(view, filters.scope, size) for view in library.views(filters)]
            parts.append(group_rows(library, filters, seasons, size).assign(skaters=size))
        return joined_units(parts).sort_values(
            "toi_seconds", ascending=False, kind="stable", ignore_index=True
        )

    return select_rows(library, library.cached(filters, ("units", filters.scope), build), filters)


def joined_units(parts: list[pd.DataFrame]) -> pd.DataFrame:
    """Rows of units of several sizes, with the columns of the first part. A spare place is empty text."""
    table = pd.concat([part for part in parts if len(part)] or parts[:1], ignore_index=True)
    table = table.reindex(columns=parts[0].columns)
    places = [name for name in table.columns if name.startswith("player")]
    table[places] = table[places].astype("str").fillna("")
    return table


def _whole_units(on_ice: OnIce, units: np.ndarray, size: int) -> Groups:
    """Those of these rows of `Season.units` that have exactly `size` skaters, in the same order."""
    starts = on_ice.players.indptr
    units = units[np.diff(starts)[units] == size]
    members = on_ice.players.indices[starts[units, None] + np.arange(size)]
    where = np.arange(len(units)), units
    incidence = sparse.csr_array((np.ones(len(units)), where), (len(units), len(on_ice.unit_team)))
    return Groups(on_ice.unit_team[units], members, incidence)


def _of_size(view: SeasonView, scope: Scope, size: int) -> SummedColumns:
    """Forecasts are for 5v5, so these units have none."""
    played = np.flatnonzero(view.on_ice.unit_seconds(scope.sides(view.season)))
    return described_groups(view, scope, _whole_units(view.on_ice, played, size), forecast=False)


TABLE = replace(
    LINES,
    title="Units",
    terms={"skaters": Term("Size", "count", "How many skaters the unit has.")},
    description="A row for every five skaters of one team; at pp or sh, for every unit of four or three too",
    build=units_table,
    shown=(
        "player1", "player2", "player3", "player4", "player5", "team", "toi_seconds", "goals_for_per60",
        "goals_against_per60", "xg_for_per60", "xg_against_per60", "impact_net_per60", "projected_net_per60",
        "cf_pct", "xgf_pct",
    ),
)  # fmt: skip
