"""Builds `Valuation.scores`, for the metrics that value time on the ice rather than actions."""

import numpy as np
import pandas as pd
from scipy import sparse

from models.errors import ModelError
from models.season import STRENGTHS, Season
from models.season.on_ice import OnIce


def require_lineups(season: Season, metric: str) -> None:
    if season.unit_players.empty or season.stints.empty:
        raise ModelError(f"{metric} needs to know who was on the ice. Import the shifts of these games.")


def sum_by_player_game(season: Season, **values: np.ndarray) -> pd.DataFrame:
    """Sums of each (2S,) array over the time that a skater was on the ice.

    A row for every game, side, strength and player with any stint, so that 0 differs from unknown.
    """
    sides = season.sides
    shape = len(season.games), 2, len(STRENGTHS)
    row = np.ravel_multi_index((sides.game, sides.home.astype(int), sides.strength), shape)
    members = OnIce(season).players.T

    def summed(column: np.ndarray) -> sparse.csr_array:
        by_unit = sparse.csr_array((column, (row, sides.unit)), (np.prod(shape), len(season.units)))
        return by_unit @ members

    present = summed(np.ones(len(sides.game))).sorted_indices().tocoo()
    game, home, strength = np.unravel_index(present.row, shape)
    keys = {
        "game": game.astype("i4"),
        "player": present.col.astype("i4"),
        "home": home.astype(bool),
        "strength": strength.astype("i1"),
    }
    sums = {name: summed(column)[present.row, present.col] for name, column in values.items()}
    return pd.DataFrame(keys | sums)
