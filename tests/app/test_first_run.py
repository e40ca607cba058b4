"""From an empty database to a leaderboard; what is remembered; names and terminals of every kind."""

import json
import shutil
from dataclasses import replace

import pytest

from hockeytui.app.application import HockeyApp
from hockeytui.demo import is_installed
from hockeytui.demo.files import write_season
from hockeytui.demo.install import install_demo
from hockeytui.demo.league import make_league
from hockeytui.engine.jobs import DemoJob
from store.db.catalogue import list_seasons
from store.db.connection import open_database
from tests.app.driving import driving
from tests.leagues import ONE_GAME, run
from tests.store.builders import GAME, chart, play_by_play
from tests.store.nhl_server import Reply, list_path


@pytest.fixture
def games(tmp_path):
    write_season(make_league(ONE_GAME), tmp_path / "games")
    return tmp_path / "games"


async def test_welcome_leads_through_an_import_to_a_leaderboard(tmp_path, games):
    (tmp_path / "notes.txt").write_text("no hockey here", "utf-8")
    async with driving(tmp_path / "new.db", size=(80, 24)) as driver:
        assert "no games in this database yet" in driver.screen_text()
        await driver.press("i")
        await driver.fill(path="nowhere")
        await driver.press("enter")
        assert "There is no file or folder" in driver.screen_text()
        await driver.fill(path=tmp_path / "notes.txt")
        await driver.press("enter")
        await driver.finish()
        assert "No game could be read" in driver.messages[-1]
        await driver.press("i")
        await driver.fill(path=f"'{games}'")
        await driver.press("enter")
        await driver.finish()
        assert len(driver.frame) == 36
        assert driver.frame["rating_net"].notna().all()


async def test_a_download_from_the_app(tmp_path, nhl):
    nhl.add_game(GAME, play_by_play(), chart())
    async with driving(tmp_path / "new.db") as driver:
        await driver.press("d")
        assert "terms" in driver.screen_text()
        await driver.fill(season="2023-24")
        await driver.press("enter")
        await driver.finish()
        await driver.press("7")
        assert driver.frame[["season", "games_with_ice_time"]].to_numpy().tolist() == [["2023-24", 1]]
        nhl.pages[list_path()] = Reply(status=403)
        await driver.press("d")
        await driver.fill(season="2023-24")
        await driver.press("enter")
        await driver.finish()
        assert "hockeytui import" in driver.messages[-1]


async def test_welcome_offers_the_demo_which_is_marked_on_every_screen(tmp_path):
    async with driving(tmp_path / "new.db", size=(80, 24)) as driver:
        await driver.press("t")
        await driver.until(lambda: len(driver.frame))
        await driver.press("x")
        assert len(driver.frame) == 160
        for key in "123456789":
            await driver.press(key)
            assert "SIMULATED" in driver.screen_text().splitlines()[0]
    async with driving(tmp_path / "new.db") as driver:
        assert driver.app.main_screen == "welcome"


async def test_cancelling_the_demo_leads_back_to_the_welcome_and_the_users_own_database(tmp_path):
    async with driving(tmp_path / "new.db") as driver:
        await driver.press("t", "x")
        assert (driver.app.main_screen, driver.app.session.library.path) == ("welcome", tmp_path / "new.db")
        await driver.press("t")
        assert driver.app.session.work.engine.jobs == [DemoJob()]
        assert driver.app.session.library.path == tmp_path / "new-demo.db"


async def test_a_cancelled_start_with_the_demo_flag_offers_the_demo_alone(tmp_path):
    async with driving(tmp_path / "demo.db", finish=False, demo=True) as driver:
        await driver.press("x", "i")
        assert "Try the demo" in driver.screen_text() and "Import" not in driver.screen_text()
        await driver.press("t")
        assert driver.app.session.work.engine.jobs == [DemoJob()]
        assert driver.app.session.library.path == tmp_path / "demo.db"


async def test_r_goes_on_with_a_half_installed_demo(one_game_db, tmp_path):
    async with driving(shutil.copy(one_game_db, tmp_path / "demo.db"), finish=False, demo=True) as driver:
        await driver.press("x")
        assert "r adds them" in driver.messages[-1]
        await driver.press("r")
        assert driver.app.session.work.engine.jobs == [DemoJob()]


