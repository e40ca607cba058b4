"""Each screen, driven by keys, shows the values that the export writes."""

import numpy as np
import pytest

from tests.app.driving import driving
from tests.leagues import export, read_export


def line_with(driver, text):
    return next(line for line in driver.screen_text().splitlines() if text in line)


async def test_players(db_copy):
    exported = export(db_copy, "players")
    async with driving(db_copy) as driver:
        best = exported.loc[exported["value_goals"].idxmax()]
        assert driver.grid.cells(0)[:6] == [
            *best[["name", "team", "position"]],
            *(str(best["games"]), f"{best['toi_seconds'] / 60:.0f}", f"{best['value_goals']:+.1f}"),
        ]
        await driver.press("tab")
        assert driver.frame["name"].tolist() == exported["name"].tolist()
        np.testing.assert_allclose(driver.frame["direct_impact"], exported["direct_impact"])
        assert f"{exported['direct_impact'][0]:+.1f}" in line_with(driver, exported["name"][0])
        await driver.press("K", "K")
        defence = exported[exported["position"] == "D"]
        assert driver.frame["name"].tolist() == defence["name"].tolist()
        assert driver.frame["rank"].tolist() == list(range(1, len(defence) + 1))


async def test_pairs_open_at_5v5_and_sort_and_search(db_copy):
    exported = export(db_copy, "pairs", "--strength", "5v5")
    async with driving(db_copy) as driver:
        await driver.press("2")
        assert driver.frame["pair"].tolist() == exported["pair"].tolist()
        assert f"{exported['impact_net_per60'][0]:+.2f}" in line_with(driver, exported["pair"][0])
        await driver.go_to_column("toi_seconds")
        await driver.press("left_square_bracket", "G")
        assert driver.grid.current["toi_seconds"] == exported["toi_seconds"].max()
        assert driver.grid.current["pair"] in driver.screen_text()
        await driver.press("slash")
        await driver.type("brh")
        assert len(driver.frame) == (exported["team"] == "BRH").sum()
        assert f"{len(driver.frame)} of {len(exported)}" in line_with(driver, "/brh")
        await driver.press("escape")
        assert len(driver.frame) == len(exported)


async def test_correlations_and_the_scatter_behind_a_cell(db_copy):
    def cell(*flags):
        cells = export(db_copy, "correlations", *flags)
        return cells.query("group == 'forwards' and metric == 'si' and measure == 'goals'").iloc[0]

    totals, rates = cell("--basis", "totals"), cell("--basis", "per60", "--method", "spearman")
    async with driving(db_copy) as driver:
        await driver.press("3")
        await driver.go_to_column("goals")
        assert driver.grid.cells(0)[driver.grid.column] == f"{totals['r']:.2f}"
        await driver.press("b", "R")
        assert driver.grid.current["goals"] == pytest.approx(rates["r"])
        await driver.press("enter")
        points = driver.frame
        assert points["metric_value"].corr(points["measure_value"], "spearman") == pytest.approx(rates["r"])
        assert f"({rates['r_low']:+.2f} to {rates['r_high']:+.2f}), n {rates['n']}" in driver.screen_text()
        assert "◆" in driver.screen_text()


async def test_fit(db_copy):
    exported = export(db_copy, "fit")
    async with driving(db_copy) as driver:
        await driver.press("4")
        for row, policy in enumerate(exported.itertuples()):
            assert driver.grid.cells(row)[:3] == [policy.reward, f"{policy.nll:.3f}", f"{policy.mhd:.2f}"]
        assert len(driver.page.curve) > 3
        assert driver.page.curve == sorted(driver.page.curve)


async def test_the_fair_test_runs_only_when_asked(db_copy):
    async with driving(db_copy) as driver:
        await driver.press("3", "tab")
        assert "Press r to fit the fair test" in driver.screen_text()
        assert not driver.app.session.work.engine.jobs
        await driver.press("r")
        await driver.finish()
        shown = driver.frame
    np.testing.assert_allclose(shown["r"], export(db_copy, "backtest").query("unit != 'games'")["r"])
    assert {"IRL-DK", "Corsi", "Projected"} <= set(shown["metric"])


