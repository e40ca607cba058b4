"""Two players together, each without the other, and their team with neither."""

from functools import reduce

import numpy as np
import pandas as pd

from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.measures import on_ice_measures
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled
from hockeytui.core.subjects import Subject
from hockeytui.core.team_lists import split_teams, teams_with_a_slash
from models.season.on_ice import sum_rows

_WAYS = _TOGETHER, _FIRST_ALONE, _SECOND_ALONE, _NEITHER, _ON_ANOTHER_TEAM = range(5)


def has_other_teams(library: Library, filters: Filters, pair: Subject) -> bool:
    """Whether they played for more than one team between them, in the chosen seasons."""
    cells = [
        view.players["team"][view.players["player_id"].isin(pair.ids)] for view in library.views(filters)
    ]
    with_a_slash = teams_with_a_slash(library, filters)
    return len({team for cell in pd.concat(cells) for team in split_teams(cell, with_a_slash)}) > 1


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
    # A team on which they met counts in every pooled season, as each player's time without the other does.
    teams = {
        team for view in library.views(filters) for team in view.season.game_teams.ravel()[pair.dressed(view)]
    }
    seasons = (_ways(view, filters, pair, teams) for view in library.views(filters))
    table = on_ice_measures(reduce(pd.DataFrame.add, seasons))
    table.insert(0, "situation", ["Together", f"{first} without", f"{second} without", "Neither"])
    return labelled(table, library.entries(filters), model=filters.model, strength=filters.strength)


def _ways(view: SeasonView, filters: Filters, pair: Subject, teams: set[str]) -> pd.DataFrame:
    """One season's ledger sums, in the four rows. The last is of these `teams`."""
    on_ice = view.on_ice
    first, second = (Subject((player_id,)).units(view) for player_id in pair.ids)
    of_their_teams = on_ice.teams.isin(teams)[on_ice.unit_team]
    units_by_way = {
        _TOGETHER: pair.units(view),
        _ON_ANOTHER_TEAM: first & second,
        _FIRST_ALONE: first,
        _SECOND_ALONE: second,
        _NEITHER: of_their_teams,
    }
    way_of_unit = np.select(list(units_by_way.values()), list(units_by_way), -1).astype("i1")
    way = way_of_unit.take(view.cells.unit)
    chosen = view.cells.within(view.season, filters.scope) & (way >= 0)
    if filters.without == "shared":
        chosen &= pair.dressed(view)[view.cells.team_game]
    sums = sum_rows(view.cell_ledger, way, len(_WAYS), chosen)
    # A pair belongs to one team, so their time together on another counts as time apart for both.
    sums.iloc[[_FIRST_ALONE, _SECOND_ALONE]] += sums.iloc[_ON_ANOTHER_TEAM]
    return view.blank_unfitted(sums.drop(index=_ON_ANOTHER_TEAM))
