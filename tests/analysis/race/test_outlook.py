import shutil
import sqlite3

import pandas as pd
import pytest

import hockeytui
from hockeytui.analysis.games.playoff_series import place_in_series, with_series
from hockeytui.core.glossary import term
from hockeytui.core.paths import database_path
from models.race.series import Wins, host_wins
from store.labels import SeasonKey
from store.league_rules import rules_of

MIDWAY = "2031-01-01"


@pytest.fixture(scope="module")
def demo(demo_db, tmp_path_factory):
    return hockeytui.open(shutil.copy(database_path(demo_db, demo=True), tmp_path_factory.mktemp("race")))


@pytest.fixture
def with_file(db_copy, tmp_path):
    db = hockeytui.open(db_copy)

    def read(text):
        (tmp_path / "file").write_text(text)
        db.import_files(tmp_path / "file")
        return db

    return read


def test_the_demo_has_a_race(demo):
    teams = demo.table("teams").set_index("team")
    outlook = demo.table("outlook").set_index("team").loc[teams.index]
    assert outlook["points"].tolist() == teams["points"].tolist()
    assert set(teams["division"]) == {"Coast", "Inland"} and teams["holds_a_place"].sum() == 4
    assert outlook[["playoff_pct", "final_pct", "title_pct"]].sum().tolist() == pytest.approx([400, 200, 100])
    to_earn = (outlook["projected_points"] - outlook["points"]).sum() / len(demo.table("schedule"))
    assert 2.1 < to_earn < 2.35
    assert outlook.equals(demo.outlook().tables["outlook"].set_index("team").loc[teams.index])


def test_the_next_game_is_the_schedules_with_the_same_chance(demo):
    game = demo.table("schedule").iloc[0]
    card = demo.matchup(game["home"])
    assert card.content.title == f"{game['away']} at {game['home']}"
    goalies = card.tables["goalies"].query("in_net").set_index("team")
    assert goalies["chance_if_starting"][game["home"]] == pytest.approx(100 * game["home_win_probability"])


def test_a_series_is_the_exact_sum_of_its_two_matchups(demo):
    def chance(away, home):
        return (
            demo.matchup(away, home)
            .tables["goalies"]
            .query("in_net and team == 'BRH'")["chance_if_starting"]
            .item()
        )

    exact = host_wins(chance("ALD", "BRH") / 100, chance("BRH", "ALD") / 100, 7, Wins(host=1, guest=2))
    lengths = demo.matchup("ALD", "BRH", series="2-1").tables["lengths"]
    assert lengths.query("winner == 'BRH'")["series_pct"].sum() == pytest.approx(100 * exact)
    assert lengths.query("winner == 'ALD'")["series_length"].tolist() == [5, 6, 7]
    with pytest.raises(ValueError, match="cannot stand at 4-4"):
        demo.matchup("ALD", "BRH", series="4-4")


def test_a_teams_chart_ends_at_its_chance_and_its_own_game_matters_most(demo):
    outlook = demo.table("outlook")
    team = outlook.iloc[(outlook["playoff_pct"] - 50).abs().argmin()]
    tables = demo.outlook(team["team"]).tables
    assert tables["chances"]["playoff_pct"].iloc[-1] == team["playoff_pct"]
    assert tables["chances"]["games"].iloc[[0, -1]].tolist() == [1, 56]
    assert tables["stakes"]["better_winner"].iloc[0] == team["team"]


def test_a_trade_moves_the_playoff_chance_with_the_goals(demo):
    outlook = demo.table("outlook")
    team = outlook.iloc[(outlook["playoff_pct"] - 50).abs().argmin()]
    players = demo.table("players").query("position == 'C'").sort_values("rating_net")
    ours = players[players["team"] == team["team"]].iloc[-1]
    theirs = players[players["team"] != team["team"]].iloc[0]
    tables = demo.trade(f"{ours['team']}:{ours['name']}", f"{theirs['team']}:{theirs['name']}").tables
    change = tables["playoff_chances"].iloc[0]
    assert tables["teams"]["trade_goals"].iloc[0] < 0
    assert team["playoff_pct"] == change["playoff_pct_before"] > change["playoff_pct_after"]


