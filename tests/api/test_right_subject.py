"""An answer is about the team, player, season and settings that were asked for."""

import re
from dataclasses import replace

import pandas as pd
import pytest

import hockeytui
from hockeytui.analysis.lineups import line_rules
from hockeytui.core.names import teams_meant
from tests.faults import FAULTS, database_of
from tests.leagues import SMALL, import_league
from tests.store.builders import GAME, chart, play, play_by_play, three_periods

OPENING_NIGHT = {"from_": "2023-10-03", "to": "2023-10-03"}


@pytest.fixture(scope="module")
def two_nights(tmp_path_factory):
    """Nashville plays on the first, with a fictional Eberle. Toronto and a Weber play on the second."""
    folder = tmp_path_factory.mktemp("nights")
    for number, (home, name) in enumerate([("NSH", "Eberle"), ("TOR", "Weber")]):
        teams = {"homeTeam": {"id": 1, "abbrev": home}, "gameDate": f"2023-10-0{3 + number}"}
        winner = play("goal", 200, 3, scoringPlayerId=101, xCoord=70, yCoord=10)  # a level game is unfinished
        plays = play_by_play([*three_periods(), winner], GAME + number, {101: name}, **teams)
        shifts = chart(game_id=GAME + number).replace(b'"HOM"', f'"{home}"'.encode())
        for kind, content in (("plays", plays), ("shifts", shifts)):
            own_players = re.sub(rb'(layerId": )(1\d\d)', rb"\g<1>%d\2" % (number + 1), content)
            (folder / f"{kind}{number}.json").write_bytes(own_players)
    db = hockeytui.open(folder / "x.db")
    db.import_files(sorted(folder.glob("*.json")))
    return db


@pytest.mark.parametrize(
    "table", ["teams", "lines", "units", "player-games", "top-pairs", "players", "pairs"]
)
def test_a_team_that_did_not_play_has_no_rows(two_nights, table):
    assert set(two_nights.table(table, team="NSH", **OPENING_NIGHT)["team"]) == {"NSH"}
    assert two_nights.table(table, team="TOR", **OPENING_NIGHT).empty
    assert two_nights.table(table, search="TOR", **OPENING_NIGHT).empty


@pytest.mark.parametrize("filter", ["player", "search"])
def test_a_name_is_no_typo_of_another_because_its_bearer_did_not_play(two_nights, filter):
    assert two_nights.table("player-games", **{filter: "weber"})["name"].tolist() == ["Fictional Weber"]
    assert two_nights.table("player-games", **{filter: "weber"}, **OPENING_NIGHT).empty


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("TOR", []),
        ("COL", []),
        ("la", ["LAK"]),
        ("hawks", ["CHI"]),
        ("preda", ["NSH"]),
        ("owls", ["Night Owls"]),
    ],
)
def test_a_code_means_its_own_team_or_none(text, meant):
    assert teams_meant(text, ["CBJ", "CHI", "FLA", "LAK", "NSH", "Night Owls"]) == meant


def test_seasons_are_in_order_of_their_dates(tmp_path):
    db = database_of(tmp_path, "club/one.csv.gz", season="Spring 2024")
    db.import_files(FAULTS / "club" / "next-year.csv.gz", season="Autumn 2025")
    assert "Autumn 2025" in str(db.team("Owls")).splitlines()[0]
    both = ["Spring 2024", "Autumn 2025"]
    assert db.table("games", season="..".join(both))["season"].unique().tolist() == both
    assert db.player("t0p1").tables["career"]["season"].tolist()[:2] == both


def test_a_past_date_follows_new_settings(db_copy):
    db = hockeytui.open(db_copy)
    day = db.table("coverage")["date"].iloc[20]
    before = db.table("actions", as_of=day)
    db.fit(gamma=0.5, model="irl-dk")
    after = db.table("actions", as_of=day)
    assert not before.equals(after)
    pd.testing.assert_frame_equal(after, hockeytui.open(db_copy).table("actions", as_of=day))


