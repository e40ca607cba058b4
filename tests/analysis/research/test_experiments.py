"""Both papers' experiments as tables."""

import shutil
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import hmean

from hockeytui.analysis.research.correlations_table import correlation_points
from hockeytui.analysis.research.metric_values import MEASURES, metric_labels
from hockeytui.core.filters import Filters
from hockeytui.core.freshness import get_step
from hockeytui.core.glossary import find_term
from hockeytui.core.library import Library
from hockeytui.core.table import get_table
from models.season.pair_curves import smoothed, together_and_apart
from tests.leagues import ONE_GAME, export, import_league, run

TABLES = [
    "correlations", "top-fifty", "rounds", "goalies", "xg-calibration", "top-pairs", "shared-time",
    "time-bins", "time-together", "backtest",
]  # fmt: skip


@pytest.fixture(scope="module")
def library(judged_db, tmp_path_factory):
    db = shutil.copy(judged_db, tmp_path_factory.mktemp("experiments") / "hockey.db")
    run(db, "fit", "--model", "plus-minus", "--model", "eg")
    return Library(db)


@pytest.fixture(scope="module")
def shiftless_db(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shiftless")
    import_league(ONE_GAME, folder / "whole.db")
    run(folder / "hockey.db", "import", *folder.glob("games-*/*_plays.json"))
    run(folder / "hockey.db", "fit")
    export(folder / "hockey.db", "predictions")
    return folder / "hockey.db"


@pytest.fixture(scope="module")
def forecast_game_db(one_game_db, tmp_path_factory):
    db = shutil.copy(one_game_db, tmp_path_factory.mktemp("one-game") / "hockey.db")
    export(db, "predictions")
    return db


def table(library, name, **filters):
    return get_table(name).build(library, Filters(**filters))


def cells(library, **filters):
    return table(library, "correlations", **filters).set_index(["group", "basis", "metric", "measure"])


@pytest.mark.parametrize("name", TABLES)
def test_every_column_is_explained_and_small_seasons_keep_the_columns(
    library, forecast_game_db, shiftless_db, name
):
    full = table(library, name)
    assert len(full)
    assert [column for column in full if not find_term(column)] == []
    assert set(get_table(name).shown) <= set(full)
    assert set(full.get("metric", [])) <= set(metric_labels())
    smaller = [table(Library(db), name) for db in (forecast_game_db, shiftless_db)]
    assert all(list(one) == list(full) for one in [*smaller, table(library, name, start="2099-01-01")])


def test_correlations_cover_the_fitted_models_and_the_nulls(library):
    found = table(library, "correlations")
    assert found["metric"].unique().tolist() == [
        "plus-minus",
        "eg",
        "si",
        "irl-dk",
        "toi",
        "events",
        "attempts",
    ]
    assert found["measure"].unique().tolist() == list(MEASURES)
    assert len(found) == 2 * 2 * 7 * 14


@pytest.mark.parametrize("method", ["pearson", "spearman"])
def test_a_cell_can_be_recomputed_from_the_players_table(library, method):
    players = table(library, "players", model="si", kind="forwards", min_toi=200)
    found = cells(library, method=method, min_toi=200)
    total, rate = (found.loc["forwards", basis, "si", "goals"] for basis in ("totals", "per60"))
    assert total["n"] == len(players)
    assert total["r"] == pytest.approx(players["direct_impact"].corr(players["goals"], method))
    goal_rate = players["goals"] / players["toi_seconds"]
    assert rate["r"] == pytest.approx(players["direct_impact_per60"].corr(goal_rate, method))
    assert total["r_low"] < total["r"] < total["r_high"]


def test_the_points_behind_a_cell_give_its_r_and_name_the_furthest(library):
    cell = "defence", "totals", "irl-dk", "points"
    points = correlation_points(library, Filters(), *cell)
    assert points["metric_value"].corr(points["measure_value"]) == pytest.approx(
        cells(library).loc[cell]["r"]
    )
    distance = points["residual"].abs()
    assert points["outlier"].sum() == 6
    assert distance[points["outlier"]].min() >= distance[~points["outlier"]].max()
    assert points["residual"].sum() == pytest.approx(0, abs=1e-6)


def test_top_fifty_counts_the_defencemen(library):
    best = table(library, "players").head(50)
    row = table(library, "top-fifty").set_index("metric").loc["irl-dk"]
    assert row["defencemen"] == (best["position"] == "D").sum()
    assert row["leaders"].startswith(best["label"][0])


def test_a_round_is_the_players_table_up_to_that_day(library, small_season):
    rounds = table(library, "rounds", kind="forwards").set_index(["metric", "measure", "round"])["r"]
    season = table(library, "players", kind="forwards").set_index("player_id")
    for model in ("irl-dk", "plus-minus"):
        early = table(library, "players", model=model, end=small_season.games["date"].unique()[4])
        values = early.set_index("player_id")["direct_impact"]
        assert rounds[model, "assists", 5] == pytest.approx(values.corr(season["assists"]))
    assert rounds.xs(("auto", 20), level=["measure", "round"]).tolist() == pytest.approx([1] * 7)


def test_goalies_face_every_goal_and_all_the_expected_goals(library):
    goalies, players = table(library, "goalies"), table(library, "players")
    assert goalies["goals_against"].sum() == players["goals"].sum()
    assert goalies["gsax"].sum() == pytest.approx(-players["finishing"].sum())
    assert goalies["gsax"].is_monotonic_decreasing
    killing = table(library, "goalies", strength="sh")["goals_against"].sum()
    assert killing == table(library, "players", strength="pp")["goals"].sum()


def test_top_pairs_are_the_best_five_of_each_kind_by_total(library):
    top, pairs = table(library, "top-pairs"), table(library, "pairs")
    assert top["place"].tolist() == [1, 2, 3, 4, 5] * 3
    best = pairs.loc[pairs["kind"] == "defence", "impact_total"].nlargest(5)
    assert top.loc[top["kind"] == "defence", "impact_total"].tolist() == best.tolist()


def test_figures_1_and_2_describe_the_same_pairs(library):
    who = table(library, "time-together")[["player1_id", "player2_id"]]
    pairs = table(library, "pairs").merge(who)
    minutes = pairs["toi_seconds"] / 60
    curve = table(library, "shared-time").set_index("toi_seconds")
    assert curve.loc[3600, "cdf"] == pytest.approx((minutes <= 60).mean())
    assert curve["ccdf"].iloc[-1] == 0
    bins = table(library, "time-bins").set_index(["figure", "kind", "from_minutes"])
    rates = (pairs["impact_total"] / minutes)[minutes.between(32, 64, "left") & (pairs["kind"] == "mixed")]
    found = bins.loc["total", "mixed", 32][["n", "median", "p75", "p90"]]
    assert found.tolist() == pytest.approx([len(rates), *rates.quantile([0.5, 0.75, 0.9])])


def test_figure_3_leaves_out_pairs_with_less_than_a_minute_together(one_game_db):
    library = Library(one_game_db)
    brief = table(library, "pairs", strength="sh")["toi_seconds"] < 60
    assert brief.any()
    assert len(table(library, "time-together", strength="sh")) == (~brief).sum()


def test_figure_3_of_three_pairs_worked_by_hand():
    sums = pd.DataFrame(
        [
            # Each plays 15 minutes, 10 of them together: 0.2 goals a minute together, and 0.05 apart.
            (600, 600, 2.0, 0.5, 1.0, -0.5),
            (570, 30, 0.95, 0.1, 0.0, 0.1),  # half a minute apart is too little for a rate
            (60, 360, 0.3, -0.6, -0.1, 0.6),  # a negative rate apart gives no ratio
        ],
        columns=[f"{way}_{name}" for name in ("seconds", "total", "net") for way in ("together", "apart")],
    )
    figures = together_and_apart(sums)
    expected = [[0.66667, 0.2, 4, 0.15], [0.97436, 0.1, np.nan, np.nan], [0.25, 0.3, np.nan, -0.2]]
    np.testing.assert_allclose(figures, expected, atol=1e-5)
    averages = smoothed(figures)
    assert averages["total_per_minute"].tolist() == pytest.approx([0.2, 0.14949, 0.20068], abs=1e-5)
    assert averages["together_ratio"].tolist() == pytest.approx([4, 4, 4])


def test_figure_3_times_follow_from_the_pairs_table_in_one_game(one_game_db):
    library = Library(one_game_db)
    pairs = table(library, "time-together").merge(table(library, "pairs"), on=["player1_id", "player2_id"])
    shares = pairs[["player1_share_pct", "player2_share_pct"]] / 100
    assert np.allclose(pairs["fraction_together"], hmean(shares, axis=1))
    assert np.allclose(60 * pairs["total_per_minute"], pairs["impact_total_per60"])


def test_a_metric_of_players_has_no_pair_impact(library):
    assert table(library, "top-pairs", model="plus-minus").empty
    assert table(library, "time-together", model="plus-minus")["total_per_minute"].isna().all()


def test_the_fair_test_covers_every_quick_metric_and_takes_in_gim_once_fitted(library, one_game_db, tmp_path):
    found = table(library, "backtest").query("group == 'all' and unit != 'games'")
    of_games = {"ratings", "elo", "home-ice", "market"}
    expected = set(metric_labels()) - of_games - {"gim", "irl-dk-six", "si-goal"}
    assert found.groupby("unit")["metric"].agg(set).tolist() == [expected, expected]
    assert found[["r", "reliability"]].notna().all(axis=None)

    pytest.importorskip("torch")
    import_league(replace(ONE_GAME, games_per_team=2), tmp_path / "tiny.db")
    run(tmp_path / "tiny.db", "fit", "--model", "gim")
    tiny = Library(tmp_path / "tiny.db")
    with tiny.open() as db:
        assert "gim" in get_step("backtest").inputs(db, tiny.seasons()[0])["metrics"]


def test_pooled_seasons_add_up_or_stay_apart(db_copy):
    import_league(replace(ONE_GAME, start_year=2031), db_copy)
    run(db_copy, "fit")
    library, both = Library(db_copy), "2030-31..2031-32"
    for name in ("rounds", "shared-time", "time-bins"):
        assert table(library, name, season=both)["season"].unique().tolist() == ["2030-31", "2031-32"]
    players = table(library, "players", season=both, kind="defence")
    found = cells(library, season=both).loc["defence", "totals", "irl-dk", "shots"]
    assert found["r"] == pytest.approx(players["direct_impact"].corr(players["shots"]))
