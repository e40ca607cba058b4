"""Tomorrow's opponent, by keys."""

import pytest

import hockeytui
from tests.app.driving import driving


def chances(card):
    starters = card.tables["goalies"].query("in_net")
    return ", ".join(
        f"{row.team} {row.chance_if_starting:.0f}% with {row.short}" for row in starters.itertuples()
    )


async def test_a_match_up_follows_its_keys(db_copy):
    db = hockeytui.open(db_copy)
    plain = db.matchup("BRH", "ALD")
    star = plain.tables["away_lines"].iloc[0]
    backup = plain.tables["goalies"].query("team == 'BRH' and not in_net").iloc[0]
    changed = db.matchup("BRH", "ALD", injured=star["player1_id"], goalie=backup["player_id"])

    async with driving(db_copy, (80, 24), filters={"team": "ALD"}) as driver:
        await driver.press("6", "M", "A")
        await driver.type("brh")
        await driver.press("enter")
        assert chances(plain) in driver.screen_text()
        assert driver.frame["team"].tolist() == ["BRH"] * 7 + ["ALD"] * 7
        assert driver.screen_text().count(" D3 ") == 2

        await driver.go_to_column("player1")
        await driver.press("i", "n")
        assert chances(changed) in driver.screen_text()
        assert star["player1_id"] not in driver.frame["player1_id"].tolist()

        await driver.turn_to("Matching")
        expected = changed.tables["away_deployment"]["usual_share_pct"].tolist()
        assert driver.frame["usual_share_pct"][:7].tolist() == pytest.approx(expected, nan_ok=True)
        for title in ("Head to head", "Special", "Goalies", "Form", "Shots", "Rosters", "Brief"):
            await driver.turn_to(title)
            assert driver.page.contents.error is None and len(driver.frame)

        await driver.turn_to("Lines")
        await driver.press("o")
        assert driver.app.screen.values["injured"] == star["player1"]
        await driver.fill(away="ALD")
        await driver.press("enter")
        assert "neither ALD" in driver.screen_text()
        await driver.fill(away="BRH", injured="", goalies="")
        await driver.press("enter", "v")
        assert chances(db.matchup("ALD", "BRH")) in driver.screen_text()


async def test_the_advice_on_the_team_screen_is_the_command_s(db_copy):
    card = hockeytui.open(db_copy).lineup("ALD")
    async with driving(db_copy, filters={"team": "ALD"}) as driver:
        await driver.press("6", "L")
        await driver.turn_to("Advice")
        assert card.content.findings[0] in driver.screen_text()
        assert card.tables["changes"]["moves"][0] in driver.screen_text()
