"""No key, on any screen, with any amount of data, closes the app or meets a bug.

Set HOCKEYTUI_EVERY_KEY to press on every screen even the keys that do the same everywhere.
"""

import os
import shutil

import pytest

from hockeytui.app.navigation import MAIN_SCREENS, documented_bindings
from hockeytui.app.widgets.grid import Grid
from hockeytui.core.subjects import Subject
from hockeytui.questions.links import GameSight, Link, lineup_link, matchup_link, trade_link
from hockeytui.questions.scatter_question import Correlation
from store.labels import SeasonKey
from tests.app.driving import driving

ONE, TWO, THREE = (Subject(tuple(str(9_000_001 + slot) for slot in range(size))) for size in (1, 2, 3))
QUALIFIERS = ("Low", "High", "±", "G")  # headings that belong to the column before them, so they may recur
CARDS = [
    Link("player", ONE),
    Link("pair", TWO),
    Link("pair", THREE),
    lineup_link("ALD"),
    Link("game", GameSight("2030020001", TWO), SeasonKey("Simulated", "2030-31", False)._asdict(), "on_ice"),
    Link("goalie", Subject(("9000019",))),
    Link("team", "ALD"),
    matchup_link(),
    trade_link(),
    Link("compare", (ONE, Subject(("9000002",)))),
    Link("scatter", Correlation("forwards", "totals", "si", "goals")),
]

PRESSED_LAST = {"turn(1)", "turn(-1)", "quit"}
# Actions that read nothing of the screen. The grid's `move(1, 0)` and `jump(1)` are left out, so that
# every screen still meets a cursor that moves, and one on its last row.
ALIKE_EVERYWHERE = {
    *(f"show('{name}')" for name in MAIN_SCREENS),
    *("lookup", "jump", "cancel_job", "details", "pick_season", "pick_model"),
    *("move(-1, 0)", "move(0, 1)", "move(0, -1)", "page(1)", "page(-1)", "jump(0)"),
}


def occasion(place, tab, owner, action):
    """Two presses with the same occasion run the same code on the same kind of thing."""
    if not os.getenv("HOCKEYTUI_EVERY_KEY"):
        on_a_card = isinstance(place, Link)  # which lies on top of a main screen
        if isinstance(owner, Grid) and owner.frame.columns.empty:
            return action, "no table", on_a_card
        if action in ALIKE_EVERYWHERE:
            return action, getattr(type(owner), f"action_{action.partition('(')[0]}"), on_a_card
    if action == "select":  # what Enter opens differs from tab to tab
        return action, id(place), tab
    return action, id(place)


async def visit(driver, place, tab):
    driver.app.action_show("players" if isinstance(place, Link) else place)
    await driver.settle()
    if isinstance(place, Link):
        driver.app.open_link(place)
        await driver.settle()
    await turn_to(driver, tab)


async def turn_to(driver, tab):
    driver.page.action_turn_to(tab)
    await driver.settle()


def check_the_table(driver, place):
    assert len(driver.frame) or driver.text_of("#message").strip()
    assert all(about.meaning for about in driver.grid.columns.values())
    headings = [about.heading for about in driver.grid.columns.values()]
    headings = [heading for heading in headings if heading not in QUALIFIERS]
    assert len(set(headings)) == len(headings), (place, headings)


async def fire(driver, key):
    """Press a key, then come back from wherever it led."""
    app, stack, main = driver.app, list(driver.app.screen_stack), driver.app.main_screen
    await driver.press(key)
    assert app.is_running
    assert "Traceback" not in app.details, f"{key} on {stack[-1]}: {app.details}"
    while len(app.screen_stack) > len(stack):
        await driver.press("escape")
    if app.session.work.engine.jobs:
        await driver.press("x")
    return (app.screen_stack, app.main_screen) == (stack, main)


@pytest.mark.parametrize("data", ["empty", "one game", "full"])
async def test_every_binding_on_every_screen(data, small_db, one_game_db, tmp_path):
    db = tmp_path / "hockey.db"
    if data != "empty":
        shutil.copy(small_db if data == "full" else one_game_db, db)
    async with driving(db, size=(140, 40) if data == "full" else (80, 24)) as driver:
        app = driver.app
        visited = 0
        met = set()
        for place in [*MAIN_SCREENS, *CARDS]:
            await visit(driver, place, 0)
            offered = set(PRESSED_LAST)
            for tab in range(len(driver.page.parts)):
                if tab == 1:
                    await visit(driver, place, tab)  # afresh, as the first tab met most of the keys
                elif tab:
                    await turn_to(driver, tab)
                await driver.finish()
                check_the_table(driver, place)
                visited += 1
                for owner, binding in list(documented_bindings(app.screen)):
                    offered.add(binding.action)
                    this = occasion(place, tab, owner, binding.action)
                    if this not in met and binding.action not in PRESSED_LAST:
                        met.add(this)
                        if not await fire(driver, binding.key):
                            await visit(driver, place, tab)
            await driver.press("tab", "shift+tab", "0")
            assert len(offered) > 30
        assert visited > 50
        assert {action for action, *_ in met} > ALIKE_EVERYWHERE
        await driver.pilot.press("q")
    assert app.return_code == 0