async def test_data(db_copy):
    exported = export(db_copy, "coverage")
    async with driving(db_copy) as driver:
        await driver.press("7")
        assert driver.grid.current["games_with_ice_time"] == len(exported)
        await driver.press("enter")
        assert driver.frame["events"].tolist() == exported["events"].tolist()
        await driver.press("enter")
        await driver.turn_to("Plays")
        assert (driver.frame["play"] == "goal").sum() == exported["home_goals"][0] + exported["away_goals"][0]
        await driver.press("escape", "X", "enter")
        await driver.finish()
        assert driver.app.session.seasons
        await driver.press("X", "right", "enter")
        await driver.finish()
        assert "There are no games yet" in driver.screen_text()


async def test_the_line_up_builder(db_copy):
    target = (
        export(db_copy, "players")
        .query("team != 'ALD' and position == 'D'")
        .nlargest(1, "rating_net")
        .iloc[0]
    )

    def chosen():
        return [
            set(line)
            for line in driver.frame.query("lineup == 'best'")[["player1", "player2", "player3"]].to_numpy()
        ]

    async with driving(db_copy) as driver:
        await driver.press("6", "L")
        await driver.turn_to("Line-up")
        await driver.go_to_column("player1")
        star, fourth_liner = driver.frame["player1"][[0, 3]]
        await driver.press("P", "j", "j", "j", "P")
        assert any({star, fourth_liner} <= line for line in chosen())
        await driver.press("o")
        await driver.fill(targets=target["player_id"], injured=star)
        await driver.press("enter")
        assert "cannot be both pinned and injured" in driver.screen_text()
        await driver.fill(pins="")
        await driver.press("enter")
        assert star not in set.union(*chosen())
        assert target["short"] in set.union(*chosen())
        assert "90% interval" in driver.text_of("#card")


async def test_e_exports_the_view_with_its_filters_and_order(db_copy, tmp_path):
    async with driving(db_copy) as driver:
        await driver.press("2", "K", "plus", "plus")
        await driver.go_to_column("toi_seconds")
        await driver.press("right_square_bracket", "e")
        await driver.fill(folder=tmp_path / "out")
        await driver.press("enter")
    expected = export(db_copy, "pairs", "--strength", "5v5", "--kind", "forwards", "--min-toi", "25")
    expected = expected.sort_values("toi_seconds", ascending=False, kind="stable", ignore_index=True)
    assert len(expected) > 10
    assert read_export(tmp_path / "out" / "pairs.csv").equals(expected)


async def test_the_mouse_sorts_opens_and_switches(db_copy):
    async with driving(db_copy) as driver:
        await driver.pilot.click("#menu", offset=(14, 0))
        await driver.settle()
        assert driver.app.main_screen == "pairs"
        await driver.pilot.click(driver.grid, offset=(2, 0))
        assert driver.grid.order == ("pair", True)
        third = driver.frame.iloc[2]
        await driver.pilot.click(driver.grid, offset=(2, 3), times=2)
        await driver.settle()
        assert f"{third['player1']} + {third['player2']}" in driver.text_of("#card")


async def test_help_palette_and_footer_come_from_the_bindings(db_copy):
    async with driving(db_copy) as driver:
        await driver.press("5")
        assert "n manpower" in driver.screen_text().splitlines()[-1]
        commands = {command.title: command for command in driver.app.get_system_commands(driver.app.screen)}
        await commands["Next manpower on the rink"].callback()
        await driver.finish()
        assert "power play" in driver.text_of("#card")
        meanings = [about.meaning for about in driver.grid.columns.values()]
        await driver.press("question_mark")
        text = " ".join(driver.text_of("Static").split())
        assert all(words in text for words in [*commands.keys() - {"Theme"}, *meanings])


async def test_keys_that_arrive_at_once_do_what_they_do_one_by_one(db_copy):
    pairs = export(db_copy, "pairs", "--strength", "5v5", "--team", "CHB", "--min-toi", "30")
    last = pairs.iloc[-1]

    async def burst(*keys):
        driver.send(*keys)
        await driver.settle()

    async with driving(db_copy) as driver:
        await burst("2", "t", *"chb", "enter", "f", *"30", "enter", "slash", *"chb", "enter", "G", "enter")
        assert f"{last['player1']} + {last['player2']}" in driver.text_of("#card")
        await burst("p", *pairs["player1"][0].split()[1], "enter")
        assert driver.text_of("#card").startswith(f"{pairs['player1'][0]} · ")
