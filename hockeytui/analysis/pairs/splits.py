"""A pair's time, split by its third linemate or by whom it faced."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from hockeytui.analysis.ratings.stored_ratings import forecasts, player_columns, skater_rows
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.measures import Summed, on_ice_measures, pool
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled
from models.ratings.groups import Groups
from models.season.on_ice import sum_over
from models.season.shares import percent


class _Parts(NamedTuple):
    who: pd.DataFrame  # (n,) whom each part of the time was spent with, or against
    incidence: sparse.csr_array  # (n, N) 1 where the part holds that one of the N sides


class _Skaters(NamedTuple):
    team: np.ndarray  # (n,) index into `OnIce.teams`
    row: np.ndarray  # (n,) of `view.players`
    incidence: sparse.csr_array  # (n, N) 1 where he is in that unit


# Takes the players' rows of `view.players`, and the N rows of `Season.sides` in which they were together.
Splitter = Callable[[SeasonView, list[int], np.ndarray], _Parts]


def by_linemate(library: Library, filters: Filters, player_ids: Sequence[str]) -> pd.DataFrame:
    """A row for each other skater who was on with them, with the forecast of the group that he completes."""
    return _split(library, filters, player_ids, _linemates, ["team", "partner_id"])


def by_opponent(library: Library, filters: Filters, player_ids: Sequence[str]) -> pd.DataFrame:
    """A row for each opposing skater, with his rating. The figures are from the pair's side."""
    return _split(library, filters, player_ids, _opponents, ["opponent_team", "opponent_id"])


def by_opposing_team(library: Library, filters: Filters, player_ids: Sequence[str]) -> pd.DataFrame:
    return _split(library, filters, player_ids, _opposing_teams, ["opponent"])


def _split(
    library: Library, filters: Filters, player_ids: Sequence[str], splitter: Splitter, keys: list[str]
) -> pd.DataFrame:
    """Longest first, within the filters' scope. `time_pct` is the share of their whole time together."""
    parts = []
    whole = 0.0
    for view in views_with(library, filters, player_ids):
        players = skater_rows(view, *player_ids)
        sides = view.season.sides
        together = view.on_ice.units_with(*players)[sides.unit] & filters.scope.sides(view.season)
        rows = np.flatnonzero(together & (sides.seconds > 0))
        who, incidence = splitter(view, players, rows)
        parts.append(Summed(who, sum_over(incidence, view.ledger.iloc[rows])))
        whole += sides.seconds[rows].sum()
    who, sums = pool(parts, keys)
    measures = on_ice_measures(sums)
    measures.insert(1, "time_pct", percent(sums["toi_seconds"], pd.Series(whole, sums.index)))
    figures = who.select_dtypes(["number", "category"])
    table = pd.concat([who.drop(columns=figures.columns), measures, figures], axis=1)
    table = table.sort_values("toi_seconds", ascending=False, kind="stable")
    return labelled(table, library.entries(filters), model=filters.model, strength=filters.strength)


def _skaters_in(view: SeasonView, units: np.ndarray, without: list[int]) -> _Skaters:
    """Everyone in `units` (N,) but those `without`, once for each of his teams."""
    entries = view.on_ice.players[:, units].tocoo()
    size = len(view.players)
    keep = ~np.isin(entries.row, without)
    player = entries.row[keep]
    column = entries.col[keep]
    keys, row = np.unique(view.on_ice.unit_team[units[column]] * size + player, return_inverse=True)
    return _Skaters(
        keys // size,
        keys % size,
        sparse.csr_array((np.ones(len(row)), (row, column)), (len(keys), len(units))),
    )


def _linemates(view: SeasonView, players: list[int], rows: np.ndarray) -> _Parts:
    on_ice = view.on_ice
    team, mate, incidence = _skaters_in(view, view.season.sides.unit[rows], players)
    people = view.players.iloc[mate].reset_index(drop=True)
    who = pd.DataFrame(
        {
            "team": on_ice.teams[team],
            "partner_id": people["player_id"],
            "partner": people["label"],
            "partner_position": people["position"],
        }
    )
    units = (on_ice.units_by_player[mate] * on_ice.units_with(*players)).tocsr()
    # A trio that was traded together is another group on its new team.
    units.data *= on_ice.unit_team[units.indices] == np.repeat(team, np.diff(units.indptr))
    members = np.sort(np.column_stack([np.tile(players, (len(mate), 1)), mate]), axis=1)
    return _Parts(who.assign(**forecasts(view, Groups(team, members, units))), incidence)


def _opponents(view: SeasonView, _: list[int], rows: np.ndarray) -> _Parts:
    team, opponent, incidence = _skaters_in(view, view.season.sides.opponent_unit[rows], [])
    people = view.players.iloc[opponent].reset_index(drop=True)
    who = {
        "opponent_id": people["player_id"],
        "opponent": people["label"],
        "opponent_team": view.on_ice.teams[team],
        "position": people["position"],
        "rating_net": player_columns(view)["rating_net"].to_numpy()[opponent],
    }
    return _Parts(pd.DataFrame(who), incidence)


def _opposing_teams(view: SeasonView, _: list[int], rows: np.ndarray) -> _Parts:
    teams, row = np.unique(view.on_ice.unit_team[view.season.sides.opponent_unit[rows]], return_inverse=True)
    incidence = sparse.csr_array((np.ones(len(rows)), (row, np.arange(len(rows)))), (len(teams), len(rows)))
    return _Parts(pd.DataFrame({"opponent": view.on_ice.teams[teams]}), incidence)


def views_with(library: Library, filters: Filters, player_ids: Sequence[str]) -> Iterator[SeasonView]:
    """The chosen seasons that have all of these players."""
    found = False
    for view in library.views(filters):
        if all(view.player_row(player_id) is not None for player_id in player_ids):
            found = True
            yield view
    if not found:
        raise QueryError(f"None of the chosen seasons has all of the players {', '.join(player_ids)}.")
