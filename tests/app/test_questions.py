"""The questions that bring people to the app, each answered by keys from launch."""

import sqlite3
from contextlib import closing

import numpy as np
import pandas as pd
import pytest

from tests.app.driving import driving
from tests.leagues import export


def figures(card, start):
    return (
        next(line for line in card.splitlines() if line.lstrip().startswith(start))
        .lstrip()
        .removeprefix(start)
        .split()
    )


async def test_are_these_two_better_together_than_apart(db_copy):
    pairs, shared = (
        export(db_copy, "pairs", "--strength", "5v5", "--without", games).set_index("pair")
        for games in ("all", "shared")
    )
    missed_games = pairs["player1_without_toi_seconds"] - shared["player1_without_toi_seconds"]
    name = missed_games[pairs["toi_seconds"] > 3600].idxmax()
    row, (first, second) = pairs.loc[name], name.split(" + ")
    async with driving(db_copy, size=(80, 24)) as driver:
        await driver.press("p")
        await driver.type(f"{second[:-1]} {first[:-2]}".lower())
        await driver.press("enter")
        card = driver.text_of("#card")
        shares = [f"{row[share]:.1f}" for share in ("cf_pct", "xgf_pct", "gf_pct")]
        assert figures(driver.screen_text(), "Together")[:10] == [
            f"{row['toi_seconds'] / 60:.0f}",
            *shares,
            f"{row['impact_net_per60']:+.2f}",
            f"{row['offensive_start_pct']:.0f}",
            *(
                str(row[count])
                for count in ("goals_for", "goals_against", "attempts_for", "attempts_against")
            ),
        ]
        ways = driver.frame.set_index("situation")
        for impact in ("impact_for", "impact_against", "impact_net"):
            assert impact in driver.grid.columns
            assert ways.loc["Together", impact] == pytest.approx(row[impact])
        assert ways.loc[f"{second} without", "impact_net"] == pytest.approx(row["player2_without_net"])
        assert f"to {row['chemistry_high']:+.2f}) {row['chemistry_verdict']}" in driver.screen_text()
        assert f"opponents rated {row['opponent_quality']:+z.3f}" in card
        assert "includes games that a partner missed" in card
        await driver.press("a")
        card = driver.text_of("#card")
        assert "only games that they all played" in card
        assert (
            figures(driver.screen_text(), f"{first} without")[0]
            == f"{shared.loc[name, 'player1_without_toi_seconds'] / 60:.0f}"
        )


async def test_a_teams_best_pairs_under_combined_filters(db_copy):
    flags = "--strength 5v5 --team BRH --min-toi 2 --min-share 20 --last 10"
    flags += " --venue home --score tied --to 2030-11-25"
    expected = export(db_copy, "pairs", *flags.split())
    async with driving(db_copy) as driver:
        await driver.press("2", "t")
        await driver.type("brh")
        await driver.press("enter", "f")
        await driver.fill(min_toi=2, min_share=20, last=10, end="2030-11-2")
        assert "not a date" in driver.screen_text()
        await driver.fill(end="2030-11-25", venue="home", score="tied")
        assert driver.frame["pair"].tolist() == expected["pair"].tolist()  # before the form is closed
        await driver.press("enter")
        np.testing.assert_allclose(driver.frame["impact_net"], expected["impact_net"])
        assert len(expected) > 5
        assert (
            "5v5 · BRH · ≥ 2 min · ≥ 20% of time · home · tied · to 2030-11-25 · last 10"
            in driver.screen_text()
        )
        assert sorted(driver.page.filters.as_flags()) == sorted(flags.split())


async def test_who_plays_with_this_star_lately(db_copy):
    players = export(db_copy, "players")
    star = players.loc[players["value_goals"].idxmax()]
    lately = (
        export(db_copy, "pairs", "--player", star["player_id"], "--last", "5", "--strength", "5v5")
        .nlargest(1, "toi_seconds")
        .iloc[0]
    )
    mate = "player1" if lately["player2_id"] == star["player_id"] else "player2"
    async with driving(db_copy) as driver:
        await driver.press("enter")
        _, percentiles = driver.text_of("#card").split("Percentiles at 5v5")
        rating, bar, percentile = figures(percentiles, "Rating")[:3]
        peers = players["rating_net"][players["group"] == star["group"]]
        assert (rating, bar) == (f"{star['rating_net']:+.2f}", "■" * 10)
        assert int(percentile) == pytest.approx(100 * (peers < star["rating_net"]).mean(), abs=2)
        await driver.press("s", "s", "s", "s")  # all strengths
        await driver.turn_to("Actions")
        zones = driver.frame[["defensive_zone", "neutral_zone", "offensive_zone"]]
        assert zones.to_numpy().sum() == pytest.approx(star["direct_impact"])
        await driver.turn_to("Big plays")
        plays = driver.frame
        assert plays["swing_pct"].dropna().abs().is_monotonic_decreasing
        assert plays["impact"][plays["swing_pct"].isna()].abs().is_monotonic_decreasing
        assert (plays["play"] == "goal").any()
        assert set(driver.frame["label"]) == {star["name"]}
        await driver.turn_to("Seasons")
        assert driver.frame["impact_net"].tolist() == pytest.approx([star["impact_net"]])
        await driver.turn_to("Partners")
        await driver.press("s", "f")
        await driver.fill(last=5)
        await driver.press("enter")
        assert driver.grid.current["partner"] == lately[mate]
        assert driver.grid.current["impact_net_per60"] == pytest.approx(lately["impact_net_per60"])


