"""Players' running totals by round. Round n ends when every team has played its nth game."""

import numpy as np
import pandas as pd

from models.season import Season
from models.season.player_scores import sum_by_player_game
from models.season.scope import Scope


class Rounds:
    """Each method gives (P, R) totals up to each round; NaN until a player's first game."""

    def __init__(self, season: Season, scope: Scope) -> None:
        self._season = season
        self._scope = scope
        chosen = scope.team_games(season)
        teams = pd.Series(season.game_teams[chosen])
        self._round = np.full(chosen.shape, -1)
        self._round[chosen] = teams.groupby(teams).cumcount()
        self._chosen = np.flatnonzero(scope.events(season) & (season.events["player"].to_numpy() >= 0))
        dressed = season.appearances[scope.appearances(season)]
        self._started = self._running(dressed, np.ones(len(dressed))) > 0

    def of_events(self, values: np.ndarray) -> np.ndarray:
        """Of the (E,) values of a player's own actions."""
        rows = self._season.events[["game", "home", "player"]].iloc[self._chosen]
        return np.where(self._started, self._running(rows, np.nan_to_num(values[self._chosen])), np.nan)

    def of_scores(self, scores: pd.DataFrame) -> np.ndarray:
        """Of a `Valuation.scores` frame, which cannot be split by the score of the game."""
        rows = scores[self._scope.scores(self._season, scores)]
        known = self._started & (self._scope.score == "all")
        return np.where(known, self._running(rows, rows["score"].to_numpy()), np.nan)

    def of_ice_time(self) -> np.ndarray:
        if self._season.stints.empty:
            return np.full(self._started.shape, np.nan)
        rows = sum_by_player_game(
            self._season, score=self._season.sides.seconds * self._scope.sides(self._season)
        )
        rows = rows[rows["score"] > 0]
        return np.where(self._started, self._running(rows, rows["score"].to_numpy()), np.nan)

    def _running(self, rows: pd.DataFrame, values: np.ndarray) -> np.ndarray:
        """(P, R) running totals of `values`, one for each of the `rows` (game, home, player)."""
        n_players = len(self._season.players)
        n_rounds = self._round.max(initial=-1) + 1
        round_number = self._round[rows["game"].to_numpy(), rows["home"].to_numpy("i1")]
        cell = rows["player"].to_numpy(int) * n_rounds + round_number
        by_round = np.bincount(cell, values, n_players * n_rounds).reshape(n_players, n_rounds)
        return by_round.cumsum(axis=1)
