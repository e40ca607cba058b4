"""What must hold still, or be kept, as the user moves about."""

import hockeytui
from tests.app.driving import driving
from tests.leagues import read_export


async def test_a_sort_outlasts_a_search_and_a_visit_to_another_tab(db_copy):
    async with driving(db_copy) as driver:
        await driver.press("2")
        await driver.go_to_column("toi_seconds")
        await driver.press("left_square_bracket", "tab", "shift+tab", "slash")
        await driver.type("brh")
        assert set(driver.frame["team"]) == {"BRH"} and driver.frame["toi_seconds"].is_monotonic_increasing


async def test_an_export_asks_before_it_replaces_a_file(db_copy, tmp_path):
    file = tmp_path / "players.csv"
    earlier = hockeytui.open(db_copy).export(tmp_path, table="players", team="ALD")[0].read_text("utf-8")
    async with driving(db_copy) as driver:
        await driver.press("e")
        await driver.fill(folder=tmp_path)
        await driver.press("enter")
        assert "exists" in driver.text_of("#hint") and file.read_text("utf-8") == earlier
        await driver.press("enter")
        assert len(read_export(file)) == len(driver.frame)


async def test_a_line_up_keeps_its_team_and_exports_its_assumptions(db_copy, tmp_path):
    async with driving(db_copy, filters={"team": "BRH"}) as driver:
        await driver.press("6", "L")
        await driver.turn_to("Roster")
        injured = driver.grid.current["label"]
        await driver.press("i", "0", "shift+tab", "e")
        await driver.fill(folder=tmp_path)
        await driver.press("enter")
    lineup = read_export(tmp_path / "lineup.csv")
    assert set(lineup["team"]) == {"BRH"} and set(lineup["injured"]) == {injured}
    assert "5v5" in (tmp_path / "about.txt").read_text("utf-8")


async def test_a_player_s_card_is_the_same_over_every_table(db_copy):
    async with driving(db_copy, filters={"last": 3, "strength": "5v5"}) as driver:
        await driver.press("enter")
        card = driver.text_of("#card")
        for _ in driver.page.parts:
            await driver.press("tab")
            has_the_room = driver.page.part.title in ("Shots", "Form")
            assert driver.text_of("#card") == (card.split(" · ")[0] + "\n" if has_the_room else card)


async def test_watching_a_player_does_not_star_all_his_partners(db_copy):
    async with driving(db_copy) as driver:
        await driver.press("w")
        assert driver.screen_text().count("★") == 1
        await driver.press("enter")
        await driver.turn_to("Best")
        assert len(driver.frame) and "★" not in driver.screen_text()


async def test_a_missing_salary_file_costs_only_its_columns(db_copy, tmp_path):
    async with driving(db_copy, filters={"salaries": str(tmp_path / "gone.csv")}) as driver:
        await driver.press("tab")
        assert len(driver.frame) > 50 and "No salaries" in driver.screen_text()


async def test_lines_show_their_figures_and_the_footer_whole_words_in_a_small_terminal(db_copy):
    async with driving(db_copy, (80, 24), filters={"min_toi": 0.0}) as driver:
        await driver.press("2")
        for tab in ("Lines", "Units"):
            await driver.turn_to(tab)
            assert "TOI" in driver.screen_text() and "Net/60" in driver.screen_text()
        await driver.press("6", "L")
        await driver.turn_to("Line-up")
        assert "…" not in driver.screen_text().splitlines()[-1]