async def test_how_does_this_team_fit_together(db_copy):
    pairs = export(db_copy, "pairs", "--strength", "5v5", "--team", "CHB").set_index(
        ["player1_id", "player2_id"]
    )
    async with driving(db_copy) as driver:
        await driver.press("6", "t")
        await driver.type("chb")
        await driver.press("enter")
        await driver.turn_to("Heat map")
        for column in ("toi_seconds", "impact_net_per60", "projected_net_per60"):
            matrix = driver.frame.set_index("player_id")
            for (one, other), value in pairs.query("toi_seconds >= 600")[column].items():
                assert matrix.loc[one, other] == matrix.loc[other, one] == pytest.approx(value)
            await driver.press("v")
        await driver.press("j", "l", "enter")
        row = pairs.loc[tuple(sorted(matrix.index[:2]))]
        assert figures(driver.screen_text(), "Together")[4] == f"{row['impact_net_per60']:+.2f}"


async def test_what_did_the_model_learn(db_copy):
    async with driving(db_copy) as driver:
        await driver.press("5")
        await driver.finish()  # the rule reward is fitted on demand
        await driver.press("d", "n", "i")
        card = driver.text_of("#card")
    assert "Q of attempt · leading by 1 · power play · period 2" in card
    query = """SELECT name, sum(q * count) / sum(count) FROM fit_action_values
               JOIN fit_states USING (fit, state) JOIN fits ON fits.id = fit
               WHERE (lead, manpower, period, region, action)
               = (1, 1, 2, 'offensive left', 'attempt') GROUP BY name"""
    with closing(sqlite3.connect(db_copy)) as db:
        values = dict(db.execute(query))
    learned, rule = (f"{values[name]:+.3f}".replace("0.", ".") for name in ("irl-dk", "rule"))
    left, right = next(line for line in card.splitlines() if learned in line).split("│ │")
    assert left.endswith(learned, 0, len(left.rstrip()))
    assert right.rstrip("│ ").endswith(rule)


async def test_why_this_number(db_copy):
    best = export(db_copy, "pairs", "--strength", "5v5").iloc[0]
    async with driving(db_copy) as driver:
        await driver.press("2", "enter")
        await driver.turn_to("Games")
        assert driver.frame["impact_net"].sum() == pytest.approx(best["impact_net"])
        await driver.go_to_column("impact_net")
        await driver.press("right_square_bracket")
        game = driver.grid.current
        await driver.press("enter")
        assert driver.frame["net_impact"].sum() == pytest.approx(game["impact_net"])
        assert f"net {game['impact_net']:+.2f}" in driver.text_of("#card")
        await driver.go_to_column("net_impact")
        assert "Net: The play's impact" in driver.screen_text()
        await driver.press("escape", "escape")
        assert driver.page.part.name == "pairs"


async def test_what_if_i_fit_it_differently(db_copy):
    before, scores_before = export(db_copy, "players"), export(db_copy, "fit").set_index("reward")
    async with driving(db_copy) as driver:
        await driver.press("4", "o")
        await driver.fill(gamma=2)
        await driver.press("enter")
        assert "gamma must be above 0 and below 1" in driver.screen_text()
        await driver.fill(gamma=0.5)
        await driver.press("enter", "1")
        assert driver.app.session.work.engine.jobs
        assert len(driver.frame) == len(before)
        await driver.press("4", "tab")
        await driver.finish()
        runs = driver.frame
        await driver.press("tab")
        rankings = driver.frame.set_index("player_id")
    after, scores_after = export(db_copy, "players"), export(db_copy, "fit").set_index("reward")
    assert runs["settings"].str.split(",").str[0].tolist() == ["gamma 0.5", "gamma 0.9"]
    assert runs["nll"].tolist() == pytest.approx(
        [scores_after["nll"]["irl-dk"], scores_before["nll"]["irl-dk"]]
    )
    places = pd.concat(
        [table.set_index("player_id")["rank"] for table in (before, after)], axis=1, keys=["was", "is"]
    )
    assert rankings["rank_change"].to_dict() == (places["was"] - places["is"]).to_dict()
    assert rankings["rank_change"].abs().sum() > 0


async def test_compare_two_and_keep_watching_them(db_copy):
    pairs = export(db_copy, "pairs", "--strength", "5v5").head(2)
    async with driving(db_copy) as driver:
        watched_player = driver.grid.current["name"]
        await driver.press("w", "2", "w", "c", "j", "w", "c")
        rows = [driver.grid.cells(row) for row in range(len(driver.frame))]
        assert [about.heading for about in driver.grid.columns.values()][1:3] == pairs["pair"].tolist()
        assert ["Net/60", *(f"{value:+.2f}" for value in pairs["impact_net_per60"])] in [
            row[:3] for row in rows
        ]
    async with driving(db_copy) as driver:
        assert f"★ {watched_player}" in driver.screen_text()
        await driver.press("W")
        assert driver.frame["name"].tolist() == [watched_player]
        await driver.press("2", "W")
        assert driver.frame["pair"].tolist() == pairs["pair"].tolist()
        await driver.press("w")
        assert driver.frame["pair"].tolist() == pairs["pair"].tolist()[1:]
