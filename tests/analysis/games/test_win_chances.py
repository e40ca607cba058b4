"""The chance of winning in the plays table."""

import numpy as np
import pytest

import hockeytui
from models.evaluation.calibration import calibration_bins
from models.win_probability.chances import win_chances
from models.win_probability.clock import sudden_death
from tests.leagues import load_season


def plays_and_winners(db):
    plays = hockeytui.open(db).table("plays")
    winner = plays["game_id"].map(load_season(db).games.set_index("game_id")["winner"])
    return plays, winner, plays["game_id"] != plays["game_id"].shift(-1)


def test_games_end_with_their_winner_and_goals_swing_towards_the_scorer(small_db):
    plays, winner, last = plays_and_winners(small_db)
    decided = last & (winner != "")
    assert decided.sum() > 30
    assert plays["win_probability"][decided].tolist() == (winner[decided] == "home").tolist()
    assert plays["win_probability"].between(0, 1).all()
    goals = plays[(plays["type"] == "goal") & (plays["home_lead"].abs() < 2)]
    assert ((goals["win_swing"] > 0) == goals["is_home"]).all()


def test_a_real_season_is_calibrated(real_db):
    """Every game opens at home ice alone, so that the errors of the game forecasts stay out of it."""
    season = load_season(real_db("2013-14"))
    after = win_chances(season, sudden_death(300, 4)).after
    game = season.events["game"].to_numpy()
    won = (season.games["winner"] == "home").to_numpy()[game]
    last = np.diff(game, append=-1) != 0
    assert after[last].tolist() == won[last].tolist()
    fifths = calibration_bins(after[~last], won[~last], 5)
    assert fifths["scored_rate"].to_numpy() == pytest.approx(fifths["expected_rate"].to_numpy(), abs=0.035)
    assert not (np.abs(after - won) == 1).any()
