"""Sums by situation, and by cell, against the same sums read straight from the stints and plays."""

import numpy as np
import pytest

from models.season import OPPOSITE_STRENGTH, STRENGTHS
from models.season.cells import Cells
from models.season.on_ice import OnIce, build_ledger, sum_rows
from models.season.scope import SCORE_SIGNS, Scope

SCOPES = [
    Scope(),
    Scope(strength="pp", venue="away"),
    Scope(strength="5v5", score="trailing", last=3),
    Scope(strength="sh", score="leading"),
]


def admitted(season, scope, game, home, strength, lead):
    chosen = scope.team_games(season)[game, home.astype(int)]
    if scope.strength != "all":
        chosen &= strength == STRENGTHS.index(scope.strength)
    if scope.score != "all":
        chosen &= np.sign(lead) == SCORE_SIGNS[scope.score]
    return chosen


@pytest.mark.parametrize("scope", SCOPES)
def test_a_scope_chooses_the_sides_and_plays_that_meet_its_conditions(small_season, scope):
    season = small_season
    sides = season.sides
    expected = admitted(season, scope, sides.game, sides.home, sides.strength, sides.lead)
    assert expected.any()
    np.testing.assert_array_equal(scope.sides(season), expected)

    game = season.events["game"].to_numpy()
    lead = season.events["home_lead"].to_numpy() * season.actor_sign
    own = admitted(season, scope, game, season.actor_sign > 0, season.event_strength, lead)
    opposite = OPPOSITE_STRENGTH[season.event_strength]
    opposed = admitted(season, scope, game, season.actor_sign < 0, opposite, -lead)
    np.testing.assert_array_equal(scope.events(season), own & season.is_action)
    np.testing.assert_array_equal(scope.events(season, opponent=True), opposed & season.is_action)


@pytest.mark.parametrize("scope", SCOPES)
def test_cells_and_tallies_give_the_sums_of_the_sides(small_season, scope):
    season = small_season
    impact = np.random.default_rng(0).normal(size=len(season.events))
    impact[::7] = np.nan
    on_ice = OnIce(season)
    cells = Cells.of(season)
    assert len(cells.unit) < len(cells.of_side)

    by_cell = build_ledger(season, {"impact": impact}, cells.of_side)
    by_side = build_ledger(season, {"impact": impact})
    np.testing.assert_allclose(
        sum_rows(by_cell, cells.unit, len(season.units), cells.within(season, scope)),
        on_ice.by_unit(by_side, scope.sides(season)),
        atol=1e-9,
    )
    np.testing.assert_allclose(
        on_ice.pair_direct_tally(impact) @ scope.situations(season),
        on_ice.pair_direct(impact, scope.sides(season)),
        atol=1e-9,
    )


def test_last_games_are_counted_for_each_team(small_season):
    chosen = Scope(last=2).team_games(small_season)
    for team in set(small_season.game_teams.flat):
        assert chosen[small_season.game_teams == team].tolist()[-3:] == [False, True, True]
        assert chosen[small_season.game_teams == team].sum() == 2
