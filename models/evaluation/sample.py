"""Some of a season's games at 5v5, and the rates of players and pairs in them."""

import numpy as np
import pandas as pd

from models.season import Season
from models.season.box_score import sum_by_player
from models.season.on_ice import OnIce, for_and_against, per60
from models.season.scope import Scope

_FIVE_ON_FIVE = Scope("5v5")

PlayersAndPairs = dict[str, np.ndarray]  # "players" -> (P,) and "pairs" -> (Q,)


class Sample:
    """Some of a season's games at 5v5. Players and pairs keep the rows that they have in the whole season."""

    def __init__(self, season: Season, games: np.ndarray) -> None:
        self.season = season.only_games(games)
        self.on_ice = OnIce(self.season)
        self._chosen = _FIVE_ON_FIVE.sides(self.season)
        self.unit_seconds = self.on_ice.unit_seconds(self._chosen)
        self.seconds = self._of_members(self.unit_seconds)

    def net(self, values: np.ndarray) -> PlayersAndPairs:
        """For minus against per 60 while on the ice, of (E,) values."""
        own, against = for_and_against(self.season, values)
        return self._per60(self._of_members(self._by_unit(own - against)))

    def direct(self, values: np.ndarray) -> PlayersAndPairs:
        """The (E,) values of their own actions, per 60."""
        counted = np.append(self._chosen, False)[self.season.event_side]
        players = sum_by_player(self.season, "player", np.where(counted, values, 0))
        return self._per60({"players": players, "pairs": self.on_ice.pair_direct(values, self._chosen)})

    def scored(self, scores: pd.DataFrame) -> PlayersAndPairs:
        """A player's score per 60, and the sum of a pair's two."""
        scores = scores[_FIVE_ON_FIVE.scores(self.season, scores)]
        total = np.bincount(scores["player"], scores["score"], len(self.season.players))
        rate = self._per60({"players": total})["players"]
        pairs = self.on_ice.pair_table
        return {"players": rate, "pairs": rate[pairs["first"]] + rate[pairs["second"]]}

    def _by_unit(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.season.sides.unit, values * self._chosen, len(self.season.units))

    def _of_members(self, by_unit: np.ndarray) -> PlayersAndPairs:
        return {"players": self.on_ice.players @ by_unit, "pairs": self.on_ice.pairs @ by_unit}

    def _per60(self, totals: PlayersAndPairs) -> PlayersAndPairs:
        return {unit: per60(total, self.seconds[unit]) for unit, total in totals.items()}
