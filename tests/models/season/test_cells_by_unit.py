"""Sums read from the cells, against sums read straight from the sides."""

import numpy as np
import pytest

from models.season.cells import Cells
from models.season.on_ice import OnIce, build_ledger
from models.season.scope import Scope

SCOPES = [
    Scope(),
    Scope(strength="5v5"),
    Scope(last=4, venue="home"),
    Scope(score="tied"),
    Scope(strength="sh", score="leading"),
    Scope(opponent="nobody"),
]


@pytest.mark.parametrize("scope", SCOPES)
def test_cells_and_sides_give_the_same_sums(small_season, scope):
    season = small_season
    values = {"impact": np.random.default_rng(0).normal(size=len(season.events))}
    cells = Cells.of(season)
    ledger = build_ledger(season, values, cells.of_side).to_numpy()
    from_cells = cells.by_unit(ledger, scope.situations(season), len(season.units))
    from_sides = OnIce(season).by_unit(build_ledger(season, values), scope.sides(season))
    np.testing.assert_allclose(from_cells, from_sides, atol=1e-10)
