"""A number for each game that changes whenever anything that the ratings read of that game does.

Players and teams count by their ids, since a newcomer moves everyone's row.
"""

import numpy as np
import pandas as pd
from pandas.util import hash_array, hash_pandas_object

from models.ratings.observed import Observed
from models.ratings.stints import COUNTS, Stints


def game_fingerprints(observed: Observed, group: np.ndarray) -> np.ndarray:
    """(G,) for players in these groups (P,). The earlier seasons count as part of every game."""
    season = observed.on_ice.season
    n_games = len(season.games)
    player = _of_rows(observed.recalled.assign(player_id=season.players["player_id"], group=group))
    unit = observed.on_ice.players.T.astype("u8") @ player
    rows = observed.player_games
    appearances = _of_rows(rows.drop(columns="team").assign(player=player[rows["player"]]))
    parts = [season.games[["date", "away", "home"]], observed.game_totals, observed.schedule]
    games = pd.concat(parts, axis=1).assign(
        appearances=_by_game(appearances, rows["game"].to_numpy(), n_games),
        even=_by_game(_of_stints(observed.stints, unit), observed.stints.game, n_games),
        special=_by_game(_of_stints(observed.power_plays, unit), observed.power_plays.game, n_games),
        league=hash_pandas_object(observed.memory.league).sum(),
    )
    return _of_rows(games)


def _of_rows(frame: pd.DataFrame) -> np.ndarray:
    return hash_pandas_object(frame, index=False).to_numpy()


def _of_stints(stints: Stints, unit: np.ndarray) -> np.ndarray:
    """(N,) given the fingerprints of the units (U,)."""
    columns = [*unit[stints.unit], stints.home, stints.lead, stints.late, stints.zone]
    columns += [side[:, count] for side in stints.counts for count in range(len(COUNTS))]
    return _of_rows(pd.DataFrame(dict(enumerate(columns)), copy=False))


def _by_game(fingerprints: np.ndarray, game: np.ndarray, n_games: int) -> np.ndarray:
    """(G,) sums, which wrap around. Hashing again keeps two rows from trading values unnoticed."""
    sums = np.zeros(n_games, "u8")
    np.add.at(sums, game, hash_array(fingerprints))
    return sums
