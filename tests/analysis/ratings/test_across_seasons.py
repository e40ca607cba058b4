"""Memory, --as-of and the predictions as a user meets them: nothing depends on order, or on later games."""

import shutil
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import hockeytui
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.demo.files import write_season
from hockeytui.demo.league import make_league
from tests.leagues import SMALL

YEARS = (2027, 2029, 2030)
GAMES_BY_THEN = 10
DAY = "2030-10-17"


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    root = tmp_path_factory.mktemp("seasons")
    for year in YEARS:
        write_season(make_league(replace(SMALL, start_year=year, games_per_team=8)), root / str(year))
    return {year: root / str(year) for year in YEARS}


def until_then(folders):
    return sorted(folders[2030].iterdir())[: 2 * GAMES_BY_THEN]


@pytest.fixture(scope="module")
def whole(folders, tmp_path_factory):
    """Imported and fitted oldest first."""
    db = hockeytui.open(tmp_path_factory.mktemp("whole") / "hockey.db")
    for folder in folders.values():
        db.import_files(folder)
        db.table("projections")
    return db


@pytest.fixture(scope="module")
def shortened(folders, tmp_path_factory):
    """Only the games until DAY, imported newest first, with no earlier season fitted."""
    db = hockeytui.open(tmp_path_factory.mktemp("shortened") / "hockey.db")
    for files in (until_then(folders), folders[2029], folders[2027]):
        db.import_files(files)
    return db


def copy_of(db, tmp_path):
    return hockeytui.open(shutil.copy(db.path, tmp_path / "copy.db"))


@pytest.mark.parametrize(
    "table", ["players", "pairs", "lines", "goalies", "projections", "comparables", "predictions", "coverage"]
)
def test_as_of_equals_a_database_of_the_games_until_then(whole, shortened, table):
    expected = shortened.table(table)
    assert len(expected)
    pd.testing.assert_frame_equal(whole.table(table, as_of=DAY), expected, check_exact=True)


def test_a_line_up_as_of_a_date_equals_that_database_s(whole, shortened):
    then, expected, now = (
        db.lineup("ALD", **filters).tables["lineup"]
        for db, filters in ((whole, {"as_of": DAY}), (shortened, {}), (whole, {}))
    )
    pd.testing.assert_frame_equal(then, expected)
    assert not then.equals(now)


def test_a_pooled_model_as_of_a_date_learns_from_no_later_season(whole, tmp_path):
    db = copy_of(whole, tmp_path)
    options = {"season": "2029-30", "model": "rule", "pool": "league"}
    with_later = db.table("actions", **options)
    then = db.table("actions", as_of="2030-08-01", **options)
    db.remove("2030-31")
    pd.testing.assert_frame_equal(then, db.table("actions", **options))
    assert not then.equals(with_later)


def test_as_of_stores_nothing_and_chooses_the_season_of_its_date(whole):
    before = Library(whole.path).stamp()
    assert set(whole.table("projections", as_of="2029-10-10")["season"]) == {"2029-30"}
    assert Library(whole.path).stamp() == before
    summer = whole.table("projections", as_of="2030-08-01")
    pd.testing.assert_frame_equal(summer, whole.table("projections", season="2029-30"))
    with pytest.raises(ValueError, match="No game of 2030-31 is dated 2030-08-01 or earlier"):
        whole.table("players", season="2030-31", as_of="2030-08-01")


def test_the_app_s_library_fits_a_past_date_by_itself(whole, shortened):
    view = Library(whole.path).view(Filters(as_of=DAY))
    assert len(view.season.games) == GAMES_BY_THEN
    ratings = view.frame("ratings", "rating_players")["rating_net"].set_axis(view.players["player_id"])
    expected = shortened.table("players").set_index("player_id")["rating_net"]
    np.testing.assert_array_equal(ratings[expected.index], expected)


def test_removing_later_games_moves_no_earlier_prediction(whole, shortened):
    full = whole.table("predictions")
    assert len(full) > GAMES_BY_THEN and full["home_win_probability"].std() > 0.002
    pd.testing.assert_frame_equal(full[:GAMES_BY_THEN], shortened.table("predictions"), rtol=0, atol=1e-9)


def test_no_order_of_imports_and_fits_changes_a_figure(whole, shortened, folders, tmp_path):
    db = copy_of(shortened, tmp_path)
    db.table("projections")
    db.import_files(folders[2030])
    db.table("projections", season="2029-30")
    for table in ("projections", "comparables"):
        pd.testing.assert_frame_equal(db.table(table), whole.table(table), check_exact=True)


