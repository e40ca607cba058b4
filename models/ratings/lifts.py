"""Who lifts whom: a partner against the linemates that a player usually has at that partner's position."""

import numpy as np
from scipy import sparse

from models.ratings.result import Ratings, with_bounds


def lifts(
    ratings: Ratings, group: np.ndarray, player: np.ndarray, partner: np.ndarray
) -> dict[str, np.ndarray]:
    """lift_received and lift_given with bounds, for players and partners (n,) of position `group` (P,)."""
    both = _lift(ratings, group, np.append(player, partner), np.append(partner, player))
    received, given = np.split(np.array(both), 2, axis=1)
    return with_bounds("lift_received", *received) | with_bounds("lift_given", *given)


def _lift(
    ratings: Ratings, group: np.ndarray, player: np.ndarray, partner: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Mean and variance of (rating + chemistry) of the partner, less its mean over the usual linemates."""
    pairs = ratings.pairs[ratings.pairs["hours"] > 0]
    size = len(group)
    one = np.append(pairs["first"], pairs["second"])
    other = np.append(pairs["second"], pairs["first"])
    net = np.nan_to_num(ratings.net)
    covariance = ratings.covariance
    chemistry, chemistry_variance = ratings.chemistry_of(one, other)
    mean, variance = ratings.chemistry_of(player, partner)
    mean += ratings.net[partner]
    for position in np.unique(group[partner]):
        hours = np.tile(pairs["hours"], 2) * (group[other] == position)
        share = hours / np.maximum(np.bincount(one, hours, size), 1e-12)[one]
        usual = sparse.csr_array((share, (one, other)), (size, size))
        usual.eliminate_zeros()
        cross = usual @ covariance
        rows = group[partner] == position
        him = player[rows]
        mate = partner[rows]
        mean[rows] -= np.bincount(one, share * (net[other] + chemistry), size)[him]
        # The partner is often one of the usual linemates, and that much of the difference cancels.
        variance[rows] *= 1 - 2 * usual.toarray()[him, mate]
        variance[rows] += np.bincount(one, share**2 * chemistry_variance, size)[him]
        variance[rows] += covariance[mate, mate] - 2 * cross[him, mate] + (usual * cross).sum(axis=1)[him]
    return mean, variance
