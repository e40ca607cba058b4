"""The app as of a past date."""

import numpy as np

from tests.app.driving import driving
from tests.leagues import export

DAY = "2030-10-17"


async def test_the_players_are_shown_as_they_stood(db_copy):
    async with driving(db_copy, filters={"as_of": DAY}) as driver:
        await driver.press("1")
        shown = driver.frame.set_index("player_id")
        assert f"as of {DAY}" in driver.screen_text() and "not fitted" not in driver.screen_text().lower()
    expected = export(db_copy, "players", "--as-of", DAY).set_index("player_id").loc[shown.index]
    assert shown["games"].max() == 5
    np.testing.assert_allclose(shown["value_goals"], expected["value_goals"])
