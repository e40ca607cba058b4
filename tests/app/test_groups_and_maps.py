"""By keys: build a group, read its shots and form, and move between a team's views."""

import shutil

import pytest

import hockeytui
from hockeytui.core.paths import database_path
from tests.app.driving import driving


@pytest.fixture
def db(db_copy):
    return hockeytui.open(db_copy)


@pytest.fixture
def line(db):
    best = db.table("lines", team="ALD", kind="forwards").nlargest(1, "toi_seconds").iloc[0]
    return [best[f"player{number}"] for number in (1, 2, 3)]


def minutes_by_combination(frame):
    return dict(
        zip((frozenset(ids.split()) for ids in frame["on_ice_ids"]), frame["toi_seconds"], strict=True)
    )


def expected_minutes(db, names, **filters):
    return minutes_by_combination(
        db.pair(*names, **filters).tables["with_or_without"].query("toi_seconds > 0")
    )


async def choose(driver, key, name, then="enter"):
    await driver.press(key)
    await driver.type(name)
    await driver.press(then)


async def test_a_card_adds_and_drops_skaters(db, db_copy, line):
    async with driving(db_copy, (80, 24)) as driver:
        await choose(driver, "p", line[0])
        await choose(driver, "A", line[1])
        await choose(driver, "A", line[2])
        assert minutes_by_combination(driver.frame) == expected_minutes(db, line)
        await driver.press("plus", "plus")
        assert minutes_by_combination(driver.frame) == expected_minutes(db, line, min_toi=25)
        await choose(driver, "D", line[0])
        assert minutes_by_combination(driver.frame) == expected_minutes(db, line[1:])
        await driver.press("j", "enter")
        assert driver.text_of("#card").startswith(line[1])


async def test_five_skaters_have_no_linemates_and_take_no_more(db, db_copy):
    unit = db.table("units", team="ALD", strength="5v5").nlargest(1, "toi_seconds").iloc[0]
    async with driving(db_copy, (80, 24)) as driver:
        await driver.press("2")
        await driver.turn_to("Units")
        await choose(driver, "t", "ald")
        await driver.press("enter", "A")
        assert driver.frame["toi_seconds"].iloc[0] == unit["toi_seconds"]
        assert "opponents rated" in driver.screen_text()
        assert "linemates" not in driver.screen_text().lower() and "Add a" not in driver.screen_text()


async def test_the_lookup_keeps_skaters_for_a_group(db, db_copy, line):
    goalie = db.table("goalies")["name"].iloc[0]
    async with driving(db_copy) as driver:
        await choose(driver, "p", line[0], then="tab")
        for name, key in ((line[2], "tab"), (line[1], "tab")):
            await driver.type(name)
            await driver.press(key)
        await driver.press("shift+tab")
        assert f"{line[0]} + {line[2]} · " in driver.screen_text()
        await driver.type(line[1])
        await driver.press("enter")
        assert minutes_by_combination(driver.frame) == expected_minutes(db, line)
        await choose(driver, "p", goalie, then="tab")
        assert "no goalie or team" in driver.screen_text()


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
async def test_a_skater_s_shots_and_form(db, db_copy, line, size):
    row = db.table("players", player=line[0], strength="5v5").iloc[0]
    last = db.table("player-games", player=line[0], strength="5v5").sort_values("date").tail(10)
    async with driving(db_copy, size) as driver:
        await choose(driver, "p", line[0])
        share = 100 * last["xg_for"].sum() / (last["xg_for"] + last["xg_against"]).sum()
        assert f"last 10: {share:.1f} xGF% (usually {row['xgf_pct']:.1f})" in driver.screen_text()
        assert ("Own shots" in driver.screen_text()) == (size[1] > 40)
        await driver.turn_to("Shots")
        for xg in ("xg_for", "xg_against", "ixg"):
            assert f"{3600 * row[xg] / row['toi_seconds']:.2f} xG/60" in driver.screen_text()
        assert "IRL-DK" not in driver.screen_text()
        await driver.turn_to("Form")
        assert "Share of expected goals" in driver.screen_text()
        assert driver.frame["form_xgf_pct"].iloc[-1] == pytest.approx(share)


async def test_six_opens_the_team_last_chosen(db, db_copy):
    teams = db.table("teams")["team"].tolist()
    power_play = db.table("teams", team=teams[1], strength="pp").iloc[0]
    async with driving(db_copy, (160, 45)) as driver:
        await driver.press("6", "9")
        assert "IRL-DK" not in driver.screen_text()
        await driver.press("j", "enter", "6")
        assert driver.frame["line_name"].tolist() == db.team(teams[1]).tables["lines"]["line_name"].tolist()
        assert f"{power_play['xg_for_per60']:.2f} xG/60" in driver.screen_text()
        await driver.press("L")
        assert driver.page.asked().team == teams[1]
    async with driving(db_copy) as driver:
        await driver.press("6")
        assert driver.text_of("#card").startswith(teams[1])


async def test_tabs_of_passes_are_offered_only_with_passes(db_copy, demo_db, tmp_path):
    async with driving(db_copy) as driver:
        assert "Credits" in driver.screen_text() and "Playmakers" not in driver.screen_text()
        await driver.press("2")
        assert "Units" in driver.screen_text() and "Passes" not in driver.screen_text()
    copy = shutil.copy(database_path(demo_db, demo=True), tmp_path / "passes.db")
    async with driving(copy, filters={"league": "Simulated with passes"}) as driver:
        await driver.turn_to("Playmakers")
        assert driver.frame["passes"].sum() > 0
