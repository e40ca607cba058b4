"""The filter form changes the table behind it while one types."""

import numpy as np

from models.season import scoped_sums
from tests.app.driving import driving
from tests.leagues import export


async def test_an_opponent_counts_once_it_is_typed_whole(db_copy):
    async with driving(db_copy) as driver:
        everyone = driver.frame
        await driver.press("f")
        await driver.fill(opponent="al")
        assert driver.page.filters.opponent is None
        assert driver.frame.equals(everyone)
        await driver.type("d")
        assert set(driver.frame["team"]) == set(everyone["team"]) - {"ALD"}


async def test_an_opponent_that_is_no_team_is_named(db_copy):
    async with driving(db_copy) as driver:
        await driver.press("f")
        await driver.fill(opponent="al")
        await driver.press("enter")
        assert driver.frame.empty
        assert "There is no opponent 'al'. Choose from ALD" in driver.text_of("#message")


async def test_opening_the_form_prepares_the_pairs_at_each_venue_and_score(db_copy, monkeypatch):
    expected = export(db_copy, "pairs", "--strength", "5v5", "--score", "tied")
    situations_summed = []
    change_of = scoped_sums._change_of

    def counting(cells, ledger, signs):
        situations_summed.append(np.count_nonzero(signs))
        return change_of(cells, ledger, signs)

    async with driving(db_copy) as driver:
        await driver.press("2", "f")
        monkeypatch.setattr(scoped_sums, "_change_of", counting)
        await driver.fill(score="tied")
        np.testing.assert_allclose(driver.frame["impact_net"], expected["impact_net"])
        assert situations_summed == [0]
