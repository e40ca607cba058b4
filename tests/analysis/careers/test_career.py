import shutil
from dataclasses import replace

import pytest

import hockeytui
from hockeytui.core.library import Library
from tests.app.driving import driving
from tests.leagues import SMALL, import_league, run

EARLIER, LATER = "2029-30", "2030-31"
PARTS = ["value_5v5", "value_pp", "value_pk", "value_penalties", "value_finishing"]


@pytest.fixture(scope="module")
def two_seasons(tmp_path_factory):
    """The earlier season has two more teams, whose players have since retired."""
    db = tmp_path_factory.mktemp("careers") / "hockey.db"
    import_league(replace(SMALL, teams=6, games_per_team=3, start_year=2029), db)
    import_league(replace(SMALL, games_per_team=6), db)
    for season in (EARLIER, LATER):
        run(db, "fit", "--season", season)
    return db


@pytest.fixture(scope="module")
def players(two_seasons):
    db = hockeytui.open(two_seasons)
    return {season: db.table("players", season=season).set_index("player_id") for season in (EARLIER, LATER)}


@pytest.fixture(scope="module")
def star(two_seasons, players):
    """The best of those who played in both seasons, and who have a comparable in the earlier one."""
    alike = hockeytui.open(two_seasons).table("comparables")
    ids = set(alike["player_id"][alike["comparable_season"] == EARLIER]) & set(players[EARLIER].index)
    return players[LATER]["value_goals"].reindex(sorted(ids)).idxmax()


def test_a_career_is_each_seasons_own_row_and_then_the_projection(two_seasons, players, star, monkeypatch):
    loaded = set()
    view_of = Library.view_of

    def watched(library, entry, model):
        loaded.add(entry.key.season)
        return view_of(library, entry, model)

    monkeypatch.setattr(Library, "view_of", watched)
    db = hockeytui.open(two_seasons)
    tables = db.player(star).tables
    assert loaded == {LATER}
    career = tables["career"].set_index("season")
    assert career["is_projection"].to_dict() == {EARLIER: False, LATER: False, "2031-32": True}
    figures = ["games", "goals", "rating_net", "rating_net_low", "value_goals", "value_goals_high"]
    for season, table in players.items():
        assert career.loc[season, figures].tolist() == pytest.approx(
            table.loc[star, figures].tolist(), abs=1e-5
        )
    projected = db.table("projections").set_index("player_id").loc[star]
    assert career["value_goals"].iloc[-1] == pytest.approx(projected["value_goals"], abs=1e-5)
    assert career[PARTS].sum(axis=1).tolist() == pytest.approx(career["value_goals"].tolist(), abs=1e-4)
    assert tables["parts"]["part_goals"].sum() == pytest.approx(career["value_goals"][LATER], abs=1e-4)
    expected = db.table("comparables", player=star)["comparable_id"]
    assert tables["comparables"]["comparable_id"].tolist() == expected.tolist()


def test_a_name_opens_on_his_latest_season_unless_one_is_given(two_seasons, players, star):
    db = hockeytui.open(two_seasons)
    retired = players[EARLIER].index.difference(players[LATER].index)[0]
    assert db.player(retired).tables["partners"]["season"][0] == EARLIER
    with pytest.raises(ValueError, match=f"no games in .*{LATER}. The latest season with any is {EARLIER}"):
        db.player(retired, season=LATER)
    with pytest.raises(ValueError, match="No player matches"):
        db.player("zzzzzz")
    earlier = db.player(star, season=EARLIER)
    assert earlier.tables["partners"]["season"][0] == EARLIER
    assert earlier.tables["career"]["season"].tolist() == [EARLIER, LATER]


def test_as_of_a_date_he_has_no_later_seasons(two_seasons, star):
    career = hockeytui.open(two_seasons).player(star, as_of="2030-07-01").tables["career"]
    assert career.set_index("season")["is_projection"].to_dict() == {EARLIER: False, LATER: True}


