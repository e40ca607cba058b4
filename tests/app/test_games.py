"""Last night's game, by keys."""

import pytest

import hockeytui
from tests.app.driving import driving


async def test_last_nights_game(db_copy):
    db = hockeytui.open(db_copy)
    games = db.table("games")
    game = games[(games["away"] == "ALD") | (games["home"] == "ALD")].iloc[-1]
    tables = db.game(game["game_id"]).tables
    async with driving(db_copy, size=(80, 24), finish=False) as driver:
        await driver.press("8")
        assert driver.frame["game_id"].tolist() == games["game_id"].tolist()[::-1]
        await driver.press("/")
        await driver.type(f"ald {game['date']}")
        await driver.press("enter", "enter")
        summary = driver.screen_text()
        assert f"{game['away']} {game['away_goals']} at {game['home']} {game['home_goals']}" in summary
        xg = next(line for line in summary.splitlines() if line.count("Expected goals") and "◆" not in line)
        assert xg.split()[-2:] == [f"{game['away_xg']:.2f}", f"{game['home_xg']:.2f}"]
        assert f"{tables['swings']['swing_pct'].iloc[0]:+.0f}" in summary

        await driver.press("tab")
        first_line = tables["lines"].iloc[0]
        minutes, seconds = divmod(round(first_line["toi_seconds"]), 60)
        assert driver.grid.cells(0)[:4] == [
            first_line["surnames"],
            game["away"],
            "F1",
            f"{minutes}:{seconds:02d}",
        ]

        await driver.press("tab")
        meeting = tables["head_to_head"].iloc[0]
        minutes = f"{meeting['toi_seconds'] / 60:.1f}"
        assert driver.grid.cells(0)[1] == f"{minutes} {meeting['attempts_for']}-{meeting['attempts_against']}"
        await driver.press("v")
        assert driver.grid.cells(0)[1] == f"{minutes} {meeting['attempts_against']}-{meeting['attempts_for']}"

        await driver.press("tab", "z")
        shifts = tables["shifts"].query("period == 1")
        first_skater = shifts[shifts["team"] == game["home"]]["player_id"].iloc[0]
        in_first_period = shifts[shifts["player_id"] == first_skater]["toi_seconds"].sum()
        top_row = next(line for line in driver.screen_text().splitlines() if line.startswith(" F1"))
        assert float(top_row.split()[-1]) == pytest.approx(in_first_period / 60, abs=0.051)

        await driver.press("tab", *"z" * tables["shifts"]["period"].max())  # round to the whole game
        rink = [line for line in driver.screen_text().splitlines() if "⢸" in line or "⡇" in line]
        assert "".join(rink).count("G") == game["away_goals"] + game["home_goals"]

        await driver.press("tab")
        assert "impact" in driver.grid.columns
        assert "net_impact" not in driver.grid.columns  # it would be one team's, beside the other's plays
        assert driver.frame["game_score"].iloc[-1] == f"{game['away_goals']}-{game['home_goals']}"
        await driver.press("enter")
        assert driver.page.subject().ids == (tables["plays"]["player_id"].iloc[0],)
