"""A game's chance from two line-ups, and the walk through a season."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from models.evaluation.game_baselines import baseline_chances
from models.evaluation.game_scores import calibration_slope, score_chances
from models.ratings.calibration import schedule_of
from models.ratings.estimate import Estimates
from models.ratings.fit import rate_players
from models.ratings.game_chance import Dressed
from models.ratings.observed import Observed
from models.ratings.predictions import predict_games, refits
from models.season.on_ice import OnIce


@pytest.fixture(scope="module")
def model(small_season):
    return rate_players(Estimates.of_season(Observed(OnIce(small_season)))).game_model


@pytest.fixture(scope="module")
def dressed(small_season):
    rows = small_season.appearances.query("game == 0 and home")
    skaters = rows["player"][rows["position"] != "G"].tolist()
    return Dressed(small_season.games["home"][0], skaters, rows["player"][rows["starter"]].tolist())


def chances(season):
    return predict_games(Observed(OnIce(season)))["home_win_probability"].to_numpy()


def test_between_equals_only_home_ice_and_rest_count(model, dressed):
    rested = model.forecast(dressed, dressed)
    assert rested.home_margin == pytest.approx(model.league["home_edge"])
    assert 0.52 < rested.home_win_probability < 0.58
    tired = model.forecast(dressed, dressed._replace(tired=True))
    assert tired.home_margin == pytest.approx(rested.home_margin - model.league["rest_edge"])


def test_a_better_goalie_raises_the_chance_by_what_he_saves(model, dressed):
    saving = model.players["goalie"][model.players["in_goal"]]
    best, worst = (dressed._replace(goalies=[row]) for row in (saving.idxmax(), saving.idxmin()))
    saved = (saving.max() - saving.min()) * model.league["guarded_xg"]
    assert model.change(worst, best).mean == pytest.approx(saved)
    assert model.forecast(worst, best).home_margin == pytest.approx(
        model.league["home_edge"] + model.league["stretch"] * saved
    )


def test_a_change_is_the_difference_in_strength_and_no_change_is_certain(model, dressed):
    outsider = next(
        row for row in np.flatnonzero(~model.players["in_goal"])[::-1] if row not in dressed.skaters
    )
    after = dressed._replace(skaters=[outsider, *dressed.skaters[1:]])
    change = model.change(dressed, after)
    assert model.league["stretch"] * change.mean == pytest.approx(
        model.strength(after).sum() - model.strength(dressed).sum()
    )
    assert change.variance > 0
    assert model.change(dressed, dressed).variance == pytest.approx(0)


def test_a_game_s_own_plays_and_ice_times_move_no_forecast_until_the_next_day(small_season):
    game = refits(small_season.games["date"].to_numpy())[-3]
    events = small_season.events
    stints = small_season.stints
    rout = small_season.is_type("shot") & (events["game"] >= game) & (events["home"] == 1)
    changed = replace(
        small_season,
        events=events.assign(type=events["type"].mask(rout, "goal")),
        stints=stints.assign(seconds=stints["seconds"].mask(stints["game"] >= game, 7)),
        # These are settled on the whole season.
        players=small_season.players.assign(position="F"),
    )
    moved = ~np.isclose(chances(small_season), chances(changed), rtol=0, atol=1e-10)
    dates = small_season.games["date"]
    assert not moved[dates <= dates[game]].any()
    assert moved[-1]


def test_refits_wait_for_a_new_day():
    dates = np.repeat([f"2030-10-{day:02d}" for day in range(1, 11)], 3)
    assert refits(dates) == [0, 3, 6, 9, 12, 15, 18, 24, 30]
    assert refits(dates[:20]) == [0, 3, 6, 9, 12, 15, 18, 20]


def test_a_team_is_tired_on_the_day_after_a_game(small_season):
    three = small_season.only_games(np.arange(len(small_season.games)) < 3)
    games = three.games.assign(
        date=["2030-10-01", "2030-10-02", "2030-10-04"], away=list("ACB"), home=list("BAA")
    )
    tired = schedule_of(replace(three, games=games))[["away_tired", "home_tired"]]
    assert tired.to_numpy().tolist() == [[False, False], [False, True], [False, False]]


def test_the_baselines_learn_only_from_earlier_days():
    games = pd.DataFrame(
        {
            "year": [1, 1, 1, 2],
            "date": list("aabc"),
            "away": list("BDBB"),
            "home": list("ACAA"),
            "winner": "home",
        }
    )
    home_ice, elo = baseline_chances(games).to_numpy().T
    np.testing.assert_allclose(home_ice, [0.55, 0.55, 112 / 202, 113 / 203])
    first = 1 / (1 + 10 ** (-35 / 400))
    lead = 16 * (1 - first)
    second = 1 / (1 + 10 ** (-(35 + lead) / 400))
    after_summer = 2 / 3 * (lead + 16 * (1 - second))
    np.testing.assert_allclose(elo, [first, first, second, 1 / (1 + 10 ** (-(35 + after_summer) / 400))])


def test_scores_of_known_chances():
    scores = score_chances(np.array([0.8, 0.4]), np.array([1, 1]), reference=np.array([0.5, 0.5]))
    assert scores["log_loss"] == pytest.approx(-np.log(0.32) / 2)
    assert scores["vs_ratings"] == pytest.approx(np.log(0.25 / 0.32) / 2)
    assert [scores["brier"], scores["called_pct"]] == pytest.approx([0.2, 50])
    assert np.isnan(scores["calibration_slope"])


def test_chances_twice_too_bold_have_a_slope_of_a_half():
    random = np.random.default_rng(0)
    odds = random.normal(size=20_000)
    won = random.random(len(odds)) < 1 / (1 + np.exp(-odds / 2))
    assert calibration_slope(1 / (1 + np.exp(-odds)), won) == pytest.approx(0.5, abs=0.05)