def test_percentiles_and_lift_are_at_5v5_unless_asked(small_db):
    db = hockeytui.open(small_db)
    even = db.table("players", strength="5v5").set_index("player_id")
    forwards = even[even["group"] == "forwards"]
    player = forwards["toi_seconds"].idxmax()
    tables = db.player(player).tables
    regular = forwards["cf_pct"][forwards["toi_seconds"] >= forwards["toi_seconds"].max() / 5]
    share = tables["percentiles"].set_index("statistic").loc["cf_pct"]
    assert share["statistic_value"] == pytest.approx(regular[player])
    assert share["percentile"] == pytest.approx(min(100 * (regular.rank()[player] - 0.5) / len(regular), 99))
    partners = tables["partners"].set_index("player2_id")
    adjusted = db.table("partners", player=player).set_index("partner_id")["lift_given"]
    assert partners["lift_given"].tolist() == pytest.approx(adjusted[partners.index].tolist())
    brief = partners["toi_seconds"] < 600
    assert brief.any()
    assert partners["impact_net_per60"].isna().tolist() == brief.tolist()

    on_power_play = db.player(player, strength="pp").tables
    assert "rating_net" not in on_power_play["percentiles"]["statistic"].tolist()
    assert on_power_play["partners"]["lift_given"].isna().all()
    everywhere = db.player(player, strength="all").tables["partners"]
    assert everywhere["toi_seconds"].sum() > partners["toi_seconds"].sum()


def test_a_pair_leads_with_5v5_and_both_commands_write_a_page(small_db, tmp_path, capsys):
    db = hockeytui.open(small_db)
    pairs = {strength: db.table("pairs", strength=strength).set_index("pair") for strength in ("5v5", "all")}
    name = pairs["all"]["toi_seconds"].idxmax()
    one, other = pairs["all"].loc[name, ["player1", "player2"]]
    minutes = {strength: f"{table['toi_seconds'][name] / 60:,.0f}" for strength, table in pairs.items()}
    assert minutes["5v5"] != minutes["all"]
    run(small_db, "pair", one, other, "--html", tmp_path / "pair.html")
    assert f"In {minutes['5v5']} minutes together at 5v5" in capsys.readouterr().out
    assert f"In {minutes['5v5']} minutes together at 5v5" in (tmp_path / "pair.html").read_text()
    run(small_db, "pair", one, other, "--strength", "all")
    assert f"In {minutes['all']} minutes together at all strengths" in capsys.readouterr().out
    run(small_db, "player", *one.split(), "--html", tmp_path / "player.html")
    value = db.table("players", player=one)["value_goals"][0]
    worth = f"{one.split()[-1]} was worth {value:+z.1f}"
    assert worth in capsys.readouterr().out
    assert worth in (tmp_path / "player.html").read_text()


async def test_a_career_and_a_comparable_in_his_own_season(two_seasons, players, star, tmp_path):
    now = players[LATER].loc[star]
    async with driving(shutil.copy(two_seasons, tmp_path / "copy.db"), size=(80, 24)) as driver:
        await driver.press("p")
        await driver.type(now["short"])
        await driver.press("enter")
        assert driver.page.filters.strength == "5v5"
        assert f"{now['value_goals']:+z.1f} ({now['value_goals_low']:+z.1f} to" in driver.screen_text()
        assert "2031-32 proj" in driver.screen_text()
        expected = [players[season]["rating_net"][star] for season in (EARLIER, LATER)]
        assert driver.frame["rating_net"][:2].tolist() == pytest.approx(expected, abs=1e-6)
        await driver.turn_to("Parts")
        assert driver.frame["part_goals"].sum() == pytest.approx(now["value_goals"], abs=1e-4)
        await driver.turn_to("Comparables")
        place = driver.frame["comparable_season"].tolist().index(EARLIER)
        comparable = driver.frame.iloc[place]
        await driver.press(*"j" * place, "enter")
        assert driver.page.filters.season == EARLIER
        card = driver.text_of("#card")
        assert comparable["comparable"] in card
        assert f"Value  {players[EARLIER]['value_goals'][comparable['comparable_id']]:+z.1f}" in card
        await driver.press("escape")
        assert driver.page.status.entries[-1].key.season == LATER
