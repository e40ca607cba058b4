"""Ratings, chemistry and forecasts against a simulated league's truth."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from hockeytui.demo.league import LeagueSpec
from models.ratings.fit import fit_ratings
from models.ratings.observed import Observed
from models.ratings.result import BETTER, UNCLEAR
from models.season.on_ice import OnIce
from tests.leagues import import_league, load_season
from tests.models.ratings.redrawn import coverage

# About what real seasons show, for skaters and for pairs.
REALISTIC = LeagueSpec(finishing_sd=0.1, chemistry_sd=0.07, planted_chemistry=0)


def rated(season, memory=None):
    return fit_ratings(Observed(OnIce(season), memory))[0]


def simulate(spec, factory):
    """The season, and its fitted players and pairs with the truth beside them."""
    db = factory.mktemp("ratings") / "hockey.db"
    league, season = import_league(spec, db), load_season(db)
    ratings, ids = rated(season), season.players["player_id"].astype(int).to_numpy()
    known = pd.DataFrame(map(vars, league.players)).set_index("id").loc[ids].reset_index()
    truth = pd.DataFrame({"offence": known["offence"] + known["finishing"], "defence": known["defence"]})
    hours, position = ratings.players["hours"], known["position"] == "D"
    average = truth.mul(hours, axis=0).groupby(position).transform("sum")
    truth -= average.div(hours.groupby(position).transform("sum"), axis=0)
    players = pd.concat([ratings.players, truth.assign(net=truth.sum(axis=1))], axis=1)
    pairs = ratings.pairs[ratings.pairs["hours"] > 0]
    keys = zip(ids[pairs["first"]], ids[pairs["second"]], strict=True)
    return season, players, pairs.assign(truth=[league.chemistry[key] for key in keys])


@pytest.fixture(scope="module")
def realistic(tmp_path_factory):
    return simulate(REALISTIC, tmp_path_factory)


def test_intervals_cover_the_truth_nine_times_in_ten(realistic):
    """Over several leagues, since all the intervals of one share its estimated spreads."""
    shares = pd.DataFrame([coverage(realistic[0], seed) for seed in range(8)]).mean()
    assert shares.between(0.85, 0.95).all(), shares


def test_ratings_follow_the_truth_in_goals(realistic):
    players = realistic[1].query("hours > 0")
    np.testing.assert_allclose(players["rating_offence"] + players["rating_defence"], players["rating_net"])
    for part in ("offence", "defence", "net"):
        assert players[f"rating_{part}"].corr(players[part]) > 0.5
        assert 0.7 < np.polyfit(players[f"rating_{part}"], players[part], 1)[0] < 1.3


def test_earlier_games_as_a_prior_sharpen_a_young_season(realistic):
    season, players, _ = realistic
    late = np.arange(len(season.games)) >= len(season.games) - 32
    memory = fit_ratings(Observed(OnIce(season.only_games(~late))))[1].memory
    alone, helped = (rated(season.only_games(late), past).players["rating_net"] for past in (None, memory))
    assert helped.corr(players["net"]) > alone.corr(players["net"]) + 0.1


def test_strong_chemistry_is_found_and_no_other(tmp_path_factory):
    pairs = simulate(LeagueSpec(teams=6, planted_chemistry=3), tmp_path_factory)[2]
    planted = pairs["truth"] > 0
    assert pairs["chemistry_verdict"][planted].tolist() == [BETTER] * 3
    assert pairs["chemistry"][planted].between(2, 4).all()
    assert (pairs["chemistry_verdict"][~planted] != UNCLEAR).mean() <= 0.01


def test_without_chemistry_hardly_any_pair_gets_a_verdict(tmp_path_factory):
    pairs = simulate(LeagueSpec(teams=6, planted_chemistry=0), tmp_path_factory)[2]
    assert (pairs["chemistry_verdict"] != UNCLEAR).mean() <= 0.01


def test_one_game_gives_wide_intervals(one_game_db):
    ratings = rated(load_season(one_game_db))
    players, pairs = ratings.players.query("hours > 0"), ratings.pairs.query("hours > 0")
    assert len(players) == 36
    assert (players["rating_net_low"] < 0).all() and (players["rating_net_high"] > 0).all()
    assert (pairs["projected_high"] - pairs["projected_low"] > 1).all()
    assert set(pairs["chemistry_verdict"]) == {UNCLEAR}


def test_a_minute_without_a_shot_gives_wide_intervals(one_game_db):
    season = load_season(one_game_db)
    events = season.events.assign(stint=-1)
    players = rated(replace(season, stints=season.stints[:1], events=events)).players.query("hours > 0")
    assert len(players) == 10
    assert (players["rating_net_high"] - players["rating_net_low"]).min() > 0.3


def test_without_games_everything_is_unknown(small_season):
    nothing = small_season.only_games(np.zeros(len(small_season.games), bool))
    ratings = rated(nothing)
    assert ratings.players.drop(columns=["hours", "age"]).isna().all(axis=None)
    assert ratings.pairs[["chemistry", "projected_net_per60", "neutral_low"]].isna().all(axis=None)
