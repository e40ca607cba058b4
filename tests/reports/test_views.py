"""The SQL views say what their page says, and what the exports say."""

import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

from tests.leagues import SMALL, export, import_league, run

PAGE = (Path(__file__).parents[2] / "docs" / "database.md").read_text("utf-8")


def query(db, sql):
    with closing(sqlite3.connect(db)) as connection:
        return pd.read_sql(sql, connection)


def documented(heading):
    section = PAGE.split(f" {heading}\n")[1].split("\n#")[0]
    return {
        name for cell in re.findall(r"^\|(.*?)\|", section, re.M) for name in re.findall(r"`(\w+)`", cell)
    }


def assert_same(view, exported, keys, but=()):
    """In every column of the view."""
    view = view.drop(columns=list(but))
    assert len(view) > 0
    one, other = (frame[list(view)].sort_values(keys, ignore_index=True) for frame in (view, exported))
    for column in view:
        ours, theirs = (frame[column].dropna().to_dict() for frame in (one, other))
        assert ours == (pytest.approx(theirs, abs=1e-9) if other[column].dtype == float else theirs), column


def test_every_view_and_column_is_documented(small_db):
    # `events` is internal: it stands in for the table that the documented views were written on.
    views = query(small_db, "SELECT name FROM sqlite_master WHERE type = 'view' AND name != 'events'")["name"]
    assert sorted(views) == sorted(re.findall(r"^### `(\w+)`", PAGE, re.M))
    for view in views:
        rows = query(small_db, f"SELECT * FROM {view} LIMIT 1")
        assert len(rows) == 1, view
        own = documented(f"`{view}`")
        assert own <= set(rows) <= own | documented("Columns that many views have"), view


def test_the_examples_run(small_db):
    pairs, goals = (query(small_db, sql) for sql in re.findall(r"```sql\n(.*?)```", PAGE, re.S))
    assert len(pairs) == 10 and pairs["net"].is_monotonic_decreasing
    assert goals["goals_for"].tolist() == export(small_db, "players")["goals_for"].nlargest(10).tolist()


@pytest.mark.parametrize(
    "model, strength", [("irl-dk", "all"), ("irl-dk", "5v5"), ("si", "pp"), ("plus-minus", "all")]
)
def test_players_and_pairs_equal_the_export(db_copy, model, strength):
    for table, keys in ("players", ["player_id"]), ("pairs", ["team", "player1_id", "player2_id"]):
        exported = export(db_copy, table, "--model", model, "--strength", strength)
        view = query(db_copy, f"SELECT * FROM v_{table} WHERE model = '{model}' AND strength = '{strength}'")
        assert view["is_current"].eq(1).all()
        assert_same(view, exported, keys, but=["is_current"])


def test_games_and_held_out_scores_equal_the_export(small_db):
    games = query(small_db, "SELECT * FROM v_games")
    assert_same(games, export(small_db, "coverage"), ["game_id"], but=["winner", "decided_in"])
    # The export has neither of those two, so they are checked against its score.
    margin = games["home_goals"] - games["away_goals"]
    assert (games["decided_in"] == "shootout").tolist() == (margin == 0).tolist()
    leader = games["home"].where(margin > 0, games["away"])
    assert games["winner"][margin != 0].tolist() == leader[margin != 0].tolist()
    scores = query(small_db, "SELECT * FROM v_held_out")
    assert_same(scores, export(small_db, "fit"), ["reward"], but=["is_current"])
    assert query(small_db, "SELECT games_with_plays FROM v_seasons").iloc[0, 0] == 40


def test_events_and_line_ups_add_up_to_the_export(small_db):
    totals = query(
        small_db,
        """SELECT * FROM (SELECT player_id, name, sum(seconds) AS toi_seconds FROM v_on_ice
                          WHERE position != 'G' GROUP BY player_id)
           JOIN (SELECT player_id, count(*) AS games FROM v_rosters GROUP BY player_id) USING (player_id)
           JOIN (SELECT player_id, sum(type = 'goal') AS goals, sum(type IN ('goal', 'shot')) AS shots,
                        total(penalty_minutes) AS pim FROM v_events GROUP BY player_id) USING (player_id)""",
    )
    assert_same(totals, export(small_db, "players"), ["player_id"])


def test_action_values_average_to_their_state_s_value(small_db):
    states = query(
        small_db,
        """SELECT sum(count) AS taken, visits, sum(count * q) / sum(count) AS mean_q, value
           FROM v_action_values JOIN v_rewards USING (model, state) WHERE model = 'irl-dk' GROUP BY state""",
    )
    assert len(states) > 100
    assert states["taken"].tolist() == states["visits"].tolist()
    assert states["mean_q"].tolist() == pytest.approx(states["value"].tolist(), abs=1e-6)


def current(db):
    flags = query(db, "SELECT name, is_current FROM v_fits WHERE name IN ('irl-dk', 'si', 'policies')")
    return set(flags.loc[flags["is_current"] == 1, "name"])


def test_is_current_follows_settings_and_games(db_copy):
    assert current(db_copy) == {"irl-dk", "si", "policies"}
    run(db_copy, "fit", "--model", "rule", "--gamma", "0.8")
    assert current(db_copy) == {"si"}  # which has no discount
    run(db_copy, "fit", "--model", "irl-dk")
    assert current(db_copy) == {"si", "irl-dk"}
    rows = query(db_copy, "SELECT player_id FROM v_players WHERE model = 'irl-dk' AND strength = 'all'")
    assert rows["player_id"].is_unique  # although the run before is kept

    import_league(replace(SMALL, games_per_team=21), db_copy)
    for view in ("fits", "players", "pairs", "rewards", "action_values", "held_out"):
        assert query(db_copy, f"SELECT DISTINCT is_current FROM v_{view}")["is_current"].tolist() == [0]
