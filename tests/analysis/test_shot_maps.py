"""Shot maps add up to the tables, and read without colour."""

import numpy as np
import pytest
from rich.console import Console

import hockeytui
from hockeytui.analysis.shots.shot_map_picture import ShotMapPicture
from hockeytui.analysis.shots.shot_maps import shot_maps
from hockeytui.core.charts import HalfRinks
from hockeytui.reports.drawing import draw
from models.season.shot_patches import PATCH_X, PATCH_Y, UNPLACED, patch_of, smooth_excess
from tests.leagues import run


@pytest.fixture(scope="module")
def db(small_db):
    return hockeytui.open(small_db)


def totals(shots):
    return shots.groupby("side")[["unblocked", "goals", "xg", "xg_per60", "league_xg_per60"]].sum()


@pytest.mark.parametrize(
    "filters", [{}, {"strength": "pp"}, {"strength": "5v5", "score": "leading", "last": 8}]
)
def test_maps_add_up_to_the_tables(db, filters):
    team = db.table("teams", team="ALD", **filters).iloc[0]
    skater = db.table("players", **filters).iloc[0]
    goalie = db.table("goalies", **filters).nlargest(1, "games").iloc[0]
    for row, whose in ((team, {"team": "ALD"}), (skater, {"player": skater["player_id"]})):
        sums = totals(db.table("shot-map", **whose, **filters))
        for side in ("for", "against"):
            assert sums.loc[side, "goals"] == row[f"goals_{side}"]
            assert sums.loc[side, "xg"] == pytest.approx(row[f"xg_{side}"])
            assert sums.loc[side, "xg_per60"] == pytest.approx(3600 * row[f"xg_{side}"] / row["toi_seconds"])
    assert sums.loc["own", ["goals", "xg"]].tolist() == pytest.approx([skater["goals"], skater["ixg"]])
    faced = totals(db.table("shot-map", player=goalie["player_id"], **filters))
    assert faced.index.tolist() == ["against"]
    assert faced.iloc[0, :3].tolist() == pytest.approx(
        goalie[["unblocked_against", "goals_against", "xg_against"]].tolist()
    )


def test_the_league_s_rate_is_that_of_all_teams_together(db):
    shots = db.table("shot-map", strength="pp").query("side == 'for'")
    teams = db.table("teams", strength="pp")
    league = 3600 * teams["xg_for"].sum() / teams["toi_seconds"].sum()
    assert shots.groupby("whose")["league_xg_per60"].sum().tolist() == pytest.approx([league] * len(teams))


def test_a_pair_s_maps_stand_beside_each_without_the_other(db):
    pair = db.table("pairs").iloc[0]
    tables = db.pair(pair["player1_id"], pair["player2_id"]).tables
    ways = tables["with_or_without"].head(3)
    sums = tables["shot_map"].pivot_table("xg", "whose", "side", "sum").loc[ways["situation"]]
    assert sums[["for", "against"]].to_numpy() == pytest.approx(ways[["xg_for", "xg_against"]].to_numpy())
    titles = [rink.title for rink in shot_maps(tables["shot_map"]).rinks]
    assert titles == [f"{way}, {side}" for side in ("for", "against") for way in ways["situation"]]


def test_without_shifts_a_team_s_rates_rest_on_the_games_length(tmp_path, small_db):
    run(tmp_path / "plays.db", "import", *sorted(small_db.parent.rglob("*_plays.json"))[:4])
    db = hockeytui.open(tmp_path / "plays.db")
    team = db.table("teams").iloc[0]
    shots = db.table("shot-map", team=team["team"])
    assert 3600 <= shots["toi_seconds"].iloc[0] / team["games"] <= 3900
    assert totals(shots).loc["for", "goals"] == team["goals_for"]
    at_even = db.table("shot-map", team=team["team"], strength="5v5")
    assert at_even["xg_per60"].isna().all() and shot_maps(at_even) is None


def test_every_attempt_has_a_patch():
    patches = patch_of(np.array([89.0, 140.0, np.nan]), np.array([0.0, -60.0, 3.0]))
    along, across = np.divmod(patches[:2], len(PATCH_Y))
    assert (PATCH_X[along].tolist(), PATCH_Y[across].tolist()) == ([87.5, 97.5], [0, -40])
    assert patches[2] == UNPLACED


def test_the_same_rate_fades_with_less_time():
    usual = np.ones((len(PATCH_X), len(PATCH_Y)))
    within_reach = 4 * np.pi * 1.5**2
    for hours in (0.1, 1, 1000):
        excess = smooth_excess(
            1.5 * hours * usual, hours * usual, np.array([60.0, 99.0]), np.array([0.0, 42.0])
        )
        assert excess == pytest.approx(np.full((2, 2), 0.5 / (1 + 25 / (hours * within_reach))))


def test_more_and_fewer_differ_without_colour(db):
    shots = db.table("shot-map", team="ALD").query("side == 'for'")
    from_the_left = shots["league_unblocked_per60"] * np.where(shots["y"] > 0, 2, 0)
    chart = shot_maps(shots.assign(unblocked_per60=from_the_left, toi_seconds=1e6))
    console = Console(width=35, color_system=None)
    with console.capture() as printed:
        console.print(ShotMapPicture(chart))
    rink = printed.get().splitlines()[2:17]
    left, right = "".join(line[:14] for line in rink), "".join(line[21:] for line in rink)
    assert "▓" in left and "≡" in right
    assert not set(left) & set("-=≡") and not set(right) & set("░▒▓")
    shapes = draw(chart).shapes
    assert sum(shape.style == "surplus good" for shape in shapes) == len(HalfRinks.LEVELS)
    more, fewer = (next(shape.attributes["x"] for shape in shapes if shape.text == mark) for mark in "+−")
    assert more < fewer
