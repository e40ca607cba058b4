"""Corrects listed positions from who played with whom."""

import numpy as np
import pandas as pd

_FORWARDS = ("C", "L", "R", "F")
_LEAST_SECONDS = 6000
_MOSTLY = 0.6


def played_positions(position: pd.Series, stints: pd.DataFrame, unit_players: pd.DataFrame) -> pd.Series:
    """(P,) A listed defenceman who is usually the third on the ice played forward, and the other way round.

    Archived feeds list a player where he played years later. Only five against five counts, and only
    time with both goalies in, as special teams mix positions on purpose.
    """
    if stints.empty:
        return position
    unit = unit_players["unit"].to_numpy()
    player = unit_players["player"].to_numpy()
    defence = (position == "D").to_numpy()
    forward = position.isin(_FORWARDS).to_numpy()
    size = np.bincount(unit)
    defencemen = np.bincount(unit, defence[player])
    forwards = np.bincount(unit, forward[player])
    home = stints["home_unit"].to_numpy()
    away = stints["away_unit"].to_numpy()
    even = (size[home] == 5) & (size[away] == 5) & stints["home_goalie"] & stints["away_goalie"]
    seconds = np.bincount(np.append(home, away), np.tile(stints["seconds"] * even, 2), len(size))

    def usually(in_units: np.ndarray) -> np.ndarray:
        part = np.bincount(player, (seconds * in_units)[unit], len(position))
        whole = np.bincount(player, seconds[unit], len(position))
        return (whole >= _LEAST_SECONDS) & (part > _MOSTLY * whole)

    played_forward = defence & usually(defencemen > 2)
    played_defence = forward & usually(forwards > 3)
    return position.mask(played_forward, "F").mask(played_defence, "D")
