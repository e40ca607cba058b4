"""The weights of a game's forecast are learned from earlier games."""

import numpy as np
import pandas as pd
import pytest

from models.ratings.calibration import WEIGHTS, calibrate
from models.ratings.estimate import Estimates
from models.ratings.fit import rate_players
from models.ratings.observed import Observed
from models.ratings.predictions import predict_games
from models.season.on_ice import OnIce


def games_with(stretch, form_weight, count):
    random = np.random.default_rng(0)
    players, form = random.normal(0, 0.6, (2, count))
    margin = 0.25 + stretch * players + form_weight * form + random.normal(0, 2.3, count)
    columns = {"players": players, "form": form, "margin": margin}
    return pd.DataFrame(columns).assign(away_tired=False, home_tired=False)


@pytest.mark.parametrize(("stretch", "form_weight"), [(0.7, 0.0), (1.4, 1.0)])
def test_many_games_bring_the_weights_to_the_truth(stretch, form_weight):
    learned = calibrate(games_with(stretch, form_weight, 50_000), WEIGHTS["usual"])
    assert learned[["stretch", "form_weight"]].tolist() == pytest.approx([stretch, form_weight], abs=0.05)


def test_a_few_games_leave_the_earlier_weights_nearly_alone():
    earlier = WEIGHTS["usual"] * 1.3
    assert calibrate(games_with(0.5, 0, 5), earlier).tolist() == pytest.approx(earlier.tolist(), abs=0.05)


def test_the_next_season_starts_from_what_was_learned_and_has_strengths_on_opening_night(small_season):
    first = rate_players(Estimates.of_season(Observed(OnIce(small_season), year=2028)))
    last = rate_players(Estimates.of_season(Observed(OnIce(small_season), first.memory, 2029)))
    assert last.memory.league["stretch"] == last.game_model.league["stretch"] != 1

    walk = predict_games(Observed(OnIce(small_season), last.memory, 2030))
    opening = walk[small_season.games["date"] == small_season.games["date"].min()]
    strengths = opening[["away_strength", "home_strength"]].to_numpy()
    assert strengths.std() > 0.01
    assert strengths.mean() == pytest.approx(0, abs=0.15)


def test_on_a_league_s_first_night_all_teams_are_average(small_season):
    first = predict_games(Observed(OnIce(small_season))).iloc[0]
    assert [first["away_strength"], first["home_strength"]] == pytest.approx([0, 0], abs=1e-6)
