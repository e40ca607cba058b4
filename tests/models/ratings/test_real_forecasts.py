"""Forecasts and values against what came of real seasons. See `real_figures` for each measure."""

import pytest

import hockeytui
from tests.models.ratings import real_figures
from tests.shared import SAMPLES

pytestmark = pytest.mark.seasons
FOLDERS = [
    "2011-12", "2012-13", "2013-14", "2018-19", "2018-19-hockey-scraper", "2019-20", "2019-20-hockey-scraper",
]  # fmt: skip


@pytest.fixture(scope="module")
def db(real_folder, tmp_path_factory):
    db = hockeytui.open(tmp_path_factory.mktemp("real-forecasts") / "hockey.db")
    db.import_files([real_folder(name) for name in FOLDERS])
    db.import_files(SAMPLES / "people" / "moneypuck-players.csv", SAMPLES / "people" / "nhl-rosters.csv.gz")
    return db


@pytest.fixture(scope="module")
def pairs(db):
    return real_figures.pair_forecasts(db)


def test_game_forecasts_come_close_to_the_market_and_beat_elo(db):
    losses = real_figures.game_forecasts(db).loc[["2012-13", "2013-14", "2019-20"]].mean()
    assert losses["ratings"] <= losses["market"] + 0.002
    assert losses["ratings"] < losses["elo"] < losses["home-ice"]


def test_the_pair_forecast_beats_corsi(pairs):
    half = pairs.loc["half"]
    assert half["r"][["2011-12", "2013-14"]].mean() >= 0.30
    assert (half["r"] - half["corsi"]).mean() >= 0.04


@pytest.mark.parametrize("name", ["2011-12", "2012-13", "2013-14", "2018-19", "2019-20"])
def test_the_pair_forecast_is_in_future_goals(pairs, name):
    assert 0.6 <= pairs["slope"]["half", name] <= 1.4


# With the season before as its only prior, the forecast had these correlations.
@pytest.mark.parametrize(("name", "to_beat"), [("2013-14", 0.304), ("2019-20", 0.215)])
def test_early_in_a_season_memory_helps_and_is_not_too_sure(pairs, name, to_beat):
    assert pairs["r"]["early", name] > to_beat
    assert 0.85 <= pairs["slope"]["early", name] <= 1.15


def test_projections_beat_last_season_and_a_weighted_mean(db):
    figures = real_figures.projections(db)
    for column in ("rating_net", "value_goals"):
        assert figures.loc[column, "error"].mean().idxmin() == "projection"
        assert figures.loc[column, "r"].mean().idxmax() == "projection"


def test_teams_values_follow_their_goal_difference(db):
    sums = real_figures.team_sums(db)
    assert (sums["r"] >= 0.92).all() and sums["slope"].between(0.85, 1.2).all()


def test_the_finalists_are_near_the_top(db):
    assert (real_figures.finalists(db)["median"][["Hart", "Norris"]] <= 4).all()


def test_goalies_get_what_they_saved_and_their_official_records(db):
    goalies = real_figures.goalies(db)
    assert (goalies["r"] >= 0.9).all()
    with_shifts = goalies.loc[:"2013-14"]
    assert with_shifts["equal"].equals(with_shifts["goalies"])


def test_ratings_are_in_next_season_s_goals(db):
    assert real_figures.FIGURES["ratings"](db)["slope"].between(0.8, 1.2).all()


def test_projected_points_beat_last_season_and_a_weighted_mean(db):
    errors = real_figures.scoring(db)[["projection", "last season", "weighted mean"]]
    assert (errors.idxmin(axis=1) == "projection").all()


def test_karlsson_and_crosby_are_among_the_best_of_2013_14(db):
    players = db.table("players", season="2013-14").sort_values("value_goals", ascending=False)
    best = players.groupby("group").head(5)["name"].tolist()
    assert "Erik Karlsson" in best and "Sidney Crosby" in best
