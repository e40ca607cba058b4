from itertools import combinations

import numpy as np
import pytest

from models.ratings.swaps import best_swaps


@pytest.mark.parametrize("seed", range(5))
def test_the_best_swaps_equal_a_plain_search(seed):
    random = np.random.default_rng(seed)
    values = random.normal(size=(7, 7))
    values += values.T
    values[0, 5] = values[5, 0] = -np.inf
    shares = np.array([0.5, 0.3, 0.2])

    def swapped(order, places):
        order = list(order)
        for one, other in places:
            order[one], order[other] = order[other], order[one]
        return tuple(order)

    def worth(order):
        lines = [values[order[place], order[place + 1]] for place in (0, 2, 4)]
        pairs = [set(order[place : place + 2]) for place in (0, 2)]
        renamed = {2, 3} in pairs[:1] or {4, 5} in pairs
        return -np.inf if order[6] == 2 or renamed else shares @ lines

    permitted = np.ones((7, 4), bool)
    permitted[2, -1] = False
    reached = {tuple(range(7))}
    for count, swaps in enumerate(best_swaps(values, shares, permitted, 3)):
        assert len(swaps.places) <= count
        assert swaps.value == pytest.approx(max(map(worth, reached)))
        assert swaps.value == pytest.approx(worth(swapped(range(7), swaps.places)))
        reached |= {swapped(order, [pair]) for order in reached for pair in combinations(range(7), 2)}
