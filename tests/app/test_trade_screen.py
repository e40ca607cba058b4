"""A trade, by keys, on a small terminal."""

import pytest

import hockeytui
from tests.app.driving import driving


async def test_offer_a_player_find_his_replacement_and_weigh_the_trade(db_copy):
    db = hockeytui.open(db_copy)
    async with driving(db_copy, size=(80, 24)) as user:
        await user.press("T", "o")
        await user.fill(team="BRH", gives="", partner="", gets="")
        await user.press("enter")
        assert "Nobody is in the trade" in user.screen_text()

        await user.turn_to("Roster")
        leaving = user.frame.iloc[0]
        await user.press("i")
        assert user.frame["depth"].tolist().count("offered") == 1

        await user.press("n")
        await user.fill(position="forwards", max_age="old")
        await user.press("enter")
        assert "not a plain number" in user.screen_text()
        await user.fill(max_age="")
        await user.press("enter")
        expected = db.trade(f"BRH:{leaving['label']}", position="forwards").tables["candidates"]
        assert user.frame["trade_goals"].tolist() == pytest.approx(expected["trade_goals"].tolist())

        await user.press("i")
        best = expected.iloc[0]
        arrivals = user.frame[user.frame["trade_move"] == "arrives"].set_index("team")["label"]
        assert arrivals.to_dict() == {"BRH": best["label"], best["team"]: leaving["label"]}
        assert f"{abs(best['trade_goals']):.1f} goals" in user.screen_text()

        await user.turn_to("Parts")
        assert user.frame["trade_goals"][0] == pytest.approx(best["trade_goals"])


async def test_a_trade_opens_on_the_player_under_the_cursor(db_copy):
    async with driving(db_copy, size=(80, 24)) as user:
        await user.press("1")
        player = user.frame.iloc[0]
        await user.press("T")
        assert f"{player['team']} without {player['label']}" in user.screen_text()
        assert user.frame["trade_move"].tolist() == ["leaves", "moves up"]
