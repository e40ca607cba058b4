"""The Model screen's rink on a feed with passes."""

import shutil

import pytest

import hockeytui
from tests.app.driving import driving
from tests.passing_league import passing_db


async def test_a_spot_shows_its_choices_by_key_and_by_click(tmp_path_factory, tmp_path):
    path = shutil.copy(passing_db(tmp_path_factory), tmp_path / "copy.db")
    rewards = hockeytui.open(path).table("rewards")
    even = rewards[rewards["advantage"].fillna(0) == 0].set_index(["region", "action"])
    async with driving(path, size=(80, 24)) as driver:
        await driver.press("5", "z", "z", "z")
        rows = driver.frame.set_index("action")
        assert set(rows["region"]) == {"slot"}
        assert rows.index[0] == "shoot"
        assert rows["q"]["shoot"] == even["q"]["slot", "shoot"]
        assert rows["chosen_pct"].sum() == pytest.approx(100)
        text = driver.screen_text()
        assert f"Reward here {rows['state_reward'].iloc[0]:+.4f}, the rule's 0" in text
        assert "from held-out games" in text

        top = next(row for row, line in enumerate(text.splitlines()) if "╭" in line)
        await driver.pilot.click(offset=(5, top + 2))
        await driver.settle()
        assert set(driver.frame["region"]) == {"deep in own zone"}

        await driver.turn_to("States and λ")
        assert driver.frame["chosen"].sum() == 2
