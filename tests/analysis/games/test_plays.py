"""The plays table, against the SQL view and the players table."""

import sqlite3
from contextlib import closing

import pandas as pd
import pytest

from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.table import get_table


@pytest.fixture(scope="module")
def table(small_db):
    library = Library(small_db)
    return lambda name, **filters: get_table(name).build(library, Filters(**filters))


def test_plays_are_the_rows_of_v_events(small_db, table):
    with closing(sqlite3.connect(small_db)) as connection:
        view = pd.read_sql("SELECT * FROM v_events ORDER BY game_id, event", connection)
    plays = table("plays").sort_values(["game_id", "event"], ignore_index=True)
    assert set(plays) - set(view) == {"model", "xg", "impact", "win_probability", "win_swing"}
    assert len(plays) == len(view) > 10_000
    for column in view:
        assert plays[column].dropna().to_dict() == view[column].dropna().to_dict(), column


@pytest.mark.parametrize("scope", [{}, {"strength": "pp", "venue": "home"}, {"score": "tied", "last": 3}])
def test_a_players_plays_add_up_to_his_row(table, scope):
    player = table("players", **scope).iloc[0]
    plays = table("plays", player=player["label"], **scope)
    assert plays["impact"].sum() == pytest.approx(player["direct_impact"])
    assert plays["xg"].sum() == pytest.approx(player["ixg"])


def test_whistles_stay_until_a_filter_takes_a_side(table):
    plays = table("plays")
    first_day = plays["date"].min()
    early = table("plays", end=first_day)
    pd.testing.assert_frame_equal(early, plays[plays["date"] == first_day])
    assert early["team"].isna().any()
    assert table("plays", venue="home")["is_home"].fillna(False).all()
    assert set(table("plays", team="ALD")["team"]) == {"ALD"}


def test_a_search_finds_a_player_in_any_role(table):
    player = table("players").nlargest(1, "assists").iloc[0]
    goals = table("plays", search=f"{player['name']} goal")
    assert goals[["assist1_id", "assist2_id"]].eq(player["player_id"]).sum().sum() == player["assists"]
