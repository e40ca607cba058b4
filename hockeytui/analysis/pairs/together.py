"""Two players together, each without the other, and their team with neither."""

from functools import reduce
from typing import NamedTuple

import numpy as np
import pandas as pd

from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.measures import on_ice_measures
from hockeytui.core.names import split_teams
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled
from hockeytui.core.subjects import Subject
from models.season.on_ice import sum_rows

_TOGETHER, _FIRST_ALONE, _SECOND_ALONE, _ON_ANOTHER_TEAM, _NEITHER = range(5)


class _Ways(NamedTuple):
    """One season's ledger sums."""

    with_either: pd.DataFrame  # together, the first apart, the second apart
    with_neither: pd.DataFrame  # a row for each team
    shared_teams: set[str]

    def four_rows(self, teams: set[str]) -> pd.DataFrame:
        neither = self.with_neither.mul(self.with_neither.index.isin(teams), axis=0).sum(skipna=False)
        return pd.concat([self.with_either, neither.to_frame().T], ignore_index=True)


def has_other_teams(library: Library, filters: Filters, pair: Subject) -> bool:
    """Whether they played for more than one team between them, in the chosen seasons."""
    cells = [
        view.players["team"][view.players["player_id"].isin(pair.ids)] for view in library.views(filters)
    ]
    teams = library.teams(library.entries(filters))
    return len({team for cell in pd.concat(cells) for team in split_teams(cell, teams)}) > 1


def subject_players(library: Library, filters: Filters, subject: Subject) -> list[pd.Series]:
    """Each player's row of `view.players`, from the latest of the chosen seasons that he played in."""
    found: dict[str, pd.Series] = {}
    for entry in reversed(library.entries(filters)):
        view = library.view_of(entry, filters.model)
        for player_id in set(subject.ids) - set(found):
            if (row := view.player_row(player_id)) is not None:
                found[player_id] = view.players.iloc[row]
        if len(found) == len(subject.ids):
            return [found[player_id] for player_id in subject.ids]
    raise QueryError("This player has no games in the chosen season. Choose another season.")


def with_or_without(library: Library, filters: Filters, pair: Subject) -> pd.DataFrame:
    """Four rows: together, the first player apart, the second apart, neither. They match the pairs table."""
    first, second = (player["short"] for player in subject_players(library, filters, pair))
    is_pooled = len(library.entries(filters)) > 1
    seasons = [_ways(view, filters, pair, every_team=is_pooled) for view in library.views(filters)]
    # A team on which they met counts in every pooled season, as each player's time without the other does.
    teams = set().union(*(season.shared_teams for season in seasons))
    table = on_ice_measures(reduce(pd.DataFrame.add, (season.four_rows(teams) for season in seasons)))
    table.insert(0, "situation", ["Together", f"{first} without", f"{second} without", "Neither"])
    return labelled(table, library.entries(filters), model=filters.model, strength=filters.strength)


def _ways(view: SeasonView, filters: Filters, pair: Subject, every_team: bool) -> _Ways:
    """Without `every_team`, the time with neither is summed only for the teams on which they met."""
    on_ice = view.on_ice
    shared = pair.dressed(view)
    shared_teams = set(view.season.game_teams.ravel()[shared])
    first, second = (Subject((player_id,)).units(view) for player_id in pair.ids)
    way = np.select(
        [pair.units(view), first & second, first, second],
        [_TOGETHER, _ON_ANOTHER_TEAM, _FIRST_ALONE, _SECOND_ALONE],
        _NEITHER + on_ice.unit_team,
    )
    wanted = first | second | (on_ice.teams.isin(shared_teams) | every_team)[on_ice.unit_team]
    chosen = view.cells.within(view.season, filters.scope) & wanted.take(view.cells.unit)
    if filters.without == "shared":
        chosen &= shared[view.cells.team_game]
    sums = sum_rows(view.cell_ledger, way.take(view.cells.unit), _NEITHER + len(on_ice.teams), chosen)
    # A pair belongs to one team, so their time together on another counts as time apart for both.
    sums.iloc[[_FIRST_ALONE, _SECOND_ALONE]] += sums.iloc[_ON_ANOTHER_TEAM]
    sums = view.blank_unfitted(sums)
    return _Ways(sums.iloc[:_ON_ANOTHER_TEAM], sums.iloc[_NEITHER:].set_axis(on_ice.teams), shared_teams)
