"""The passes table, the players' passing columns and pooled seasons, against their files."""

import numpy as np
import pandas as pd
import pytest

import hockeytui
from hockeytui.analysis.passes.passing_lines import passing_lines
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.subjects import Subject
from models.season.passing import with_bounds
from tests.passing_league import import_passing_league, passing_db


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return passing_db(tmp_path_factory)


@pytest.fixture(scope="module")
def db(path):
    return hockeytui.open(path)


def rows_in(folder):
    return pd.concat(pd.read_csv(file, dtype={"player": str, "receiver": str}) for file in folder.iterdir())


def test_pairs_are_a_recount_of_the_files(db, path):
    rows = rows_in(path.parent / "passes-2029").query("event == 'pass'")
    expected = rows.groupby(["player", "receiver"])["completed"].agg(["size", "sum"])
    table = db.table("passes").set_index(["passer_id", "receiver_id"]).sort_index()
    assert table.index.tolist() == expected.index.tolist()
    assert table[["passes", "completed"]].to_numpy().tolist() == expected.to_numpy().tolist()


def test_the_parts_add_up(db):
    players = db.table("players")
    np.testing.assert_allclose(
        players["choice_impact"] + players["execution_impact"], players["direct_impact"]
    )
    assert (players["choice_impact_low"] < players["choice_impact"]).all()
    passes = db.table("passes")
    assert passes["impact"].sum() == pytest.approx(db.table("plays").query("type == 'pass'")["impact"].sum())
    counts = ["passes", "completed", "shot_assists"]
    assert passes[counts].sum().tolist() == players[counts].sum().tolist()


def test_filters_apply(db):
    everything = db.table("passes")
    best = everything.iloc[0]
    own = db.table("passes", player=best["passer"])
    involved = (everything[["passer", "receiver"]] == best["passer"]).any(axis=1)
    assert len(own) == involved.sum()
    by_venue = [db.table("passes", venue=venue)["passes"].sum() for venue in ("home", "away")]
    assert sum(by_venue) == everything["passes"].sum()
    assert set(db.table("playmakers", team=best["team"])["team"]) == {best["team"]}


def test_the_intervals_hold_the_truth_nine_times_in_ten():
    random = np.random.default_rng(0)
    player = np.repeat(np.arange(2000), random.poisson(150, 2000))
    impacts = pd.Series(random.choice([0.004, -0.012, 0.08], len(player), p=[0.7, 0.25, 0.05]))
    bounds = with_bounds("x", impacts.groupby(player).sum(), (impacts**2).groupby(player).sum())
    truth = 150 * (0.004 * 0.7 - 0.012 * 0.25 + 0.08 * 0.05)
    assert ((bounds["x_low"] < truth) & (truth < bounds["x_high"])).mean() == pytest.approx(0.9, abs=0.03)


def test_a_pairs_card_gets_a_line_for_each_direction(db, path):
    best = db.table("passes").iloc[0]
    lines = passing_lines(Library(path), Filters(), Subject((best["passer_id"], best["receiver_id"])))
    assert len(lines) == 2
    assert f"{best['completed']} of {best['passes']} arrived" in lines[0][1]


def test_a_feed_without_passes_has_no_rows_and_no_such_columns(small_db):
    db = hockeytui.open(small_db)
    assert db.table("passes").empty
    assert db.table("playmakers").empty
    assert "choice_impact" not in db.table("players")


def test_pairs_get_no_completion_rate_where_failed_passes_name_nobody(tmp_path):
    rows = rows_in(import_passing_league(tmp_path / "whole.db", teams=2, games_per_team=1))
    rows.assign(receiver=rows["receiver"].where(rows["completed"] == 1)).to_csv(
        tmp_path / "game.csv", index=False
    )
    db = hockeytui.open(tmp_path / "hockey.db")
    db.import_files(tmp_path / "game.csv")
    table = db.table("passes")
    assert table["completion_pct"].isna().all()
    assert table["passes"].sum() == (rows["event"] == "pass").sum()


def test_a_league_fitted_together_is_valued_as_if_it_were_one_season(tmp_path):
    apart = tmp_path / "apart.db"
    folders = [import_passing_league(apart, games_per_team=1, start_year=year) for year in (2029, 2030)]
    together = hockeytui.open(tmp_path / "together.db")
    for folder in folders:
        together.import_files(folder, season="2029-30")
    db = hockeytui.open(apart)
    alone = db.table("actions", season="2029-30..2030-31")
    pooled = db.table("actions", season="2029-30..2030-31", pool="league")
    np.testing.assert_allclose(pooled["mean_impact"], together.table("actions")["mean_impact"], atol=1e-9)
    assert not np.allclose(pooled["mean_impact"], alone["mean_impact"], atol=1e-4)

    db.fit(season="2029-30", model="irl-dk", pool="league")
    before = db.table("actions", season="2029-30")["mean_impact"]
    import_passing_league(apart, games_per_team=1, start_year=2031)
    assert not np.allclose(db.table("actions", season="2029-30")["mean_impact"], before)
