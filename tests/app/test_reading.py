"""What a reader sees: the room is used, figures are shaded, and none misleads."""

import numpy as np
import pandas as pd
import pytest

from hockeytui.analysis.teams.pair_matrix import abbreviations
from hockeytui.app.widgets.grid_columns import column_width
from hockeytui.core.glossary import term
from hockeytui.core.shading import shades_of
from tests.app.driving import driving
from tests.leagues import export


def backgrounds(driver, selector):
    region = driver.page.query_one(selector).content_region
    strips = driver.app.screen._compositor.render_strips()[region.y : region.bottom]
    return {
        part.style.bgcolor for strip in strips for part in strip.crop(region.x, region.right) if part.text
    }


async def test_a_wide_terminal_shows_every_column_and_the_whole_card_on_one_background(db_copy):
    async with driving(db_copy, (160, 45)) as driver:
        for theme in ("textual-dark", "textual-light"):
            driver.app.theme = theme
            await driver.press("1")
            assert "Read first: Value" in driver.screen_text()
            header = next(line for line in driver.screen_text().splitlines() if line.startswith(" Player  "))
            assert all(about.heading in header for about in driver.grid.columns.values())
            assert {"value_goals", "value_pp", "rating_net"} <= set(driver.grid.columns)
            await driver.press("2")
            card = driver.screen_text()
            assert all(word in card for word in (driver.grid.current["player2"], "Neither", "Forecast"))
            assert not [column for column in driver.grid.columns if column.startswith("chemistry")]
            assert len(backgrounds(driver, "#side")) == 1
            await driver.press("enter")
            assert len(backgrounds(driver, "#card")) == 1


async def test_lines_open_on_forwards_with_the_centre_in_the_middle(db_copy):
    players = export(db_copy, "players").set_index("player_id")
    async with driving(db_copy) as driver:
        await driver.press("2", "tab")
        assert set(driver.frame["kind"]) == {"forwards"}
        for line in driver.frame.head(8).to_dict("records"):
            members = players.loc[[line[f"player{number}_id"] for number in (1, 2, 3)]]
            [centre] = members.query("position == 'C'")["name"]
            assert line["surnames"].split("–")[1].split()[-1] == centre.split()[-1]
        await driver.press("K")
        assert set(driver.frame["kind"]) <= {"defence"}
        await driver.press("shift+tab")
        assert driver.page.filters.kind == "all"


async def test_a_few_seconds_never_lead_a_sort_by_a_rate_and_ignored_dates_are_named(db_copy):
    async with driving(db_copy, (160, 45), filters={"min_toi": 0.0, "last": 5}) as driver:
        await driver.press("2")
        assert "Ratings and forecasts ignore From, To and Last games" in driver.screen_text()
        await driver.go_to_column("impact_net_per60")
        await driver.press("right_square_bracket")
        pairs = driver.frame
        assert pairs["toi_seconds"][pairs["impact_net_per60"].idxmax()] < 300
        regulars = pairs[pairs["toi_seconds"] >= 600]
        assert regulars.index.tolist() == list(range(len(regulars)))
        assert regulars["impact_net_per60"].is_monotonic_decreasing


def test_the_heat_maps_headings_tell_everyone_apart():
    names = ["B. Smith", "R. Smith", "Smith-Pelly", "Johansson", "Johansen", "Johanssen", "Orr", "Orr"]
    assert abbreviations(names) == ["BSmit", "RSmit", "SPell", "Johon", "Johen", "Joha2", "Orr", "Orr2"]


def test_shades_are_about_each_figures_own_middle_and_spare_noise():
    frame = pd.DataFrame({"cf_pct": [62, 44, 100], "impact_against": 1.0, "toi_seconds": [6000, 900, 20]})
    assert shades_of(frame, ["cf_pct"])["cf_pct"] == pytest.approx([1, -0.5, np.nan], nan_ok=True)
    assert shades_of(frame, ["impact_against"]) == {}


@pytest.mark.parametrize("dtype", ["str", "category"])
def test_one_long_name_widens_a_column_only_where_there_is_room(dtype):
    names = pd.Series([*(f"Name {number:04d}" for number in range(999)), "N" * 30, None], dtype=dtype)
    assert column_width(names, term("pair"), room=48, roomy=True) == 30
    assert column_width(names, term("pair"), room=48, roomy=False) == len("Name 0000")
    unknown = pd.Series([None] * 1000, dtype="str").astype(dtype)
    assert column_width(unknown, term("pair"), room=48, roomy=False) == len("Pair")
