"""The filter form changes the table behind it while one types."""

from tests.app.driving import driving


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
