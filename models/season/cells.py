"""A cell is all of one unit's play in one situation. No scope splits one, and there are fewer than sides."""

from typing import NamedTuple

import numpy as np
import pandas as pd
import scipy.sparse

from models.season import Season
from models.season.on_ice import OnIce
from models.season.scope import Scope
from models.season.situations import PER_TEAM_GAME


class Cells(NamedTuple):
    """C cells, in order of unit."""

    of_side: np.ndarray  # (2S,)
    unit: np.ndarray  # (C,)
    situation: np.ndarray  # (C,)
    team_game: np.ndarray  # (C,) as in `OnIce.player_games`

    @classmethod
    def of(cls, season: Season) -> "Cells":
        n_situations = max(season.n_situations, 1)
        of_side, keys = pd.factorize(season.sides.unit * n_situations + season.side_situation, sort=True)
        unit, situation = (part.astype("i4") for part in np.divmod(keys, n_situations))
        return cls(of_side.astype("i4"), unit, situation, situation // PER_TEAM_GAME)

    def within(self, season: Season, scope: Scope) -> np.ndarray:
        """(C,) whether each is within the scope."""
        return scope.situations(season).take(self.situation)


def in_shared_games(
    on_ice: OnIce, cells: Cells, values: np.ndarray, chosen: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Two (Q,): each player's sum of the `chosen` `values` (C,), in games that his partner dressed for."""
    shape = len(on_ice.season.units), 2 * len(on_ice.season.games)
    where = cells.unit[chosen], cells.team_game[chosen]
    by_game = (on_ice.players @ scipy.sparse.csc_array((values[chosen], where), shape)).toarray()
    shared = on_ice.pair_games.tocoo()

    def total(players: np.ndarray) -> np.ndarray:
        in_each_game = by_game[players[shared.row], shared.col]
        return np.bincount(shared.row, in_each_game, len(players)).astype(float)

    return total(on_ice.pair_members[:, 0]), total(on_ice.pair_members[:, 1])
