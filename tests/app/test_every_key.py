"""No key, on any screen, with any amount of data, closes the app or meets a bug."""

import shutil

import pytest

from hockeytui.app.links import (
    CompareLink,
    GameLink,
    GoalieLink,
    LineLink,
    Link,
    MatchupLink,
    PairLink,
    PlayerLink,
    ScatterLink,
    TeamLink,
    TradeLink,
)
from hockeytui.app.navigation import MAIN_SCREENS, documented_bindings
from hockeytui.core.subjects import Subject
from store.labels import SeasonKey
from tests.app.driving import driving

ONE, TWO, THREE = (Subject(tuple(str(9_000_001 + slot) for slot in range(size))) for size in (1, 2, 3))
QUALIFIERS = ("Low", "High", "±", "G")  # headings that belong to the column before them, so they may recur
CARDS = [
    PlayerLink(ONE),
    PairLink(TWO),
    LineLink(THREE),
    GameLink(SeasonKey("Simulated", "2030-31", False), "2030020001", TWO, "on ice"),
    GoalieLink("9000019"),
    TeamLink("ALD"),
    MatchupLink(),
    TradeLink(),
    CompareLink(ONE, Subject(("9000002",))),
    ScatterLink("forwards", "totals", "si", "goals"),
]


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
        app, visited = driver.app, 0

        async def visit(place, tab):
            app.action_show(place if isinstance(place, str) else "players")
            await driver.settle()
            if isinstance(place, Link):
                app.open_link(place)
                await driver.settle()
            driver.page.action_turn_to(tab)
            await driver.settle()

        for place in [*MAIN_SCREENS, *CARDS]:
            await visit(place, 0)
            fired = {"quit", "turn(1)", "turn(-1)"}
            for tab in range(len(driver.page.sheets)):
                await visit(place, tab)
                await driver.finish()
                assert len(driver.frame) or driver.text_of("#message").strip()
                assert all(about.meaning for about in driver.grid.columns.values())
                headings = [about.heading for about in driver.grid.columns.values()]
                headings = [heading for heading in headings if heading not in QUALIFIERS]
                assert len(set(headings)) == len(headings), (place, headings)
                visited += 1
                # What Enter opens differs from tab to tab; the other keys are the screen's.
                for _, binding in list(documented_bindings(app.screen)):
                    if binding.action not in fired - {"select"}:
                        fired.add(binding.action)
                        if not await fire(driver, binding.key):
                            await visit(place, tab)
            await driver.press("tab")
            await driver.press("shift+tab")
            await driver.press("0")
            assert len(fired) > 30
        assert visited > 50
        await driver.pilot.press("q")
    assert app.return_code == 0
