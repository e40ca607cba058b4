"""Known answers on real NHL seasons, through the command line."""

from collections import Counter

import pandas as pd
import pytest

from hockeytui.analysis.pairs.lookup import lookup_of
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from tests.leagues import export, load_season, read_export, run
from tests.models.irl.plain_impacts import mean_impacts
from tests.models.official import box_score
from tests.shared import SAMPLES, SHARED, needs_real_data

pytestmark = needs_real_data
SEASONS = ["2013-14", pytest.param("2011-12", marks=pytest.mark.seasons)]


def papers_pairs(db, season, *flags):
    """The pairs paper's top pairs, each with its row of our export and its places within its kind."""
    reference = read_export(SHARED / "reference" / "paper-top-pairs.csv").query("season == @season")
    pairs = export(db, "pairs", *flags)
    places = pairs.groupby("kind")[["impact_total", "impact_net"]].rank(ascending=False).add_suffix("_place")
    pairs = pairs.join(places).set_index(["team", "player1_id", "player2_id"])
    ours = pairs.loc[
        [(row.team, *sorted([row.player1_id, row.player2_id])) for row in reference.itertuples()]
    ]
    return ours.reset_index().join(reference.filter(like="shift_").reset_index(drop=True)).set_index("pair")


@pytest.mark.parametrize("name", [*SEASONS, pytest.param("2012-13", marks=pytest.mark.seasons)])
def test_goals_and_assists_equal_the_official_box_score(real_db, real_folder, name):
    season, official = load_season(real_db(name)), Counter()
    for game_id in season.games["game_id"]:
        for player_id, by_role in box_score(real_folder(name), game_id).items():
            for stats in by_role.values():
                for what in ("goals", "assists"):
                    official[game_id, player_id, what] += stats[what]
    game_ids, player_ids = season.games["game_id"].tolist(), season.players["player_id"].tolist()
    counted = Counter(
        (game_ids[goal.game], player_ids[player], what)
        for goal in season.events[season.is_type("goal")].itertuples()
        for player, what in ((goal.player, "goals"), (goal.assist1, "assists"), (goal.assist2, "assists"))
        if player >= 0
    )
    assert len(game_ids) > 700
    assert counted == +official
    for row in export(real_db(name), "players").head(20).itertuples():
        assert row.points == sum(number for key, number in counted.items() if key[1] == row.player_id)


def test_kessel_and_van_riemsdyk(real_db):
    db = real_db("2013-14")
    # The shift charts give 65,785 seconds at 5v5. In game 2013020610 the pair scored as Kindl's penalty
    # ended, and the NHL ruled it even strength, so he is on the ice for the second before that goal.
    for strength, seconds in (("all", 82_773), ("5v5", 65_785 + 1)):
        pairs = export(db, "pairs", "--strength", strength, "--search", "kess riems")
        assert pairs["toi_seconds"].tolist() == [seconds]


@pytest.mark.parametrize("name", SEASONS)
@pytest.mark.parametrize(
    ("strength", "column"), [("all", "shift_toi_seconds"), ("5v5", "shift_toi_5v5_seconds")]
)
def test_shared_ice_time_of_the_papers_pairs(real_db, name, strength, column):
    pairs = papers_pairs(real_db(name), name, "--strength", strength)
    # The reference's 5v5 needs both goalies in the chart, so it lacks the periods for which we restore one.
    games = export(real_db(name), "coverage")
    restored = games[games["repairs"].str.contains("missing goalie") & (strength == "5v5")]
    periods = pairs["team"].map(Counter([*restored["home"], *restored["away"]]))
    surplus = pairs["toi_seconds"] / pairs[column] - 1
    a_period = 1 / (3 * 75)  # of a season together
    assert surplus.between(-0.005, 0.005 + a_period * periods).all()


def test_si_finds_the_papers_pairs_of_2013_14(real_db):
    pairs = papers_pairs(real_db("2013-14"), "2013-14", "--model", "si")
    assert (pairs["impact_total_place"] <= 25).sum() >= 13
    assert pairs.loc["Kunitz + Crosby", "impact_net_place"] <= 10


@pytest.mark.seasons
def test_si_finds_the_papers_pairs_of_both_seasons(real_db):
    early, late = (papers_pairs(real_db(name), name, "--model", "si") for name in ("2011-12", "2013-14"))
    assert (pd.concat([early, late])["impact_total_place"] <= 25).sum() >= 26
    assert early.loc["Phaneuf + Gunnarsson", "impact_net"] < 0


@pytest.mark.parametrize("name", SEASONS)
def test_irl_dk(real_db, name):
    db = real_db(name)
    points = export(db, "correlations").query(
        "metric == 'irl-dk' and measure == 'points' and basis == 'totals'"
    )
    assert points.set_index("group")["r"]["forwards"] >= 0.90
    assert points.set_index("group")["r"]["defence"] >= 0.86

    fit = export(db, "fit").set_index("reward")
    assert fit["nll"]["observed"] < fit["nll"]["irl-dk"] < fit["nll"]["rule"] < fit["nll"]["uniform"]
    assert fit["mhd"]["observed"] < fit["mhd"]["uniform"]
    assert fit["converged"]["irl-dk"]


@pytest.mark.parametrize("name", SEASONS)
def test_mean_impacts_equal_those_worked_out_a_second_way(real_db, name):
    db = real_db(name)
    impact = export(db, "actions").set_index("action")["mean_impact"]
    expected = mean_impacts(load_season(db).events, export(db, "rewards"), gamma=0.9)
    # The margin is for the few overtime plays that the second way leaves out.
    assert impact.to_dict() == pytest.approx(expected, rel=0.002)
    assert impact["attempt"] > impact["takeaway"] > impact["faceoff"] > 0
    assert 0 > impact["hit"] > impact["giveaway"] > impact["penalty"]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("kess riems", "Phil Kessel + James van Riemsdyk"),
        ("riemsdyk kesel", "Phil Kessel + James van Riemsdyk"),
        ("sedin sedin", "Daniel Sedin + Henrik Sedin"),
        ("oreilly", "Ryan O'Reilly"),
        ("Bäckström ovech", "Alex Ovechkin + Nicklas Backstrom"),
        ("crosby ovechkin", "Sidney Crosby + Alex Ovechkin"),
    ],
)
def test_lookup(real_db, typed, first):
    assert lookup_of(Library(real_db("2013-14")), Filters()).find(typed)["match"].iloc[0] == first


def test_positions_follow_the_line_ups(real_db):
    position = export(real_db("2013-14"), "players").set_index("name")["position"]
    assert position[["Brent Burns", "Joe Thornton", "Dan Boyle"]].tolist() == ["F", "C", "D"]


def test_a_dense_sample_of_few_games_says_so(tmp_path, capsys):
    run(tmp_path / "cup.db", "import", SAMPLES / "dense" / "big-data-cup-2022-womens-olympics.csv")
    players = export(tmp_path / "cup.db", "players")
    assert "Too few games (6)" in capsys.readouterr().err
    assert (players["direct_impact"].abs() / players["games"]).max() < 2
