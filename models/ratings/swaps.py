"""The best that one, two or three swaps can make of a line-up, by trying them all."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from models.ratings.lineup import promoted_whole, ranks_of


class Swaps(NamedTuple):
    places: tuple[tuple[int, int], ...]  # in order, the two places whose players trade them
    value: float  # of the line-up afterwards; -inf if no line-up is allowed


def best_swaps(values: np.ndarray, shares: np.ndarray, permitted: np.ndarray, most: int) -> list[Swaps]:
    """The best 0, 1, ... `most` swaps. Each is no longer than it need be, so it may repeat the one before.

    Player i of n starts in place i. The places are the first line's, the second's and so on, then the bench.
    `values` (n,) * size has every line's value in any order, and -inf where it is not allowed.
    It maximises Σ `shares` (slots,) · value. `permitted` (n, slots + 1) is where each player may end up.
    No line moves up whole, which would only rename it.
    """
    shares = np.maximum(shares, 1e-12)  # 0 · -inf is no number
    size = values.ndim
    dressed = len(shares) * size
    line_of = np.minimum(np.arange(len(values)) // size, len(shares))
    rank = ranks_of(shares)
    former = np.append(rank, -1).astype("i1")[line_of]
    moves = [pair for pair in combinations(range(len(values)), 2) if line_of[pair[0]] != line_of[pair[1]]]
    reorderings = np.tile(np.arange(len(values)), (len(moves), 1))
    for reordering, (one, other) in zip(reorderings, moves, strict=True):
        reordering[[one, other]] = other, one

    def worth(orders: np.ndarray) -> np.ndarray:
        lines = orders[:, :dressed].reshape(len(orders), len(shares), size)
        total = values[tuple(np.moveaxis(lines, 2, 0))] @ shares
        renames = promoted_whole(former[lines], rank).any(axis=1)
        return np.where(permitted[orders, line_of].all(axis=1) & ~renames, total, -np.inf)

    orders = np.arange(len(values), dtype="i2")[None]  # who is in each place, for each line-up reached
    paths: list[tuple[tuple[int, int], ...]] = [()]
    best = [Swaps((), float(worth(orders)[0]))]
    for count in range(1, most + 1):
        if not moves:
            best.append(best[-1])
            continue
        orders = orders[:, reorderings].reshape(-1, len(values))
        worths = worth(orders)
        parent, move = divmod(int(worths.argmax()), len(moves))
        found = Swaps((*paths[parent], moves[move]), float(worths.max()))
        best.append(found if found.value > best[-1].value + 1e-9 else best[-1])
        if count < most:
            # Many paths lead to the same lines, and one of them is enough to go on from.
            _, distinct = np.unique(line_of[orders.argsort(axis=1)], axis=0, return_index=True)
            orders = orders[distinct]
            paths = [(*paths[row // len(moves)], moves[row % len(moves)]) for row in distinct]
    return best
