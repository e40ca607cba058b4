"""Getting to anything in a few keys: views by name, rows by searching, and what a cell names."""

import shutil
from dataclasses import replace

import pandas as pd
import pytest
from rich.text import Text

from hockeytui.analysis.pairs.finder import finder_of
from hockeytui.app.explorer import Explorer
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.names import resolve_team
from hockeytui.core.subjects import Subject
from hockeytui.demo.files import write_season
from hockeytui.demo.league import make_league
from hockeytui.questions.links import Link, link_of
from hockeytui.questions.part import Part
from hockeytui.questions.question import Question
from tests.app.driving import driving
from tests.leagues import ONE_GAME, export, import_league, run


async def jump(driver, words):
    await driver.press("colon")
    await driver.type(words)
    await driver.press("enter")


async def test_a_colon_jumps_to_the_views_of_screens_and_of_the_card_under_the_cursor(db_copy):
    async with driving(db_copy, (80, 24)) as driver:
        best = driver.grid.current["name"]
        await jump(driver, "player actions")
        assert driver.page.part.title == "Actions" and driver.text_of("#card").startswith(best)
        await jump(driver, "top pairs")
        assert (driver.app.main_screen, driver.page.part.name) == ("pairs", "top-pairs")
        await jump(driver, "goalies")
        assert (driver.app.main_screen, driver.page.part.name) == ("players", "goalies")
        assert driver.frame["gsax"].is_monotonic_decreasing


async def test_a_table_in_a_card_can_be_searched(db_copy):
    async with driving(db_copy) as driver:
        await driver.press("enter")
        await driver.turn_to("Partners")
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


async def find(driver, words):
    await driver.press("p")
    await driver.type(words)
    return driver.app.screen.grid.current


async def test_p_finds_goalies_teams_and_players_of_other_seasons(one_game_db, tmp_path):
    db = shutil.copy(one_game_db, tmp_path / "two.db")
    import_league(replace(ONE_GAME, teams=4, start_year=2029), db)
    run(db, "fit", "--season", "2029-30")
    earlier = export(db, "players", "--season", "2029-30")
    gone = earlier[~earlier["player_id"].isin(export(db, "players")["player_id"])].iloc[0]
    goalie = export(db, "goalies").iloc[0]
    async with driving(db, (80, 24)) as driver:
        assert link_of(await find(driver, goalie["name"])) == Link("goalie", Subject((goalie["player_id"],)))
        await driver.press("escape")
        assert link_of(await find(driver, goalie["team"])) == Link("team", goalie["team"])
        await driver.press("escape")
        found = await find(driver, f"{goalie['team']} 2029-30")
        assert (found["team"], found["season"]) == (goalie["team"], "2029-30")
        await driver.press("escape")
        await find(driver, gone["name"])
        await driver.press("enter")
        assert driver.text_of("#card").startswith(gone["name"])
        assert driver.page.status.season == "Simulated 2029-30"
        await driver.press("escape")
        assert driver.page.status.season == "Simulated 2030-31"


async def test_the_app_opens_on_the_latest_season_with_line_ups(one_game_db, tmp_path):
    db = shutil.copy(one_game_db, tmp_path / "two.db")
    write_season(make_league(replace(ONE_GAME, start_year=2031)), tmp_path / "later")
    run(db, "import", *(tmp_path / "later").glob("*_plays.json"))
    async with driving(db, finish=False) as driver:
        assert driver.page.filters.season == "2030-31" and "latest season with line-ups" in driver.messages[0]
        assert driver.frame["toi_seconds"].notna().all()
        await driver.press("S", "enter")
        assert driver.page.filters.season == "2031-32"


async def test_enter_opens_the_player_or_the_team_that_a_cell_names(db_copy):
    async with driving(db_copy) as driver:
        await driver.press("2")
        await driver.turn_to("Top pairs")
        row = driver.grid.current
        assert driver.page.link_at_cursor.about.ids == (row["player1_id"], row["player2_id"])
        await driver.go_to_column("team")
        assert driver.page.link_at_cursor == Link("team", row["team"])
        await driver.go_to_column("player2")
        await driver.press("enter")
        assert driver.text_of("#card").startswith(f"{row['player2']} · ")


def test_a_whole_name_finds_the_player_before_a_pair_that_shares_a_part_of_it(small_db):
    finder = finder_of(Library(small_db), Filters())
    players = export(small_db, "players")[["name", "team"]]
    sharing = players[players.assign(given=players["name"].str.split().str[0]).duplicated(["team", "given"])]
    assert len(sharing)
    for name in sharing["name"]:
        assert finder.find(name)["match"].iloc[0] == name


def test_a_team_is_known_by_its_city_or_its_name():
    teams = ["NYI", "NYR", "MTL", "TOR"]
    assert [resolve_team(text, teams) for text in ("tor", "leafs", "montreal")] == ["TOR", "TOR", "MTL"]
    with pytest.raises(QueryError, match="Choose from NYI, NYR"):
        resolve_team("new york", teams)


class Ruler:
    """Twice as tall as its room."""

    def __rich_console__(self, console, options):
        for number in range(2 * options.height):
            yield Text(f"line {number} of {options.max_width}x{options.height}")


class Measuring(Question):
    @Part("Ruler", figure=lambda _: Ruler())
    def ruler(self):
        return pd.DataFrame({"n": [1]})

    def title(self):
        return "Owls <at> Hares"

    def findings(self):
        return ["The Owls won."]

    def page(self):
        yield Measuring.ruler


async def test_a_figure_fills_the_room_and_a_brief_becomes_a_page(db_copy, tmp_path):
    async with driving(db_copy, (80, 24)) as driver:
        await driver.app.push_screen(Explorer([Measuring.ruler], question=Measuring))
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
