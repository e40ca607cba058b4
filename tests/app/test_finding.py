"""Getting to anything in a few keys: views by name, rows by searching, and what a cell names."""

import pandas as pd
from rich.text import Text

from hockeytui.app.explorer import Explorer
from hockeytui.app.sheet import Sheet
from hockeytui.core.brief import Brief
from tests.app.driving import driving


async def jump(driver, words):
    await driver.press("colon")
    await driver.type(words)
    await driver.press("enter")


async def test_a_colon_jumps_to_the_views_of_screens_and_of_the_card_under_the_cursor(db_copy):
    async with driving(db_copy, (80, 24)) as driver:
        best = driver.grid.current["name"]
        await jump(driver, "player actions")
        assert driver.page.sheet.title == "Actions" and driver.text_of("#card").startswith(best)
        await jump(driver, "top pairs")
        assert (driver.app.main_screen, driver.page.sheet.name) == ("pairs", "top-pairs")
        await jump(driver, "goalies")
        assert (driver.app.main_screen, driver.page.sheet.name) == ("players", "goalies")
        assert driver.frame["gsax"].is_monotonic_decreasing


async def test_a_table_in_a_card_can_be_searched(db_copy):
    async with driving(db_copy) as driver:
        await driver.press("enter")
        everyone = driver.frame["partner"].tolist()
        await driver.press("slash")
        await driver.type(everyone[3])
        assert driver.frame["partner"].tolist() == [everyone[3]]
        assert f"1 of {len(everyone)}" in driver.screen_text()
        await driver.press("enter", "escape")
        assert driver.frame["partner"].tolist() == everyone
        await driver.press("slash")
        await driver.type(everyone[3])
        await driver.press("enter", "tab")
        assert len(driver.frame) > 1


class Ruler:
    """Twice as tall as its room."""

    def __rich_console__(self, console, options):
        for number in range(2 * options.height):
            yield Text(f"line {number} of {options.max_width}x{options.height}")


async def test_a_figure_fills_the_room_and_a_brief_becomes_a_page(db_copy, tmp_path):
    sheet = Sheet("Ruler", "ruler", lambda *_: pd.DataFrame({"n": [1]}), (), figure=lambda *_: Ruler())
    brief = Brief("Owls <at> Hares", [], ["The Owls won."], [])
    async with driving(db_copy, (80, 24)) as driver:
        await driver.app.push_screen(Explorer([sheet], brief=lambda *_: brief))
        await driver.settle()
        assert "line 0 of 78x19" in driver.screen_text() and "↓ more" in driver.screen_text()
        await driver.press("pagedown", "pagedown")
        assert "line 37 of" in driver.screen_text() and "↓ more" not in driver.screen_text()
        await driver.press("E")
        assert driver.app.screen.values["file"].endswith("Owls-at-Hares.html")
        await driver.fill(file=tmp_path / "page.html")
        await driver.press("enter")
    page = (tmp_path / "page.html").read_text("utf-8")
    assert "The Owls won." in page and "Owls &lt;at&gt; Hares" in page
