"""The stored ratings, and the partners, lines and splits that are read from them."""

import shutil
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from hockeytui.analysis.lines.lines_table import group_table, lines_table
from hockeytui.analysis.pairs import splits
from hockeytui.analysis.pairs.pairs_table import pairs_table
from hockeytui.analysis.players.players_table import players_table
from hockeytui.analysis.ratings import stored_ratings as adjusted
from hockeytui.analysis.ratings.partners_table import best_partners, in_average_company
from hockeytui.cli import main
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import find_term
from hockeytui.core.library import Library
from models.ratings.fit import first_half_forecast
from models.season.on_ice import OnIce
from tests.leagues import SMALL, export, import_league, run

EVEN = Filters(strength="5v5")
WINGER, CENTRE, GOALIE, RIVAL = "9000001", "9000002", "9000021", "9000101"
PAIR = [WINGER, CENTRE]


@pytest.fixture(scope="module")
def library(small_db):
    return Library(small_db)


def ratings_fit(db):
    library = Library(db)
    return library.fits(library.entries(Filters())[-1])["ratings"]


def test_the_export_holds_the_forecast_that_the_fair_test_judges(db_copy, small_season):
    forecast, ids = (
        first_half_forecast(OnIce(small_season)).dropna(),
        small_season.players["player_id"].to_numpy(),
    )
    pairs = export(db_copy, "pairs").set_index(["player1_id", "player2_id"])
    pairs = pairs.loc[list(zip(ids[forecast["first"]], ids[forecast["second"]], strict=True))]
    np.testing.assert_allclose(pairs["projected_net_per60"], forecast["projected_net_per60"], atol=1e-3)
    assert pairs[adjusted.PAIR_COLUMNS].notna().all(axis=None)


def test_last_season_is_the_prior_and_a_change_in_it_makes_the_fit_stale(db_copy):
    before = players_table(Library(db_copy), EVEN)["rating_net"]
    for games in (4, 6):
        import_league(replace(SMALL, start_year=SMALL.start_year - 1, games_per_team=games), db_copy)
        assert not ratings_fit(db_copy)[1]
        run(db_copy, "fit")
        fit, current = ratings_fit(db_copy)
        assert current and fit.summary["prior_season"] == "2029-30" and fit.summary["skaters_with_prior"] > 70
    assert not np.allclose(players_table(Library(db_copy), EVEN)["rating_net"], before)


def test_ratings_do_not_depend_on_whether_last_season_was_fitted(db_copy, tmp_path, capsys):
    import_league(replace(SMALL, start_year=SMALL.start_year - 1, games_per_team=6), db_copy)
    in_order = shutil.copy(db_copy, tmp_path / "in-order.db")
    run(in_order, "fit", "--season", "2029-30..2030-31")
    assert "as a prior" not in capsys.readouterr().err
    run(db_copy, "fit")
    assert "as a prior" in capsys.readouterr().err
    np.testing.assert_allclose(
        *(export(db, "players")["rating_net"] for db in (db_copy, in_order)), atol=1e-4
    )


def test_groups_of_two_are_the_pairs(library):
    filters, keys = Filters(venue="home"), ["player1_id", "player2_id"]
    groups, pairs = (
        table.set_index(keys).sort_index()
        for table in (lines_table(library, filters, 2), pairs_table(library, filters))
    )
    names = groups.pop("surnames").str.split("–")  # in playing order, and a pair's by id
    assert names.map(sorted).tolist() == pairs["pair"].str.split(" + ", regex=False).map(sorted).tolist()
    for rate in (f"{name}_{side}" for name in ("goals", "xg", "attempts") for side in ("for", "against")):
        pairs[f"{rate}_per60"] = 3600 * pairs[rate].astype(float) / pairs["toi_seconds"]
    pairs = pairs.astype(dict.fromkeys(pairs.select_dtypes("category"), "str"))
    groups = groups.astype(dict.fromkeys(groups.select_dtypes("category"), "str"))
    pd.testing.assert_frame_equal(groups, pairs[list(groups)], check_dtype=False, atol=1e-6)


@pytest.mark.parametrize("size", [3, 4, 5])
def test_one_group_is_its_row_of_the_table(library, size):
    row = lines_table(library, replace(EVEN, min_toi=5), size).head(1)
    ids = [row[f"player{number}_id"][0] for number in range(size, 0, -1)]
    pd.testing.assert_frame_equal(group_table(library, EVEN, ids), row)
    assert row["projected_low"][0] < row["projected_net_per60"][0] < row["projected_high"][0]


