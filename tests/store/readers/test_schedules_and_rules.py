import json

import pytest

from store.db.fixtures import load_fixtures
from store.db.stated_rules import load_rules
from store.importing.importer import import_paths
from store.labels import SeasonKey
from store.league_rules import Playoffs, Points

NHL = SeasonKey("NHL", "2031-32", False)
CLUB = SeasonKey("Club", "2031-32", False)


@pytest.fixture
def read(db, tmp_path):
    def read(content, name="file"):
        (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return import_paths(db, [tmp_path / name])

    return read


def games(db, key):
    return [fixture[:5] for fixture in load_fixtures(db, key)]


def listed(game_id, away, home, state="FUT", schedule="OK"):
    teams = {"awayTeam": {"id": 1, "abbrev": away}, "homeTeam": {"id": 2, "abbrev": home}}
    return {"id": game_id, "gameState": state, "gameScheduleState": schedule, **teams}


def test_a_week_has_its_postponed_games_but_not_its_preseason(db, read):
    day = [
        listed(2031010099, "TOR", "MTL"),
        listed(2031020001, "TOR", "MTL", "OFF"),
        listed(2031020002, "BOS", "BUF", schedule="PPD"),
    ]
    read({"gameWeek": [{"date": "2031-10-08", "games": day}]})
    assert games(db, NHL) == [
        ("2031020001", "2031-10-08", "TOR", "MTL", "finished"),
        ("2031020002", "2031-10-08", "BOS", "BUF", "postponed"),
    ]
    read({"games": [listed(2031020002, "BOS", "BUF") | {"gameDate": "2032-02-01"}]})
    assert games(db, NHL)[1:] == [("2031020002", "2032-02-01", "BOS", "BUF", "scheduled")]


def test_fastrhockeys_table_has_playoff_games_without_an_opponent_or_a_date(db, read):
    read(
        "game_id,season,game_date,home_team_abbr,away_team_abbr,home_team_name,game_state\n"
        "2031030311,2032,2032-05-21,CAR,TBD,Carolina,FUT\n2031030313,2032,,TBD,CAR,TBD,FUT\n"
    )
    assert games(db, NHL._replace(playoffs=True)) == [
        ("2031030313", "", "CAR", "", "scheduled"),
        ("2031030311", "2032-05-21", "", "CAR", "scheduled"),
    ]


def test_a_plain_sheet_is_placed_by_its_teams_and_dates(db, read):
    read("Date;Visitor;Home\n25/10/2031;Toronto Maple Leafs;t.b\n")
    read("date,away,home\n2031-11-01,Owls,Foxes\nTBD,Foxes,Owls\n")
    assert games(db, NHL) == [("", "2031-10-25", "TOR", "TBL", "scheduled")]
    assert games(db, CLUB) == [
        ("", "", "Foxes", "Owls", "postponed"),
        ("", "2031-11-01", "Owls", "Foxes", "scheduled"),
    ]


def test_a_corrected_sheet_replaces_the_games_of_its_dates(db, read):
    read("date,away,home\n2031-11-01,Owls,Foxes\n2031-11-08,Foxes,Owls\n2031-12-01,Owls,Foxes\n")
    read("date,away,home\n2031-11-01,Owls,Foxes\n2031-11-09,Foxes,Owls\n")
    assert [game[1] for game in games(db, CLUB)] == ["2031-11-01", "2031-11-09", "2031-12-01"]


def test_a_bad_sheet_names_its_line_and_stores_nothing(db, read):
    [(_, cause)] = read("date,away,home\n2031-11-01,Owls,Foxes\nsoon,Foxes,Owls\n").failed
    assert "line 3" in cause and "soon" in cause
    assert read("date,away,home,shot\n" + "".join(f"2031-11-01,Owls,Foxes,{n}\n" for n in range(3))).ignored
    assert games(db, CLUB) == []


def test_an_unknown_season_has_the_divisions_of_its_standings_or_else_the_last_known(db, read):
    known = load_rules(db, NHL).divisions
    assert {one.name for one in known} == {"Atlantic", "Metropolitan", "Central", "Pacific"}
    team = {"teamAbbrev": {"default": "QUE"}, "divisionName": "North", "conferenceName": "Eastern"}
    read({"standings": [team | {"seasonId": 20112012}]})
    assert load_rules(db, NHL).divisions == known
    read({"standings": [team | {"seasonId": 20302031}]})
    assert load_rules(db, NHL).divisions == (("North", "Eastern", ("QUE",)),)
    assert load_rules(db, NHL._replace(season="2029-30")).divisions == known


def test_a_leagues_file_holds_from_its_season_on(db, read):
    read(
        '# Our rules\nleague = "Club"\nseason = "2031-32"\n[points]\nwin = 3\novertime_win = 2\n'
        '[playoffs]\nplaces = 2\nin_each = "division"\nbest_of = [3, 5]\n'
        '[divisions]\nNorth = ["Owls", "Foxes"]\n'
    )
    rules = load_rules(db, CLUB._replace(season="2033-34"))
    assert (rules.points, rules.playoffs) == (Points(3, 2, 1, 1), Playoffs(2, "division", (3, 5)))
    assert load_rules(db, CLUB._replace(season="2030-31")).playoffs is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[points]\nwins = 3", "unknown field `wins`"),
        ("[playoffs]\nplaces = 4\nbest_of = [4]", "odd numbers"),
        ('[playoffs]\nplaces = 4\nin_each = "conference"', "no [conferences]"),
        ('[divisions]\nA = ["Owls"]\nB = ["owls"]', "twice"),
        ("games = ", "line 2"),
    ],
)
def test_a_faulty_leagues_file_names_the_cause(db, read, text, cause):
    assert cause in read(f'league = "Club"\n{text}\n').failed[0][1]
    assert load_rules(db, CLUB).playoffs is None


def test_a_damaged_schedule_is_no_game(db, read):
    report = read({"gameWeek": [{"date": "8/10/2031", "games": [listed(2031020001, "TOR", "MTL")]}]})
    assert "'8/10/2031' is no date" in report.failed[0][1] and not report.games
