import shutil
from datetime import date

import pytest

import hockeytui
from hockeytui.core.paths import database_path
from store.download.service import cache_folder
from store.labels import season_start_year, stages_to_update
from tests.app.driving import driving
from tests.store.builders import chart, play_by_play
from tests.store.nhl_server import list_path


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


async def test_one_key_fetches_last_nights_game(db_copy, nhl):
    year = season_start_year(stages_to_update(date.today())[0].season)
    game = year * 1_000_000 + 20_001
    nhl.add_game(game, play_by_play(game_id=game), chart(game_id=game))
    nhl.pages[list_path(year, game_type=3)] = b'{"data": []}'
    cache_folder(db_copy).mkdir()  # the terms were shown at an earlier download
    async with driving(db_copy) as driver:
        await driver.press("U")
        await driver.finish()
    db = hockeytui.open(db_copy)
    assert db.table("coverage", league="NHL")["game_id"].tolist() == [str(game)]