def test_later_results_change_nothing_as_of_a_date(demo, demo_db, tmp_path):
    copy = shutil.copy(database_path(demo_db, demo=True), tmp_path / "changed.db")
    with sqlite3.connect(copy) as db:
        db.execute(
            "UPDATE games SET winner = 'home', home_goals = 9, decided_in = 'overtime' WHERE date > ?",
            [MIDWAY],
        )
    db.close()
    for name in ("outlook", "schedule"):
        pd.testing.assert_frame_equal(
            hockeytui.open(copy).table(name, as_of=MIDWAY), demo.table(name, as_of=MIDWAY)
        )
    games = demo.table("games")
    assert len(demo.table("schedule", as_of=MIDWAY)) == (games["date"] > MIDWAY).sum() + len(
        demo.table("schedule")
    )


def test_without_a_schedule_nothing_is_projected_and_the_way_to_one_is_told(db_copy):
    card = hockeytui.open(db_copy).outlook()
    assert card.tables["outlook"][["projected_points", "playoff_pct"]].isna().all(axis=None)
    assert "`hockeytui import` reads a schedule" in card.content.findings[0]


def test_stated_points_are_those_of_the_standings(with_file):
    teams = with_file('league = "simulated"\npoints = {win = 3, overtime_win = 2}').table("teams")
    assert teams["points"].equals(teams["regulation_wins"] + 2 * teams["wins"] + teams["overtime_losses"])


def test_a_game_that_was_moved_is_not_played_twice_and_a_postponed_one_comes_last(with_file, db_copy):
    games = hockeytui.open(db_copy).table("games")
    last = games.iloc[-1]
    away, home = last["away"], last["home"]
    moved = (pd.Timestamp(last["date"]) - pd.Timedelta(days=1)).date()
    db = with_file(
        f"date,away,home\nTBD,{home},{away}\n{moved},{away},{home}\n2031-06-01,{away},{home}\n2031-06-02,{home},{away}"
    )
    schedule = db.table("schedule").fillna({"date": ""})
    assert schedule[["date", "game_status", "home_tired"]].to_numpy().tolist() == [
        ["2031-06-01", "scheduled", False],
        ["2031-06-02", "scheduled", True],
        ["", "postponed", False],
    ]


def test_before_its_first_game_a_season_has_last_seasons_teams(with_file):
    teams = with_file('league = "Simulated"').table("teams")["team"].tolist()
    rows = [
        f"2031-10-{10 + day},{away},{home}"
        for day, home in enumerate(teams)
        for away in teams
        if away != home
    ]
    card = with_file("\n".join(["date,away,home", *rows])).outlook()
    outlook = card.tables["outlook"]
    assert (
        set(outlook["season"]) == {"2031-32"} and not outlook["points"].any() and outlook["rating"].std() > 0
    )
    assert any(
        "each team is taken to be the team of Simulated 2030-31, aged" in text
        for text in card.content.findings
    )


def test_a_chance_is_never_rounded_to_a_certainty():
    assert [term("playoff_pct").show(value) for value in (0, 0.001, 50.4, 99.6, 100)] == [
        "0",
        "<1",
        "50",
        ">99",
        "100",
    ]


@pytest.mark.parametrize(
    ("league", "ids"), [("NHL", [2023030211, 2023030212, 2023030311]), ("PWHL", [7, 8, 9])]
)
def test_a_playoff_game_has_its_place_in_its_series(league, ids):
    key = SeasonKey(league, "2023-24", True)
    games = pd.DataFrame(
        {"game_id": map(str, ids), "away": ["B", "B", "C"], "home": "A", "winner": ["A", "B", "C"]}
    )
    first = 2 if league == "NHL" else 1
    assert [place_in_series(game, rules_of(key)) for _, game in with_series(games, key).iterrows()] == [
        f"round {first}, game 1: A leads 1-0",
        f"round {first}, game 2: the series is level at 1-1",
        f"round {first + 1}, game 1: C leads 1-0",
    ]


def test_a_teams_score_says_who_won_a_shootout(demo):
    game = demo.table("games").query("decided_in == 'shootout'").iloc[-1]
    for team in game[["away", "home"]]:
        score = demo.team(team).tables["games"].set_index("game_id")["own_score"][game["game_id"]]
        assert score.endswith("SO win" if team == game["winner"] else "SO loss")
