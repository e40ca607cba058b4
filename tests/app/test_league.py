"""The league and a team's card, by keys from launch."""

import hockeytui
from tests.app.driving import driving


async def test_where_do_we_stand_and_who_plays_with_whom(db_copy):
    db = hockeytui.open(db_copy)
    teams = db.table("teams", strength="5v5")
    second = teams.iloc[1]
    card = db.team(second["team"]).tables
    async with driving(db_copy, size=(80, 24)) as driver:
        await driver.press("9")
        assert driver.frame["team"].tolist() == teams["team"].tolist()
        row = next(line for line in driver.screen_text().splitlines() if f"{second['pdo']:.1f}" in line)
        record = [
            str(second[name]) for name in ("team", "games", "wins", "losses", "overtime_losses", "points")
        ]
        shares = [
            f"{second[name]:.1f}" for name in ("cf_pct", "xgf_pct", "gf_pct", "pdo", "pp_pct", "pk_pct")
        ]
        assert row.split()[:13] == [*record, *shares, f"{second['rating']:+z.2f}"]

        await driver.press("j", "enter")
        assert f"{'-'.join(record[2:5])}, {second['points']} points, 2nd of 4" in driver.text_of("#card")
        assert driver.frame["line_name"].tolist() == card["lines"]["line_name"].tolist()
        await driver.turn_to("Summary")
        assert f"They scored {second['goals_scored']} goals" in driver.screen_text()

        await driver.turn_to("Special teams")
        assert driver.frame["special_unit"].tolist() == ["PP1", "PP2", "PK1", "PK2"]
        assert driver.frame["toi_seconds"].tolist() == card["special_teams"]["toi_seconds"].tolist()
        await driver.turn_to("Skaters")
        assert driver.frame["goals"].sum() == second["goals_scored"]
        await driver.turn_to("Games")
        assert (driver.frame["outcome"] == "W").sum() == second["wins"]
        await driver.press("enter")
        assert driver.page.link.about.game_id == card["games"]["game_id"].iloc[0]

        await driver.press("escape", "escape")
        await driver.turn_to("Shares")
        assert driver.frame["xgf_pct_adj"].tolist() == sorted(teams["xgf_pct_adj"], reverse=True)