def test_a_half_installed_demo_is_completed(tmp_path, monkeypatch):
    monkeypatch.setattr("hockeytui.demo.league.LeagueSpec", lambda: replace(ONE_GAME, games_per_team=19))
    monkeypatch.setattr("hockeytui.demo.league.PASSING_SPEC", ONE_GAME)

    def interrupt_once_games_are_stored(*_):
        if db["games"].count:
            raise KeyboardInterrupt

    with open_database(tmp_path / "demo.db") as db:
        with pytest.raises(KeyboardInterrupt):
            install_demo(db, interrupt_once_games_are_stored)
        assert 0 < db["games"].count < 20 and not is_installed(list_seasons(db))
        install_demo(db)
        assert db["games"].count == 20 and is_installed(list_seasons(db))


async def test_season_model_filters_and_theme_are_remembered(db_copy):
    async with driving(db_copy) as driver:
        driver.app.theme = "textual-light"
        await driver.press("S", "enter", "m", "s", "i", "enter", "2", "s", "K", "plus")
        before, rows = driver.page.filters, driver.frame["pair"].tolist()
    assert (before.season, before.model, before.strength, before.kind, before.min_toi) == (
        "2030-31",
        "si",
        "pp",
        "forwards",
        10,
    )
    async with driving(db_copy) as driver:
        await driver.press("2")
        assert (driver.page.filters, driver.app.theme) == (before, "textual-light")
        assert driver.frame["pair"].tolist() == rows


async def test_without_shifts_the_pair_views_say_what_is_missing(tmp_path, games):
    run(tmp_path / "plays.db", "import", *games.glob("*_plays.json"))
    async with driving(tmp_path / "plays.db") as driver:
        assert driver.frame["direct_impact"].is_monotonic_decreasing
        assert "no ice time" in driver.screen_text()
        await driver.press("enter")
        assert (driver.page.part.title, len(driver.frame)) == ("Games", 1)
        for key in "26":
            await driver.press(key)
            assert "do not say who was on the ice" in driver.screen_text()
        assert driver.app.details == ""


async def test_names_stay_text_and_namesakes_are_told_apart(tmp_path, games, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    [file] = games.glob("*_plays.json")
    game = json.loads(file.read_bytes())
    names = [("[bold]Åke", "[/x]\x1b[2JÖst"), ("Elias", "Twin"), ("Elias", "Twin"), ("冰", "球手")]
    for spot, (first, last) in zip(game["rosterSpots"], names, strict=False):
        spot["firstName"]["default"], spot["lastName"]["default"] = first, last
    file.write_text(json.dumps(game), "utf-8")
    run(tmp_path / "odd.db", "import", games)
    async with driving(tmp_path / "odd.db", size=(160, 65)) as driver:
        text, twins = driver.screen_text(), game["rosterSpots"][1:3]
        assert "[bold]Åke [/x]\ufffd[2JÖst" in text
        assert all(f"Elias Twin ({spot['positionCode']} #{spot['sweaterNumber']})" in text for spot in twins)
        await driver.press("p")
        await driver.type("boldake")
        await driver.press("enter")
        assert driver.text_of("#card").startswith("[bold]Åke [/x]")
        for size in ((80, 24), (20, 6), (200, 50)):
            await driver.pilot.resize_terminal(*size)
            for key in ("6", "2", "3", "enter"):
                await driver.press(key)
                assert "\x1b" not in driver.screen_text()
        assert driver.app.details == ""


async def test_a_bug_is_a_sentence_with_its_traceback_one_key_away(db_copy, monkeypatch):
    monkeypatch.setattr("hockeytui.analysis.pairs.pairs_table.pair_figures", lambda *_: 1 / 0)
    async with driving(db_copy) as driver:
        await driver.press("2")
        assert "Something went wrong (ZeroDivisionError)" in driver.screen_text()
        await driver.press("exclamation_mark")
        assert "Traceback" in driver.screen_text()
        await driver.press("escape", "1")
        assert len(driver.frame) == 80


async def test_a_file_that_is_no_database_is_refused(tmp_path):
    (tmp_path / "notes.db").write_text("These are my notes.\n" * 20, "utf-8")
    app = HockeyApp(tmp_path / "notes.db")
    await app.run_async(headless=True)
    assert app.return_code == 1
    assert (tmp_path / "notes.db").read_text("utf-8") == "These are my notes.\n" * 20
