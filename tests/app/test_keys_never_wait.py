"""Keys are read while a query runs, and a window keeps what another has done."""

import threading

import pytest

from hockeytui.core.library import Library
from store.db.connection import open_database
from store.db.preferences import load_watch_list
from tests.app.driving import driving


async def test_no_key_uses_the_library_on_the_event_loop(db_copy, monkeypatch):
    async with driving(db_copy, filters={"team": "ALD"}) as driver:
        threads = set()
        for name in ("open", "transaction"):
            method = getattr(Library, name)
            spy = lambda self, method=method: threads.add(threading.current_thread()) or method(self)  # noqa: E731
            monkeypatch.setattr(Library, name, spy)
        await driver.press("plus", "K", "slash", "a", "escape", "w", "W", "W", "2", "plus", "K")
        assert threads and threading.current_thread() not in threads


@pytest.mark.parametrize("key", ["t", "E"])
async def test_a_key_that_needs_a_query_leaves_the_keyboard_alive(db_copy, key):
    async with driving(db_copy) as driver:
        await driver.press("enter")
        if key == "t":
            await driver.press("escape", "slash", "a", "enter")
        release = threading.Event()
        driver.app.session._reader.submit(release.wait, 300)
        try:
            driver.send(key, "escape")
            await driver.until(lambda: not driver.app.shows_a_card and not driver.page.searched_for)
        finally:
            release.set()


async def test_rows_that_arrive_as_their_card_closes_are_dropped(db_copy):
    async with driving(db_copy) as driver:
        await driver.press("enter")
        card = driver.page
        await driver.press("escape")
        await card._load()
        card.show_bars()
        card.show_progress()
        assert not driver.messages and not card.has_its_widgets


async def test_two_windows_keep_each_others_watched_players(db_copy):
    async with driving(db_copy) as driver:
        with open_database(db_copy) as db:
            db.execute("""INSERT INTO preferences VALUES ('watched', '[["Simulated", "other"]]')""")
        await driver.press("w")
        own = driver.grid.current["player_id"]
        await driver.until(lambda: len(driver.app.session.memory.watched) == 2)
    with open_database(db_copy) as db:
        assert load_watch_list(db) == [["Simulated", "other"], ["Simulated", own]]


async def test_a_correlation_of_few_players_has_its_own_count(db_copy):
    async with driving(db_copy) as driver:
        await driver.press("3")
        columns = list(driver.grid.columns)
        assert columns[columns.index("fow") + 1] == "fow_n"
        assert (driver.frame["fow_n"] < driver.frame["n"]).any()


async def test_the_settings_of_the_command_line_are_not_kept(db_copy):
    async with driving(db_copy, settings={"gamma": "0.5"}) as driver:
        assert "Not the default settings: gamma 0.5" in driver.page.status.caveats and len(driver.frame)
    assert Library(db_copy).seasons()[0].settings["gamma"] == 0.9
