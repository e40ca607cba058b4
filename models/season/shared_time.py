"""The sums behind the pairs paper's figures, which count only games with a minute together."""

import numpy as np
import pandas as pd
from scipy import sparse

from models.season.on_ice import OnIce

LEAST_SECONDS = 60


def shared_time_sums(on_ice: OnIce, values: pd.DataFrame, chosen: np.ndarray) -> pd.DataFrame:
    """(Q,) sums of each column of `values` (2S,) over the `chosen` rows; one column is `seconds`.

    NAME covers the whole season. In the games in which the pair had a minute together, together_NAME covers
    that time, and apart_NAME each player's time without the other, added up.
    """
    season = on_ice.season
    pairs = on_ice.pair_table
    where = season.sides.unit[chosen], on_ice.team_game[chosen]
    shape = len(season.units), 2 * len(season.games)
    by_unit = {name: sparse.csr_array((values[name].to_numpy()[chosen], where), shape) for name in values}
    by_pair = {name: on_ice.pairs.tocsr() @ sums for name, sums in by_unit.items()}
    counted = by_pair["seconds"] >= LEAST_SECONDS
    pair, game = counted.tocoo().coords
    first, second = on_ice.pair_members[pair].T
    columns = {}
    for name in values:
        by_player = (on_ice.players @ by_unit[name]).toarray()
        both = by_player[first, game] + by_player[second, game]
        together = by_pair[name].multiply(counted).sum(axis=1)
        columns[name] = by_pair[name].sum(axis=1)
        columns[f"together_{name}"] = together
        columns[f"apart_{name}"] = np.bincount(pair, both, len(pairs)) - 2 * together
    return pd.DataFrame(columns)
