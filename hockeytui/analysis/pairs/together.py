"""Two to five skaters in every combination of with and without, down to their team with none of them."""

from collections.abc import Sequence
from functools import reduce
from itertools import combinations

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from hockeytui.analysis.shots.shot_places import skaters_shots
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.measures import danger_columns, on_ice_measures
from hockeytui.core.names import split_teams
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled
from hockeytui.core.subjects import Subject
from models.season.on_ice import sum_over, sum_rows

Combination = tuple[int, ...]  # those who are on, by their places in the subject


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


def every_combination(size: int) -> list[Combination]:
    """From all of them to none."""
    return [on for count in range(size, -1, -1) for on in combinations(range(size), count)]


class WithAndWithout:
    """Time apart is on the teams for which they all dressed, so the combinations add up to those teams.

    A pair's also covers the players' other teams, and so matches the pairs table.
    """

    def __init__(self, library: Library, filters: Filters, group: Subject) -> None:
        self._library = library
        self._filters = filters
        self._group = group
        self._is_pair = len(group.ids) == 2
        self._names = [player["short"] for player in subject_players(library, filters, group)]
        self._teams = {
            team
            for view in library.views(filters)
            for team in view.season.game_teams.ravel()[group.dressed(view)]
        }
        if not (self._teams or self._is_pair):
            raise QueryError(f"{' + '.join(self._names)} never all dressed for one team in these seasons.")

    def table(self) -> pd.DataFrame:
        """A row for each of `every_combination`."""
        every = every_combination(len(self._names))
        sums = reduce(
            pd.DataFrame.add, (self._sums(view, every) for view in self._library.views(self._filters))
        )
        table = on_ice_measures(sums)
        table.insert(0, "situation", [self._situation(on) for on in every])
        table["on_ice_ids"] = [" ".join(self._group.ids[place] for place in on) for on in every]
        labels = {"model": self._filters.model, "strength": self._filters.strength}
        return labelled(table.assign(**danger_columns(sums)), self._library.entries(self._filters), **labels)

    def shots(self) -> pd.DataFrame:
        """Of all together, and for a pair also of each without the other."""
        mapped = every_combination(len(self._names))[: 3 if self._is_pair else 1]
        return pd.concat([self._shots(on) for on in mapped], ignore_index=True)

    def _shots(self, on: Combination) -> pd.DataFrame:
        def cells(view: SeasonView) -> np.ndarray:
            return self._units(view, [on])[0].take(view.cells.unit) & self._counted(view)

        return skaters_shots(self._library, self._filters, self._situation(on), cells)

    def _situation(self, on: Combination) -> str:
        if len(on) == len(self._names):
            return "Together"
        if not on:
            return "Neither" if self._is_pair else "None of them"
        return f"{' + '.join(self._names[place] for place in on)} {'without' if self._is_pair else 'only'}"

    def _units(self, view: SeasonView, chosen: Sequence[Combination]) -> np.ndarray:
        """(combinations, U) the units that count for each."""
        is_on = np.array([Subject((player_id,)).units(view) for player_id in self._group.ids])
        of_their_teams = view.on_ice.teams.isin(self._teams)[view.on_ice.unit_team]
        rows = []
        for on in chosen:
            wanted = np.isin(np.arange(len(is_on)), on)
            if self._is_pair and len(on) == 1:  # also with the other, where that was on another team
                rows.append(is_on[on[0]] & ~self._group.units(view))
            else:
                rows.append((is_on == wanted[:, None]).all(axis=0) & of_their_teams)
        return np.array(rows)

    def _counted(self, view: SeasonView) -> np.ndarray:
        """(C,) the cells that the filters leave."""
        counted = view.cells.within(view.season, self._filters.scope)
        if self._filters.without == "shared":
            return counted & self._group.dressed(view)[view.cells.team_game]
        return counted

    def _sums(self, view: SeasonView, every: Sequence[Combination]) -> pd.DataFrame:
        units = self._units(view, every)
        counted = self._counted(view) & units.any(axis=0).take(view.cells.unit)
        by_unit = sum_rows(view.cell_ledger, view.cells.unit, units.shape[1], counted)
        return view.blank_unfitted(sum_over(csr_array(units, dtype=float), by_unit))
