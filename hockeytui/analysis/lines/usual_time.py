"""Skaters' usual ice time, by which every line, pair and unit is numbered."""

from collections.abc import Sequence

import numpy as np

from hockeytui.core.season_view import SeasonView
from models.season.workload import busiest_first, mean_of_latest, seconds_by_game

USUAL_GAMES = 20


def usual_seconds(
    view: SeasonView, players: np.ndarray, games: Sequence[int] | np.ndarray, strength: int | None = None
) -> np.ndarray:
    """A game, for `players` of any shape, as of the last of these rows of `season.games`.

    It covers each one's own last USUAL_GAMES, or as many as are given, so a missed game costs nothing.
    """
    end = max(games, default=-1) + 1

    def by_game(strength: int | None) -> np.ndarray:
        seconds = view.remember(("seconds by game", strength), lambda: seconds_by_game(view.on_ice, strength))
        return seconds[players.ravel()].toarray()[:, :end]

    usual = mean_of_latest(by_game(strength), by_game(None) > 0, max(len(games), USUAL_GAMES))
    return usual.reshape(players.shape)


def usual_seconds_now(view: SeasonView, players: np.ndarray, strength: int | None = None) -> np.ndarray:
    """`usual_seconds` as of the season's last game."""
    return usual_seconds(view, players, [len(view.season.games) - 1], strength)


def numbered(
    view: SeasonView, lines: np.ndarray, games: Sequence[int] | np.ndarray, strength: int | None = None
) -> np.ndarray:
    """Lines (n, size) from the first down, by their skaters' `usual_seconds`."""
    return lines[busiest_first(usual_seconds(view, lines, games, strength))]
