"""A subject is whom a card is about: one player, or several together."""

from typing import NamedTuple

import numpy as np

from hockeytui.core.season_view import SeasonView


class Subject(NamedTuple):
    ids: tuple[str, ...]
    team: str | None = None  # None for every team that they played for

    def rows(self, view: SeasonView) -> list[int]:
        """Their rows of `view.players`; none unless all of them played in that season."""
        rows = [view.player_row(player_id) for player_id in self.ids]
        return [row for row in rows if row is not None] if None not in rows else []

    def units(self, view: SeasonView) -> np.ndarray:
        """(U,) the units that have all of them."""
        rows = self.rows(view)
        units = view.season.units
        chosen = view.on_ice.units_with(*rows) if rows else np.zeros(len(units), bool)
        if self.team is not None:
            chosen &= (units["team"] == self.team).to_numpy()
        return chosen

    def on_ice(self, view: SeasonView) -> np.ndarray:
        """(2S,) the sides on which all of them are on the ice."""
        return self.units(view)[view.season.sides.unit]

    def cells(self, view: SeasonView) -> np.ndarray:
        """(C,) the same of `view.cells`."""
        return self.units(view).take(view.cells.unit)

    def dressed(self, view: SeasonView) -> np.ndarray:
        """(2G,) the team games, as in `OnIce.player_games`, for which all of them dressed."""
        rows = self.rows(view)
        teams = view.season.game_teams.ravel()
        if not rows:
            return np.zeros(len(teams), bool)
        chosen = view.on_ice.player_games[rows].sum(axis=0) == len(rows)
        return chosen if self.team is None else chosen & (teams == self.team)

    def own_events(self, view: SeasonView) -> np.ndarray:
        """(E,) the events that make up their direct impact: for several players, only while together."""
        season = view.season
        actor = season.events["player"].to_numpy()
        own = np.zeros(len(actor), bool)
        for row in self.rows(view):
            own |= actor == row
        if len(self.ids) > 1:
            own &= season.event_side >= 0
            own[own] = self.units(view)[season.sides.unit[season.event_side[own]]]
        return own
