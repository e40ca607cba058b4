import json
from datetime import date

import pytest

import hockeytui
from hockeytui.cli import main
from store.db.connection import open_database
from store.download.service import DEFAULT_URLS, TERMS_NOTICE, url_variable
from store.labels import stages_to_update
from tests.shared import SAMPLES, needs_real_data
from tests.store.builders import EMPTY_CHART, GAME, chart, play_by_play, stored_games
from tests.store.nhl_server import Reply, list_path


def fetch(tmp_path, *arguments):
    return main(["--db", str(tmp_path / "hockey.db"), "fetch", "--rate", "1000", *arguments])


def test_only_the_first_download_points_to_the_terms(nhl, tmp_path, capsys):
    nhl.add_game(GAME, play_by_play(), chart())
    assert fetch(tmp_path, "2023-24") == 0
    first = capsys.readouterr().err
    assert TERMS_NOTICE in first and "1 finished, 1 new or changed" in first
    assert fetch(tmp_path, "20232024") == 0
    assert TERMS_NOTICE not in capsys.readouterr().err


def test_flags_override_the_environment(nhl, tmp_path, monkeypatch):
    nhl.add_game(GAME, play_by_play(), chart())
    for part in DEFAULT_URLS:
        monkeypatch.setenv(url_variable(part), "no-address")
    assert fetch(tmp_path, "2023-24", *(f"--{part}-url={nhl.url}/{part}/" for part in DEFAULT_URLS)) == 0
    assert len(nhl.asked) == 3


@pytest.mark.parametrize(("sound_games", "status"), [(1, 0), (0, 1)])
def test_a_game_that_always_fails_stops_no_later_season(nhl, tmp_path, sound_games, status):
    failing = Reply(status=500, headers=[("Retry-After", "0")])
    for game in range(GAME, GAME + sound_games):
        nhl.add_game(game, play_by_play(game_id=game), chart(game_id=game))
    nhl.add_game(GAME + 1, failing, failing)
    fetch(tmp_path, "2023-24")
    nhl.add_game(2024020001, play_by_play(game_id=2024020001), chart(game_id=2024020001))
    assert fetch(tmp_path, "2023-24", "2024-25") == status
    with open_database(tmp_path / "hockey.db") as db:
        assert stored_games(db)[-1][:2] == ("2024020001", "complete")


def test_exit_codes(nhl, tmp_path, capsys):
    nhl.pages[list_path()] = Reply(status=403)
    assert (fetch(tmp_path, "2023-24", "last year"), nhl.asked) == (2, [])
    assert fetch(tmp_path, "2023-24") == 1
    assert "hockeytui import" in capsys.readouterr().err


def test_a_refusal_of_the_html_reports_holds_for_every_season_and_is_said_once(nhl, tmp_path, capsys):
    for game_id in (GAME, GAME + 1_000_000):
        nhl.add_game(game_id, play_by_play(game_id=game_id), EMPTY_CHART)
    nhl.pages["/reports/20232024/TH020001.HTM"] = Reply(status=403)
    assert fetch(tmp_path, "2023-24", "2024-25") == 0
    assert capsys.readouterr().err.count("HTTP 403") == 1
    assert sum(path.startswith("/reports/") for path in nhl.asked) == 1
    with open_database(tmp_path / "hockey.db") as db:
        assert [status for _, status, _ in stored_games(db)] == ["partial"] * 2


@needs_real_data
def test_real_replies_of_two_seasons_give_the_same_games_as_their_files(nhl, tmp_path):
    api, html = SAMPLES / "nhl-api", SAMPLES / "html-shifts"
    for game_id in (2019020645, 2023020850):
        nhl.add_game(game_id, *((api / f"{game_id}_{part}.json").read_bytes() for part in ("pbp", "shifts")))
    nhl.add_game(2023020001, (html / "2023020001_pbp.json").read_bytes(), EMPTY_CHART)
    nhl.pages |= {f"/reports/20232024/{path.name}": path.read_bytes() for path in html.glob("*.HTM")}
    assert fetch(tmp_path, "2019-20", "2023-24") == 0
    assert main(["--db", str(tmp_path / "files.db"), "import", str(api), str(html)]) == 0
    assert main(["--db", str(tmp_path / "kept.db"), "import", str(tmp_path / "hockey-downloads")]) == 0
    games = []
    for name in ("hockey", "files", "kept"):
        with open_database(tmp_path / f"{name}.db") as db:
            games.append(stored_games(db))
    assert games[0] == games[1] == games[2]
    assert [status for _, status, _ in games[0]] == ["complete"] * 3


def test_a_fetch_keeps_the_games_to_come_and_a_new_seasons_teams_and_divisions(nhl, tmp_path):
    game = 2031020001
    nhl.add_game(game, play_by_play(game_id=game), chart(game_id=game), day="2031-10-17")
    played = {"id": game, "gameDate": "2031-10-17", "gameStateId": 7}
    coming = {
        "id": game + 1,
        "gameDate": "2031-10-19",
        "gameStateId": 1,
        "visitingTeamId": 10,
        "homeTeamId": 99,
    }
    week = {"id": game + 1, "gameState": "FUT", "homeTeam": {"id": 99, "abbrev": "QUE"}}
    team = {"seasonId": 20312032, "teamAbbrev": {"default": "QUE"}, "divisionName": "North"}
    replies = {
        list_path(2031): {"data": [played, coming], "total": 2},
        "/web/schedule/2031-10-19": {"gameWeek": [{"date": "2031-10-19", "games": [week]}]},
        "/web/standings/2031-10-17": {"standings": [team]},
    }
    nhl.pages |= {path: json.dumps(reply).encode() for path, reply in replies.items()}
    db = hockeytui.open(tmp_path / "new.db")
    db.update("2031-32", rate=1000)
    assert db.fit() == {"2031-32": []}
    [row] = db.table("schedule")[["game_id", "date", "away", "home"]].to_numpy().tolist()
    assert row == ["2031020002", "2031-10-19", "TOR", "QUE"]
    assert db.table("outlook").set_index("team")["division"]["QUE"] == "North"


@pytest.mark.parametrize(
    ("today", "stages"),
    [
        ("2026-12-31", ["2026-27"]),
        ("2027-03-31", ["2026-27"]),
        ("2027-05-01", ["2026-27", "2026-27 playoffs"]),
    ],
)
def test_an_update_takes_todays_season(today, stages):
    assert list(map(str, stages_to_update(date.fromisoformat(today)))) == stages
