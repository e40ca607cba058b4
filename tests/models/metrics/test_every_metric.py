"""What holds for several metrics alike."""

from dataclasses import replace

import numpy as np
import pytest

from models.errors import ModelError
from models.metrics import get_metric, metric_names
from tests.models.plays import first_games, fit, play, season_of, with_events, with_saves_as_goals


@pytest.mark.parametrize("name", ["vaep", "gim"])
def test_a_game_s_own_ending_does_not_change_its_earlier_values(small_season, name):
    season = first_games(small_season, 24 if name == "vaep" else 3)
    game, period = season.events["game"].to_numpy(), season.events["period"].to_numpy()
    before = fit(name, season).impact
    after = fit(name, with_saves_as_goals(season, (game == 0) & (period == 3))).impact
    earlier = (game == 0) & (period < 3)
    np.testing.assert_allclose(before[earlier], after[earlier], atol=1e-6)
    assert np.nanmax(np.abs(before - after)[game == 1]) > 1e-4


@pytest.mark.parametrize("name", metric_names())
def test_a_dense_feed_fits_or_says_what_it_lacks(name):
    kinds = np.random.default_rng(0).choice(["pass", "carry", "shot", "goal"], 300, p=[0.5, 0.3, 0.17, 0.03])
    season = season_of(*(play(kind, game=row // 100, home=row // 3 % 2) for row, kind in enumerate(kinds)))
    season = with_events(season, x=np.nan, y=np.nan, home_skaters=-1, away_skaters=-1)
    season = replace(season, players=season.players.assign(position=""))
    if get_metric(name).values_actions:
        assert np.isfinite(fit(name, season).impact[season.is_type("shot")]).all()
    else:
        with pytest.raises(ModelError, match="who was on the ice"):
            fit(name, season)


@pytest.mark.parametrize("name", ["vaep", "gim"])
def test_one_game_cannot_be_cross_fitted(small_season, name):
    with pytest.raises(ModelError, match="two or more"):
        fit(name, first_games(small_season, 1))
