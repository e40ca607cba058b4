"""Where a key starts from, and what a table opens on."""

import re

import numpy as np
import pandas as pd
import pytest

from hockeytui.app.widgets.row_order import Order, sorted_rows
from hockeytui.core.shading import shades_of
from tests.app.driving import driving


def teams_of_matchup(driver):
    return [side.team for side in driver.page.about]


async def test_a_matchup_starts_from_the_open_game_or_the_player_under_the_cursor(db_copy):
    async with driving(db_copy, size=(80, 24), finish=False) as driver:
        team = driver.grid.current["team"]
        await driver.press("M")
        assert teams_of_matchup(driver) == ["", team]

        await driver.press("escape", "8")
        games = driver.frame
        row = int((games["home"] != games["home"][0]).argmax())
        await driver.press(*["j"] * row, "enter", "M")
        assert teams_of_matchup(driver) == [games["away"][row], games["home"][row]]


async def test_columns_name_their_strength_and_killers_are_ranked_by_their_rate(db_copy):
    async with driving(db_copy, finish=False) as driver:
        headings = [driver.grid.columns[name].heading for name in ("value_goals", "rating_net")]
        assert headings == ["Value", "5v5 Rating"]
        await driver.press("s")
        headings = [driver.grid.columns[name].heading for name in ("value_goals", "rating_net")]
        assert headings == ["All Value", "Rating"]

        await driver.turn_to("On ice")
        await driver.press("s", "s")
        assert driver.page.filters.strength == "sh"
        assert driver.grid.order == Order("impact_net_per60", descending=True)
        await driver.press("s")
        assert driver.grid.order == Order("impact_net", descending=True)


async def test_read_first_names_the_column_that_the_table_is_sorted_by(db_copy):
    async with driving(db_copy, finish=False) as driver:
        sort_another = ["right", "right", "right", "right_square_bracket"]
        for keys in ([], sort_another, ["tab"], ["tab"], ["tab"], ["tab"], ["2"], ["9", "tab"]):
            await driver.press(*keys)
            heading = driver.grid.columns[driver.grid.order.column].heading
            assert re.search(f"Read first: {re.escape(heading)}[,.] ", driver.screen_text())


def test_an_occasional_penalty_killer_comes_last():
    killers = pd.DataFrame(
        {"strength": "sh", "toi_seconds": [660, 15000, 6000], "impact_net_per60": [5.8, -5.0, -3.0]}
    )
    order = Order("impact_net_per60", descending=True)
    assert sorted_rows(killers, order).positions.tolist() == [2, 1, 0]
    assert sorted_rows(killers.assign(strength="5v5"), order).positions.tolist() == [0, 2, 1]


def test_special_teams_are_not_shaded_against_even():
    units = pd.DataFrame({"strength": ["5v5", "pp", "sh"], "cf_pct": [56, 90, 10], "rating_net": 0.5})
    assert shades_of(units, units)["cf_pct"] == pytest.approx([0.5, np.nan, np.nan], nan_ok=True)
    assert shades_of(units, units)["rating_net"] == pytest.approx([1, 1, 1])


async def test_candidates_say_who_sits_only_where_someone_would(db_copy):
    async with driving(db_copy, finish=False) as driver:
        await driver.press("T")
        await driver.turn_to("Candidates")
        assert "displaces" not in driver.grid.columns
        await driver.turn_to("Trade")
        await driver.press("i")
        await driver.turn_to("Candidates")
        assert "displaces" in driver.grid.columns
