"""A team's first and second power-play and penalty-kill units."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse

from hockeytui.analysis.lines.ice_time import team_sides
from hockeytui.analysis.lines.lines_table import described_groups, group_rows
from hockeytui.analysis.lines.units_table import joined_units
from hockeytui.analysis.lines.used_lines import habits
from hockeytui.analysis.lines.usual_time import numbered
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.season_view import SeasonView
from models.ratings.forecast import SKATERS
from models.ratings.groups import Groups
from models.season import POWER_PLAY, SHORT_HANDED, STRENGTHS
from models.season.company import Company, first_and_second, is_out
from models.season.habits import in_playing_order
from models.season.on_ice import OnIce
from models.season.positions import DEFENCE
from models.season.shares import percent

SPECIAL_TEAMS = {"PP": POWER_PLAY, "PK": SHORT_HANDED}


def special_units(
    view: SeasonView,
    team: str,
    games: Sequence[int] | np.ndarray,
    strength: int,
    absent: Collection[str] = (),
) -> np.ndarray:
    """(up to 2, size) a team's units in these rows of `season.games`, numbered and in playing order.

    No unit holds a player whose id is in `absent`.
    """
    company = Company.of(view.on_ice, team_sides(view, team, games, strength))
    skaters = view.players.iloc[company.players]
    defends = (skaters["group"] == DEFENCE).to_numpy()
    units = first_and_second(company, defends, ~skaters["player_id"].isin(absent).to_numpy())
    return in_playing_order(numbered(view, units, games, strength), habits(view))


def special_teams(
    library: Library, filters: Filters, team: str, absent: Collection[str] = ()
) -> pd.DataFrame:
    """The `special_units` of the chosen games of the latest chosen season, as rows of the table `units`.

    A unit's figures are from when all of it was on the ice, or all but one.
    """
    view = library.view(filters)
    latest = replace(filters, season=view.entry.key.season)
    games = np.flatnonzero(replace(filters.scope, team=team).team_games(view.season).any(axis=1))
    parts = [_rows(library, latest, team, np.zeros((0, SKATERS), int), "PP")]  # it has all of the columns
    for name, strength in SPECIAL_TEAMS.items():
        units = special_units(view, team, games, strength, absent)
        if len(units):
            parts.append(_rows(library, latest, team, units, name))
    return joined_units(parts)


def _rows(library: Library, filters: Filters, team: str, units: np.ndarray, name: str) -> pd.DataFrame:
    view = library.view(filters)
    filters = replace(filters, strength=STRENGTHS[SPECIAL_TEAMS[name]])
    scope = replace(filters.scope, team=team)
    described = described_groups(view, scope, _as_groups(view.on_ice, team, units), forecast=False)
    slots = {unit: f"{name}{number}" for number, unit in enumerate(described.who["surnames"], 1)}
    rows = group_rows(library, filters, [described], units.shape[1])
    team_seconds = view.season.sides.seconds @ scope.sides(view.season)
    return rows.assign(
        skaters=units.shape[1],
        special_unit=pd.array([slots[unit] for unit in rows["surnames"]], dtype="str"),
        special_time_pct=percent(rows["toi_seconds"], team_seconds),
    ).sort_values("special_unit")


def _as_groups(on_ice: OnIce, team: str, units: np.ndarray) -> Groups:
    count, size = units.shape
    own = on_ice.teams.get_indexer(pd.Index([team]))[0]
    present = np.array([on_ice.units_by_player[unit].sum(axis=0) for unit in units])
    counted = is_out(present.reshape(count, len(on_ice.unit_team)), size) & (on_ice.unit_team == own)
    return Groups(np.full(count, own), units, sparse.csr_array(counted, dtype=float))
