import json

import pytest

from store.db.fixtures import load_fixtures
from store.importing.importer import import_paths
from store.labels import SeasonKey
from tests.store.builders import read_records

KEY = "a-secret-key"
HOME, AWAY = 10, 20  # the teams' ids; their players' start with the same digit


def player(number):
    return {
        "id": number,
        "firstName": "Player",
        "lastName": f"No{number}",
        "position": "G" if number % 10 == 9 else "C",
    }


def event(kind, time, period="1", **details):
    return {"event": kind, "details": {"period": {"id": period}, "time": time, **details}}


def shot(team, time, period="1", kind="shot", scores=False):
    place = {"xLocation": 60 if team == HOME else 540, "yLocation": 150}
    who = {"shooter": player(team + 1), "goalie": player(HOME + AWAY - team + 9), "shooterTeamId": str(team)}
    return event(kind, time, period, **who, **place, shotType="Tip", isGoal=scores)


def goal(team, time, period="1", **ruling):
    about = {
        "team": {"id": team},
        "scoredBy": player(team + 1),
        "assists": [player(team + 2)],
        "properties": ruling,
    }
    return [
        shot(team, time, period, scores=True),
        event("goal", time, period, **about, xLocation=60 if team == HOME else 540, yLocation=150),
    ]


PLAYS = [
    event(
        "faceoff",
        "0:00",
        homePlayer=player(11),
        visitingPlayer=player(21),
        homeWin="0",
        xLocation=300,
        yLocation=150,
    ),
    event("penalty", "5:00", againstTeam={"id": HOME}, takenBy=player(12), minutes="2.00"),
    shot(AWAY, "5:10"),
    *goal(HOME, "5:30", isShortHanded="1"),
    shot(AWAY, "6:00"),
    event("goalie_change", "18:00", "3", team_id=str(AWAY), goalieComingIn=None, goalieGoingOut=player(29)),
    *goal(AWAY, "19:00", "3"),
    event("goalie_change", "19:00", "3", team_id=str(AWAY), goalieComingIn=player(29)),
    shot(HOME, "1:00", "OT1", kind="blocked_shot"),
    *goal(HOME, "2:00", "4"),
]


def request(league, **more):
    return {"key": KEY, "client_code": league, **more}


def summary(league="pwhl", season_id=5, letter=""):
    def line_up(team):
        rows = [
            {
                "player_id": str(team + n),
                "first_name": "Player",
                "last_name": f"No{team + n}",
                "position_str": "G" if n == 9 else "LW",
            }
            for n in (1, 2, 9)
        ]
        return {"players": rows[:2], "goalies": rows[2:]}

    meta = {"id": "77", "season_id": str(season_id), "date_played": "2025-01-05", "game_letter": letter}
    game = {
        "meta": meta | {"home_goal_count": "2", "visiting_goal_count": "1"},
        "status_value": "Final OT1",
        "home": {"code": "MTL"},
        "visitor": {"code": "NY"},
        "home_team_lineup": line_up(HOME),
        "visitor_team_lineup": line_up(AWAY),
    }
    return {"GC": {"Parameters": request(league), "Gamesummary": game}}


@pytest.fixture
def read(db, tmp_path):
    def read(**files):
        for name, content in files.items():
            (tmp_path / f"{name}.json").write_text(
                content if isinstance(content, str) else json.dumps(content)
            )
        return import_paths(db, [tmp_path / f"{name}.json" for name in files])

    return read


def attempts(db):
    query = """SELECT type, period, home, home_skaters, away_skaters, away_goalie, x, detail FROM events
               WHERE type NOT IN ('faceoff', 'penalty') ORDER BY seq"""
    return db.execute(query).fetchall()


def games(db):
    query = """SELECT league, s.season, playoffs, game_id, winner, decided_in
               FROM games g JOIN seasons s ON s.id = g.season"""
    return db.execute(query).fetchall()


