import shutil

import pytest

import hockeytui
from hockeytui.core.paths import database_path
from tests.app.driving import driving


@pytest.fixture
def demo(demo_db, tmp_path):
    return shutil.copy(database_path(demo_db, demo=True), tmp_path / "demo.db")


async def test_who_plays_tonight_and_how_would_a_series_go(demo):
    db = hockeytui.open(demo)
    game = db.table("schedule").iloc[0]
    chance = f"{game['home_win_probability']:.0%}"
    scores = db.matchup(game["away"], game["home"], series=True).tables["scores"]
    async with driving(demo, size=(80, 24)) as driver:
        await driver.press("8")
        await driver.turn_to("Schedule")
        assert chance in next(line for line in driver.screen_text().splitlines() if game["date"] in line)
        await driver.press("enter")
        assert f"{game['away']} at {game['home']}" in driver.screen_text()
        assert f"{game['home']} {chance}" in driver.screen_text()
        await driver.turn_to("Series")
        assert driver.frame["home_series_pct"].tolist() == scores["home_series_pct"].tolist()
        await driver.press("down", "enter")
        assert f"{game['home']} leads 1-0" in driver.screen_text()


async def test_will_we_make_it(demo):
    db = hockeytui.open(demo)
    outlook = db.table("outlook")
    async with driving(demo, size=(80, 24)) as driver:
        await driver.press("9")
        await driver.turn_to("Divisions")
        assert driver.frame["standings_group"].tolist() == ["Coast"] * 4 + ["Inland"] * 4
        assert driver.frame["group_standing"].tolist() == [1, 2, 3, 4] * 2
        await driver.turn_to("Race")
        assert driver.frame["playoff_pct"].tolist() == outlook["playoff_pct"].tolist()
        await driver.press("down", "down", "down", "enter")
        team = outlook.iloc[3]
        assert f"{team['team']} has {team['points']} points" in driver.screen_text()
        assert driver.frame["better_winner"].iloc[0] == team["team"]
        await driver.turn_to("Chance")
        await driver.press("r")
        await driver.finish()
        assert driver.frame["games"].iloc[[0, -1]].tolist() == [1, 56]
        assert driver.frame["playoff_pct"].iloc[-1] == team["playoff_pct"]
