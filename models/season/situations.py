"""A situation is one team, in one game, at one strength and one state of the score.

A scope is a choice among a season's 24G situations. So whatever has been summed by situation once can be
summed for any scope without reading the plays again.
"""

from typing import TypeAlias

import numpy as np
import scipy  # it loads `sparse` at first use, so that importing games need not wait for that

N_STRENGTHS = 4
N_SCORES = 3  # trailing, tied, leading
PER_TEAM_GAME = N_STRENGTHS * N_SCORES

# (n, 24G) an amount for each of n players or groups, in each situation.
Tally: TypeAlias = "scipy.sparse.coo_array | scipy.sparse.csr_array"


def situation_of(game: np.ndarray, home: np.ndarray, strength: np.ndarray, lead: np.ndarray) -> np.ndarray:
    """The place in an array of shape (G, 2, strengths, scores), flattened. `lead` is the team's own."""
    team_game = 2 * game.astype("i4") + home
    return (team_game * N_STRENGTHS + strength) * N_SCORES + np.sign(lead).astype("i4") + 1


def tally(who: np.ndarray, situation: np.ndarray, amounts: np.ndarray, shape: tuple[int, int]) -> Tally:
    """From three arrays of one length. An entry whose `who` is -1, or whose amount is NaN, is left out."""
    amounts = amounts.astype(float, copy=False)
    counts = (who >= 0) & ~np.isnan(amounts)
    if not counts.all():
        who, situation, amounts = (values[counts] for values in (who, situation, amounts))
    where = (who.astype("i4", copy=False), situation.astype("i4", copy=False))
    return scipy.sparse.coo_array((amounts, where), shape)


def total(amounts: Tally, chosen: np.ndarray) -> np.ndarray:
    """(n,) a tally's sums over the `chosen` (24G,) situations."""
    return np.atleast_1d(amounts @ chosen)