def test_splits_add_up_to_the_pair(library):
    pair = group_table(library, EVEN, PAIR).iloc[0]
    for split, times in ((splits.by_linemate, 3), (splits.by_opponent, 5), (splits.by_opposing_team, 1)):
        table = split(library, EVEN, PAIR)
        assert table["time_pct"].sum() == pytest.approx(100 * times)
        for column in ("toi_seconds", "impact_net", "goals_for", "attempts_against"):
            assert table[column].sum() == pytest.approx(times * pair[column])
        assert all(map(find_term, table))


def test_a_third_linemate_makes_the_trio(library):
    row = splits.by_linemate(library, EVEN, PAIR).iloc[0]
    trio = group_table(library, EVEN, [*PAIR, row["partner_id"]]).iloc[0]
    for column in ("toi_seconds", "cf_pct", "projected_net_per60", "projected_low"):
        assert row[column] == pytest.approx(trio[column])


def test_quality_of_company_is_the_mean_rating_by_time(library):
    pair, rating = (
        group_table(library, EVEN, PAIR).iloc[0],
        players_table(library, EVEN).set_index("player_id"),
    )
    for column, split, who in (
        ("teammate_quality", splits.by_linemate, "partner_id"),
        ("opponent_quality", splits.by_opponent, "opponent_id"),
    ):
        table = split(library, EVEN, PAIR)
        assert pair[column] == pytest.approx(
            np.average(rating["rating_net"][table[who]], weights=table["toi_seconds"])
        )


def test_players_of_different_teams_have_a_forecast_but_no_past(library):
    rating = players_table(library, EVEN).set_index("player_id")["rating_net"]
    row = in_average_company(library, EVEN, [WINGER, RIVAL]).iloc[0]
    assert row["neutral_net_per60"] == pytest.approx(rating[WINGER] + rating[RIVAL])
    assert row["neutral_high"] - row["neutral_low"] > 0.5
    for query in (group_table, splits.by_linemate, splits.by_opponent, splits.by_opposing_team):
        assert query(library, EVEN, [WINGER, RIVAL]).empty


def test_best_partners(library):
    own, league = (best_partners(library, EVEN, WINGER, wide) for wide in (False, True))
    assert (len(own), len(league)) == (19, 79)
    assert league["neutral_net_per60"].is_monotonic_decreasing
    assert league["chemistry"][league["partner_team"] != "ALD"].isna().all()
    # His usual linemates, weighted by their time with him, lift him by nothing.
    for _, usual in own.groupby("kind"):
        assert np.average(usual["lift_received"], weights=usual["together_seconds"]) == pytest.approx(
            0, abs=1e-6
        )
    back = best_partners(library, EVEN, RIVAL, True).set_index("partner_id").loc[WINGER]
    assert league.set_index("partner_id")["lift_given"][RIVAL] == pytest.approx(back["lift_received"])
    assert set(best_partners(library, Filters(kind="forwards"), WINGER)["partner_position"]) == set("LCR")


@pytest.mark.parametrize(
    ("ids", "cause"),
    [
        ([WINGER, WINGER], "named twice"),
        ([WINGER, GOALIE], "goalie"),
        ([WINGER, "7"], "7"),
        ([WINGER], "2 to 5"),
    ],
)
def test_a_bad_group_names_its_fault(library, ids, cause):
    with pytest.raises(QueryError, match=cause):
        group_table(library, EVEN, ids)


@pytest.mark.parametrize("table", ["lines", "units", "partners"])
def test_tables_work_on_one_game_and_explain_their_columns(one_game_db, table):
    frame = export(one_game_db, table)
    assert frame["neutral_net_per60"].notna().all() and len(frame) > 20
    assert [column for column in frame if not find_term(column)] == []


def test_without_shifts_the_tables_are_empty_and_ratings_unknown(small_db, tmp_path, capsys):

    db = tmp_path / "plays.db"
    run(db, "import", *sorted(small_db.parent.glob("games-*/*_plays.json"))[:12])
    assert export(db, "players")[adjusted.PLAYER_COLUMNS].isna().all(axis=None)
    assert all(export(db, table).empty for table in ("pairs", "lines", "units", "partners"))
    assert best_partners(Library(db), EVEN, WINGER).empty
    for query in (group_table, splits.by_linemate, splits.by_opponent, splits.by_opposing_team):
        assert query(Library(db), EVEN, PAIR).empty
    assert main(["--db", str(db), "lineup", "ALD"]) == 1
    assert "needs positions and ice time" in capsys.readouterr().err
