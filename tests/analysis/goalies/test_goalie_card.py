import sqlite3
from contextlib import closing

import pytest

import hockeytui
from tests.app.driving import driving

SUMS = ["shots_against", "saves", "goals_against", "xg_against", "gsax"]


@pytest.fixture(scope="module")
def goalies(small_db):
    return hockeytui.open(small_db).table("goalies")


def test_every_split_adds_up_to_his_row_and_to_a_recount(small_db, goalies):
    row = goalies.loc[goalies["games"].idxmax()]
    card = hockeytui.open(small_db).player(row["name"])
    for split in ("games", "danger", "strength"):
        assert card.tables[split][SUMS].sum().tolist() == pytest.approx(row[SUMS].tolist())
    with closing(sqlite3.connect(small_db)) as db:
        query = "SELECT sum(type = 'shot'), sum(type = 'goal') FROM v_events WHERE goalie_id = ?"
        saves, goals = db.execute(query, [row["player_id"]]).fetchone()
    share = f"{saves / (saves + goals):.3f}"[1:]
    assert f"{row['label']} stopped {saves:,} of {saves + goals:,} shots ({share})" in str(card)
    career = card.tables["career"]
    assert career["rating_goalie"][0] == pytest.approx(row["rating_goalie"], abs=1e-6)
    assert career["is_projection"].tolist() == [False, True]


def test_his_log_has_each_games_winner(small_db, goalies):
    db = hockeytui.open(small_db)
    log = db.player(goalies["player_id"][0]).tables["games"].set_index("game_id")
    winner = db.table("games").set_index("game_id")["winner"][log.index]
    assert log["team_outcome"].str.startswith("W").tolist() == (winner == log["team"]).tolist()
    assert set(log["team_outcome"].str[0]) == {"W", "L"}
    assert log["started"].any()


async def test_a_goalie_is_found_by_name_and_a_game_opens_from_his_log(db_copy, goalies):
    row = goalies.loc[goalies["games"].idxmax()]
    plays = hockeytui.open(db_copy).table("plays").dropna(subset="goalie_id")
    easy = plays[plays["type"].isin(["shot", "goal"]) & (plays["xg"] < 0.08)]
    async with driving(db_copy, size=(80, 24)) as driver:
        await driver.press("2", "p")  # the pairs are at 5v5, which a goalie does not inherit
        await driver.type(row["name"])
        await driver.press("enter")
        assert (
            f"{row['games']} games, {row['saves']:,} saves of {row['shots_against']:,}"
            in driver.screen_text()
        )
        assert f"Rating {row['rating_goalie']:+z.2f}" in driver.screen_text()
        await driver.turn_to("By danger")
        danger = driver.frame.set_index("attempt_kind")
        assert danger["goals_against"].sum() == row["goals_against"]
        assert danger["league_save_pct"]["Low"] == pytest.approx(100 * (easy["type"] == "shot").mean())
        await driver.turn_to("Games")
        assert driver.frame["running_gsax"].iloc[-1] == pytest.approx(row["gsax"])
        game_id = driver.grid.current["game_id"]
        await driver.press("enter")
        assert driver.page.link.about.game_id == game_id
