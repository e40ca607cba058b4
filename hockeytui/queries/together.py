"""Two players together, each without the other, and their team with neither."""

import numpy as np
import pandas as pd

from hockeytui.errors import QueryError
from hockeytui.filters import Filters
from hockeytui.queries.library import Library
from hockeytui.queries.measures import on_ice_measures
from hockeytui.queries.seasons import labelled
from hockeytui.queries.subjects import Subject
from hockeytui.queries.view import SeasonView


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
    sums = sum(_four_ways(view, filters, pair) for view in library.views(filters))
    table = on_ice_measures(sums)
    table.insert(0, "situation", ["Together", f"{first} without", f"{second} without", "Neither"])
    return labelled(table, library.entries(filters), model=filters.model, strength=filters.strength)


def _four_ways(view: SeasonView, filters: Filters, pair: Subject) -> pd.DataFrame:
    season, team_game = view.season, view.lineups.team_game
    chosen, shared = filters.scope.sides(season), pair.dressed(view)
    if filters.without == "shared":
        chosen &= shared[team_game]
    teams = season.game_teams.ravel()
    their_team = pd.Index(teams).isin(teams[shared])[team_game]
    together = pair.on_ice(view)
    first, second = (Subject((player_id,)).on_ice(view) for player_id in pair.ids)
    ways = together, first & ~together, second & ~together, their_team & ~first & ~second
    ledger = view.ledger.to_numpy()
    sums = pd.DataFrame(
        [ledger[np.flatnonzero(way & chosen)].sum(axis=0) for way in ways], columns=view.ledger.columns
    )
    return view.blank_unfitted(sums)