def test_the_oldest_season_counts_across_a_gap_and_so_do_birth_dates(whole, tmp_path):
    db = copy_of(whole, tmp_path)
    before = db.table("projections").set_index("player_id")
    db.remove("2027-28")
    forgotten = db.table("projections").set_index("player_id").loc[before.index]
    assert (forgotten["rating_net"] - before["rating_net"]).abs().max() > 0.005
    (tmp_path / "people.csv").write_text("player_id,birth_date\n9000001,1990-01-01\n")
    db.import_files(tmp_path / "people.csv", league="Simulated")
    aged = db.table("projections").set_index("player_id").loc["9000001"]
    assert aged["age"] == 42 and aged["projected_season"] == "2031-32"
    assert aged["rating_net"] < forgotten["rating_net"]["9000001"] - 0.03


def test_war_is_the_value_in_wins(whole):
    players = whole.table("players", model="war")
    assert players["value_wins"].std() > 0.005
    np.testing.assert_allclose(players["direct_impact"], players["value_wins"], atol=1e-9)


def test_pooled_seasons_add_their_values(whole):
    last, before, both = (
        whole.table("players", season=season).set_index("player_id").sort_index()
        for season in ("2030-31", "2029-30", "2029-30..2030-31")
    )
    np.testing.assert_allclose(
        both["value_goals"], last["value_goals"].add(before["value_goals"], fill_value=0)
    )
    np.testing.assert_array_equal(both["rating_pp"][last.index], last["rating_pp"])


def test_dates_that_the_ratings_ignore_are_pointed_out(whole, tmp_path):
    db = hockeytui.open(whole.path)
    db.table("players", to=DAY)
    assert any("ignore --to" in warning and "--as-of" in warning for warning in db.warnings)


def test_the_market_scores_the_predictions_and_never_moves_them(whole, tmp_path):
    db = hockeytui.open(whole.path)
    games = db.table("predictions")
    market = games[["date", "away", "home"]].assign(market_home_probability=0.2 + 0.6 * games["home_won"])
    market[1:].to_csv(tmp_path / "market.csv", index=False)
    beside = db.table("predictions", market=tmp_path / "market.csv")
    pd.testing.assert_frame_equal(beside.drop(columns="market_home_probability"), games)
    assert any(f"lacks 1 of the {len(games)} games" in warning for warning in db.warnings)

    scores = db.table("prediction-test", market=tmp_path / "market.csv").set_index("forecast")
    scored = games[1:].dropna(subset="home_won")
    given = np.where(
        scored["winner"] == scored["home"], scored["home_win_probability"], 1 - scored["home_win_probability"]
    )
    assert scores.index.tolist() == ["ratings", "market", "elo", "home-ice"]
    assert (scores["n"] == len(scored)).all()
    assert scores["log_loss"][:2].tolist() == pytest.approx([-np.log(given).mean(), -np.log(0.8)])
    bins = db.table("prediction-bins", market=tmp_path / "market.csv").query("forecast == 'ratings'")
    assert bins["n"].sum() == len(scored) and bins["expected_home_wins"].is_monotonic_increasing


def test_without_line_ups_games_are_forecast_from_the_teams_earlier_games(folders, tmp_path):
    db = hockeytui.open(tmp_path / "plays.db")
    db.import_files(sorted(folders[2030].glob("*_plays.json"))[:12])
    games = db.table("predictions")
    on_opening_day = games["date"] == games["date"].min()
    assert len(games) == 12 and games["home_win_probability"].between(0.3, 0.8).all()
    assert ((games["home_strength"] == 0) == on_opening_day).all()
    assert set(db.table("projections")["position"]) == {"G"}


def test_predictions_after_more_games_equal_those_of_one_import(whole, shortened, folders, tmp_path):
    walked_from = []

    def progress(stage, done, _):
        if stage == "Walking through the season":
            walked_from.append(done)

    db = hockeytui.open(shutil.copy(shortened.path, tmp_path / "copy.db"), progress=progress)
    db.table("predictions")
    walked_from.clear()
    db.import_files(folders[2030])
    pd.testing.assert_frame_equal(db.table("predictions"), whole.table("predictions"), rtol=0, atol=1e-10)
    assert min(walked_from) == GAMES_BY_THEN


def test_a_night_gives_the_projections_of_a_fresh_fit_even_after_a_new_birth_date(tmp_path):
    write_season(make_league(SMALL), tmp_path / "games")
    files = sorted((tmp_path / "games").iterdir())
    (tmp_path / "people.csv").write_text("player_id,birth_date\n9000001,1990-01-01\n")
    nightly, at_once = (hockeytui.open(tmp_path / name) for name in ("nightly.db", "at_once.db"))
    nightly.import_files(files[:-2])
    nightly.table("projections")
    for db in (nightly, at_once):
        db.import_files(files)
        db.import_files(tmp_path / "people.csv", league="Simulated")

    fresh = at_once.table("projections")
    pd.testing.assert_frame_equal(nightly.table("projections"), fresh, check_exact=True)
