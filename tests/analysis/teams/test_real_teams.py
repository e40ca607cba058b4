"""Known answers about the teams of real seasons."""

from collections import Counter, defaultdict

import pytest

import hockeytui
from tests.models.official import read_feed
from tests.shared import needs_real_data

pytestmark = needs_real_data


@pytest.fixture
def db(real_db):
    return hockeytui.open(real_db("2013-14"))


def test_the_standings_equal_a_recount_of_the_feeds(db, real_folder):
    recount = defaultdict(Counter)
    for file in real_folder("2013-14").glob("??????????.json"):
        feed = read_feed(file.parent, file.stem)
        board = feed.live.linescore
        sides = sorted(("home", "away"), key=lambda side: board["teams"][side]["goals"])
        loser, winner = (feed.game.teams[side]["abbreviation"] for side in sides)
        recount[winner].update(games=1, wins=1, points=2)
        if board["currentPeriod"] > 3:
            recount[loser].update(games=1, overtime_losses=1, points=1)
        else:
            recount[loser].update(games=1, losses=1)
    teams = db.table("teams").set_index("team")
    assert teams[["games", "wins", "losses", "overtime_losses", "points"]].to_dict("index") == recount
    assert set(teams["games"]) == {82}
    assert (teams.index[0], teams["points"].iloc[0]) == ("BOS", 117)


def test_adjusting_helps_the_teams_that_mostly_led(db):
    teams = db.table("teams", strength="5v5").set_index("team")
    gain = teams["cf_pct_adj"] - teams["cf_pct"]
    assert gain["BOS"] > 0.5
    assert gain["BUF"] < -0.5
    assert (teams["cf_pct"].idxmax(), teams["cf_pct"].idxmin()) == ("LAK", "TOR")
    assert (teams["pp_pct"].idxmin(), teams["pk_pct"].idxmax()) == ("FLA", "NJD")


def test_mcclement_is_on_torontos_first_penalty_kill(db):
    units = db.team("TOR").tables["special_teams"].set_index("special_unit")
    assert "McClement" in units.loc["PK1", "surnames"]
    assert "Kessel" in units.loc["PP1", "surnames"]
    assert "McClement" in db.table("units", strength="sh", team="TOR")["surnames"].iloc[0]


def test_a_card_names_the_regulars_whom_its_lines_lack(db):
    [absent] = [sentence for sentence in db.team("CHI").content.findings if "have been without" in sentence]
    assert "Toews (6 games)" in absent
    assert "Kane (12 games)" in absent


def test_a_teams_report_counts_only_its_own_games(db):
    teams = ("BUF", "NYI", "MTL")
    whole = db.table("players", player="Vanek").iloc[0]
    parts = [db.table("players", player="Vanek", team=team).iloc[0] for team in teams]
    assert whole["team"] == "/".join(teams)
    assert parts[-1][["team", "games", "goals", "assists"]].tolist() == ["MTL", 18, 6, 9]
    assert sum(part["toi_seconds"] for part in parts) == pytest.approx(whole["toi_seconds"])
    assert {part["rank"] for part in parts} == {whole["rank"]}

    pair = db.table("pairs", player="Vanek", team="MTL").query("player1 == 'Thomas Vanek'").iloc[0]
    assert pair["toi_seconds"] + pair["player1_without_toi_seconds"] == pytest.approx(
        parts[-1]["toi_seconds"]
    )
    assert db.table("goalies", player="Ryan Miller", team="STL")["games"].tolist() == [19]