def test_a_question_changes_no_setting_and_output_names_those_that_differ(db_copy, tmp_path):
    db = hockeytui.open(db_copy)
    usual = db.table("players")
    assert not any("gamma" in warning for warning in db.warnings)
    tried = db.table("players", gamma=0.5)
    assert not tried["direct_impact"].equals(usual["direct_impact"])
    assert "Not the default settings: gamma 0.5." in db.warnings
    assert "gamma 0.5" in db.export(tmp_path, table="actions", gamma=0.5)[-1].read_text("utf-8")
    assert not any(db.fit().values())
    pd.testing.assert_frame_equal(hockeytui.open(db_copy).table("players"), usual)

    db.fit(gamma=0.5, model="irl-dk")
    pd.testing.assert_frame_equal(db.table("players"), tried)
    assert "gamma 0.5" in str(db.team("ALD"))


def test_a_team_that_has_not_played_yet_is_last_seasons(db_copy):
    import_league(replace(SMALL, start_year=2031, games_per_team=2), db_copy)
    db = hockeytui.open(db_copy)
    opener, *later = db.table("coverage").to_dict("records")
    db.remove(game=[game["game_id"] for game in later])
    idle = next(
        team for team in ("ALD", "BRH", later[0]["home"]) if team not in (opener["home"], opener["away"])
    )
    for card in (db.matchup(opener["home"], idle), db.team(idle), db.lineup(idle), db.trade(idle)):
        first = card.content.findings[0]
        assert first.startswith(f"{idle} has no game of Simulated 2031-32") and "2030-31" in first


def test_a_card_of_playoffs_without_their_season(tmp_path):
    card = database_of(tmp_path, "club/playoffs.csv.gz").player("t0p1", playoffs=True)
    assert "Boberg played 1 game" in str(card) and len(card.tables["comparables"])


def test_a_large_squad_makes_no_more_lines_than_twice_a_line_up(tmp_path, monkeypatch):
    pools = []
    all_lines = line_rules.all_lines
    monkeypatch.setattr(
        line_rules, "all_lines", lambda pool, size: pools.append(pool) or all_lines(pool, size)
    )
    card = database_of(tmp_path, "club/big-squad.csv.gz").lineup("Owls")
    assert max(map(len, pools)) == 24 and len(card.tables["best"]) == 7


def test_the_other_game_of_the_day_is_named(tmp_path):
    rows = [f"{game},2031-01-10,Owls,Foxes,1,3:00,Owls,goal,Ada Finch" for game in ("am", "pm")]
    (tmp_path / "a.csv").write_text(
        "\n".join(["game_id,date,home_team,away_team,period,clock,team,event,player", *rows])
    )
    db = hockeytui.open(tmp_path / "x.db")
    db.import_files(tmp_path / "a.csv")
    assert (
        db.game("Owls", "2031-01-10").content.findings[0] == "You may also mean game am (Foxes 0 at Owls 1)."
    )
    assert "also" not in db.game("pm").content.findings[0]


def test_arguments_as_a_notebook_gives_them(small_db):
    db = hockeytui.open(small_db)
    star = db.table("players", team="ALD").nlargest(1, "toi_seconds").iloc[0]
    assert str(db.matchup("BRH", "ALD", injured=None)) == str(db.matchup("BRH", "ALD"))
    by_id = db.matchup("BRH", "ALD", injured=int(star["player_id"]))
    assert (
        str(by_id) == str(db.matchup("BRH", "ALD", injured=[star["name"]])) != str(db.matchup("BRH", "ALD"))
    )
    shares = db.lineup("ALD", forward_shares="31,27,23,19")
    assert str(shares) == str(db.lineup("ALD", forward_shares=[31, 27, 23, 19]))
    with pytest.raises(ValueError, match="forward_shares: 'most' is not a number"):
        db.lineup("ALD", forward_shares="most")


def test_a_failed_import_names_its_cause(tmp_path):
    (tmp_path / "a.csv").write_text(
        "game_id,home_team,away_team,period,clock,team,event,player\n1,A,B,1,x,A,hit,C"
    )
    with pytest.raises(hockeytui.DataError, match=r"line 2.*clock"):
        hockeytui.open(tmp_path / "x.db").import_files(tmp_path / "a.csv")