def test_a_short_handed_goal_ends_a_minor_in_the_pwhl(db, read):
    read(game={"pbp_raw": PLAYS, "gc_raw": summary()})
    assert games(db) == [("PWHL", "2024-25", 0, "77", "home", "overtime")]
    assert attempts(db) == [
        ("shot", 1, 0, 4, 5, 1, 80, "tip-in"),
        ("goal", 1, 1, 4, 5, 1, 80, "tip-in"),
        ("shot", 1, 0, 5, 5, 1, 80, "tip-in"),
        ("goal", 3, 0, 5, 6, 0, 80, "tip-in"),
        ("blocked_shot", 4, 1, 3, 3, 1, 80, "tip-in"),
        ("goal", 4, 1, 3, 3, 1, 80, "tip-in"),
    ]
    assert KEY not in "".join(db.conn.iterdump())


def test_in_another_league_the_minor_runs_on(db, read):
    read(game={"plays": PLAYS, "summary": summary("ahl", letter="A")})
    assert games(db)[0][:3] == ("AHL", "2024-25", 1)
    assert attempts(db)[2][3:5] == (4, 5)


@pytest.mark.parametrize("step", [1, -1])
def test_single_replies_in_their_callbacks_join_in_any_order(db, read, step):
    files = {"pwhl_pbp_77": f"angular.callbacks._0({json.dumps(PLAYS)});", "summary": summary()}
    for name, content in list(files.items())[::step]:
        read(**{name: content})
    assert games(db) == [("PWHL", "2024-25", 0, "77", "home", "overtime")]
    assert len(attempts(db)) == 6


def test_a_shifts_clock_counts_down():
    shifts = [
        {"period": "1", "start_time": "20:00", "end_time": "19:15"},
        {"period": "4", "start_time": "04:00", "end_time": "03:30"},
    ]
    kit = {
        "Parameters": request("pwhl", game_id="77"),
        "Gameshifts": {"visitor": [{"player_id": 21, "shifts": shifts}]},
    }
    [record] = read_records(json.dumps({"SiteKit": kit}).encode(), "shifts.json")
    assert [(one.team, one.period, one.start, one.end) for one in record.shifts] == [
        ("away", 1, 0, 45),
        ("away", 4, 60, 90),
    ]


def test_a_preseason_is_left_out_of_the_games_and_the_schedule(db, read):
    assert "preseason" in read(game={"plays": PLAYS, "summary": summary(season_id=4)}).ignored[0][1]
    game = {"Date": "2025-02-01", "HomeCode": "MTL", "VisitorCode": "NY", "GameStatusString": "7:00 pm"}
    rows = [game | {"ID": "78", "SeasonID": "5"}, game | {"ID": "3", "SeasonID": "4"}]
    read(schedule={"SiteKit": {"Parameters": request("pwhl"), "Scorebar": rows}})
    [fixture] = load_fixtures(db, SeasonKey("PWHL", "2024-25", False))
    assert fixture[:5] == ("78", "2025-02-01", "NY", "MTL", "scheduled")


def test_plays_without_an_id_say_so(read):
    assert "end the file's name with its id" in read(plays=PLAYS).failed[0][1]


def test_a_fault_in_one_of_a_files_games_is_named_and_costs_no_other(db, read):
    faulty = json.loads(json.dumps(summary()).replace("2025-01-05", "5.1.2025").replace('"77"', '"78"'))
    report = read(games=[{"plays": PLAYS, "summary": one} for one in (summary(), faulty)])
    assert "item 2" in report.failed[0][1] and "'5.1.2025' is no date" in report.failed[0][1]
    assert [game[3] for game in games(db)] == ["77"]


def test_a_teams_play_of_an_unknown_kind_is_not_dropped_in_silence(read):
    report = read(game={"plays": [*PLAYS, shot(HOME, "7:00", kind="missed")], "summary": summary()})
    assert "the play at 7:00 of period 1 is of an unknown type, `missed`" in report.games[0].reason
