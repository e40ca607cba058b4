"""Corrects listed positions from who played with whom."""

import numpy as np
import pandas as pd

_FORWARDS = ("C", "L", "R", "F")
_LEAST_SECONDS, _MOSTLY = 6000, 0.6


def played_positions(position: pd.Series, stints: pd.DataFrame, unit_players: pd.DataFrame) -> pd.Series:
    """(P,) A listed defenceman who is usually the third on the ice played forward, and the other way round.

    Archived feeds list a player where he played years later. Only five against five counts, and only
    time with both goalies in, as special teams mix positions on purpose.
    """
    if stints.empty:
        return position
    unit, player = unit_players["unit"].to_numpy(), unit_players["player"].to_numpy()
    defence, forward = (position == "D").to_numpy(), position.isin(_FORWARDS).to_numpy()
    size, defencemen, forwards = (
        np.bincount(unit, flag) for flag in (None, defence[player], forward[player])
    )
    home, away = stints["home_unit"].to_numpy(), stints["away_unit"].to_numpy()
    even = (size[home] == 5) & (size[away] == 5) & stints["home_goalie"] & stints["away_goalie"]
    seconds = np.bincount(np.append(home, away), np.tile(stints["seconds"] * even, 2), len(size))

    def usually(in_units: np.ndarray) -> np.ndarray:
        part, whole = (np.bincount(player, (seconds * flag)[unit], len(position)) for flag in (in_units, 1))
        return (whole >= _LEAST_SECONDS) & (part > _MOSTLY * whole)

    return position.mask(defence & usually(defencemen > 2), "F").mask(forward & usually(forwards > 3), "D")
