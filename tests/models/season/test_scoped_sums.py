"""Sums that are corrected from an earlier scope's, against sums read straight from the sides."""

import math

import numpy as np
import pytest

from models.season.cells import Cells
from models.season.on_ice import OnIce, build_ledger, exactly_summable
from models.season.scope import Scope
from models.season.scoped_sums import ScopedSums

SCOPES = [
    Scope(),
    Scope(strength="5v5"),
    Scope(last=5),
    Scope(last=4),
    Scope(last=4, venue="home"),
    Scope(score="tied"),
    Scope(strength="sh", score="leading"),
    Scope(opponent="nobody"),
]


@pytest.fixture
def values(small_season):
    random = np.random.default_rng(0)
    size = len(small_season.events)
    return {"impact": random.normal(size=size) * 10.0 ** random.integers(-6, 2, size)}


def scoped_sums(season, values):
    cells = Cells.of(season)
    ledger = build_ledger(season, values, cells.of_side).to_numpy(copy=True)
    return ScopedSums(cells, ledger, season.n_situations), ledger


def test_earlier_scopes_leave_no_trace_in_any_digit(small_season, values):
    season = small_season
    on_ice = OnIce(season)
    by_side = build_ledger(season, values)
    sums, _ = scoped_sums(season, values)
    for number in np.random.default_rng(1).integers(len(SCOPES), size=60):
        scope = SCOPES[number]
        by_unit = on_ice.by_unit(by_side, scope.sides(season)).to_numpy()
        for name, units in (("pairs", on_ice.pairs), ("players", on_ice.players), (None, on_ice.pairs[:3])):
            np.testing.assert_array_equal(sums.within(scope.situations(season), units, name), units @ by_unit)


def test_a_scope_near_a_recent_one_reads_only_the_cells_that_differ(small_season, values):
    season = small_season
    players = OnIce(season).players
    wider = Scope(last=5).situations(season)
    narrower = Scope(last=4).situations(season)
    sums, ledger = scoped_sums(season, values)
    expected = sums.within(narrower, players)
    sums.within(wider, players, "players")

    ledger[narrower[Cells.of(season).situation]] = np.nan
    np.testing.assert_array_equal(sums.within(narrower, players, "players"), expected)


@pytest.mark.parametrize("scale", [1e-9, 1, 1e9])
def test_values_that_sum_exactly_have_hardly_moved(scale):
    values = np.random.default_rng(2).exponential(scale, 10_000)
    rounded = exactly_summable(values)
    assert np.abs(rounded - values).max() <= values.sum() * 2.0**-52
    assert np.cumsum(rounded)[-1] == np.cumsum(rounded[::-1])[-1] == math.fsum(rounded)
    assert np.cumsum(values)[-1] != math.fsum(values)


@pytest.mark.parametrize("values", [[], [0.0], [1.0, 59.0, 1200.0]])
def test_whole_numbers_are_not_rounded(values):
    assert exactly_summable(np.array(values)).tolist() == values


def test_many_small_steps_do_not_push_out_a_distant_scope(small_season, values):
    season = small_season
    players = OnIce(season).players
    sums, ledger = scoped_sums(season, values)
    at_home = Scope(venue="home").situations(season)
    expected = sums.within(at_home, players, "players")
    stepping = Scope(venue="away").situations(season)
    for left_out in np.flatnonzero(stepping)[:40]:
        stepping = stepping & (np.arange(len(stepping)) != left_out)
        sums.within(stepping, players, "players")

    ledger[:] = np.nan
    np.testing.assert_array_equal(sums.within(at_home, players, "players"), expected)
