"""The downloader, against a loopback server that plays each failure."""

import json
import os
import socket
import time
from datetime import UTC, date, datetime, timedelta
from email.utils import format_datetime

import pytest

from hockeytui.engine.summaries import fetch_warnings
from store.db.connection import open_database
from store.db.people import load_people
from store.download.season import fetch_season
from store.download.service import Service, is_first_download
from store.errors import ChangedReply, DownloadError, Offline, Refused, Unavailable
from store.importing.importer import import_paths
from tests.store.builders import (
    EMPTY_CHART,
    GAME,
    chart,
    full_shifts,
    html_report,
    play_by_play,
    shot,
    stored_games,
    three_periods,
)  # fmt: skip
from tests.store.nhl_server import Reply, chart_path, list_path, plays_path, roster, roster_path


@pytest.fixture
def fetch(db, nhl, tmp_path):
    """Waits are noted in `fetch.waits`, not waited for."""

    def run(season="2023-24", service=None, **options):
        nhl.asked.clear()
        nhl.rosters_asked.clear()
        service = service or Service(rate=1e9)
        return fetch_season(
            db, season, cache_dir=tmp_path / "raw", service=service, sleep=run.waits.append, **options
        )

    run.waits = []
    return run


def serve(nhl, count=1, **options):
    for game_id in range(GAME, GAME + count):
        nhl.add_game(game_id, play_by_play(game_id=game_id), chart(game_id=game_id), **options)


def serve_rosters(nhl):
    nhl.pages[roster_path("HOM")] = roster((101, "1997-01-13", "L"), (102, None, None))
    nhl.pages[roster_path("AWY")] = roster((201, "2001-02-03", "R"))


def reports_asked(nhl):
    return [path for path in nhl.asked if path.startswith("/reports/")]


def serve_reports(nhl):
    for letter in "HV":
        nhl.pages[f"/reports/20232024/T{letter}020001.HTM"] = html_report(letter == "H")


def statuses(db):
    return [status for _, status, _ in stored_games(db)]


def test_only_finished_games_that_the_database_lacks_are_fetched(db, nhl, fetch, load, tmp_path):
    serve(nhl, 2)
    serve_rosters(nhl)
    nhl.add_game(GAME + 2, b"", b"", state=1)
    load({"a": play_by_play(), "b": chart()})
    assert is_first_download(tmp_path / "raw")
    steps = []
    report = fetch(progress=lambda *step: steps.append(step[1:]))
    assert nhl.asked == [list_path(), plays_path(GAME + 1), chart_path(GAME + 1)]
    assert (report.finished, statuses(db), report.warnings) == (2, ["complete"] * 2, [])
    assert steps == [(0, 0), (0, 1), (1, 1), (0, 2), (1, 2)]  # the list, a game and two rosters
    assert not is_first_download(tmp_path / "raw")
    assert fetch().requests == 1


def test_requests_name_the_program_and_keep_to_the_rate(nhl, fetch):
    serve(nhl)
    fetch(service=Service(rate=0.01))
    assert [agent.split("/")[0] for agent in nhl.agents] == ["hockeytui"]
    assert fetch.waits == pytest.approx([100] * 4, abs=10)


def test_one_teams_playoff_games(nhl, fetch):
    listed = [(2023010001, "FINAL"), (GAME, "OFF"), (2023030111, "OFF"), (2023030117, "FUT")]
    games = [{"id": game_id, "gameDate": "2024-04-22", "gameState": state} for game_id, state in listed]
    nhl.pages["/web/club-schedule-season/TOR/20232024"] = json.dumps({"games": games}).encode()
    nhl.add_game(2023030111, play_by_play(game_id=2023030111), chart(game_id=2023030111))
    report = fetch(team="tor", playoffs=True)
    assert [(str(game.key), game.game_id) for game in report.games] == [("2023-24 playoffs", "2023030111")]
    with pytest.raises(Unavailable, match="Check that XYZ is the code of a team"):
        fetch(team="XYZ")


def test_a_list_that_the_service_cut_is_asked_for_in_full(nhl, fetch):
    serve(nhl, 2)
    nhl.pages[f"{list_path()}&limit=-1"] = whole = nhl.pages[list_path()]
    nhl.pages[list_path()] = json.dumps({"data": json.loads(whole)["data"][:1], "total": 2}).encode()
    assert len(fetch().games) == 2


@pytest.mark.parametrize(
    "reply",
    [
        EMPTY_CHART,
        chart(full_shifts(periods=[1])),
        chart(game_id=GAME + 5),
        Reply(status=500),
        b'{"rows": []}',
    ],
    ids=["empty", "cut short", "another game's", "failing", "changed"],
)
def test_html_reports_stand_in_for_a_chart_and_the_kept_replies_import_alike(db, nhl, fetch, tmp_path, reply):
    nhl.add_game(GAME, play_by_play(), reply)
    serve_reports(nhl)
    fetch()
    assert statuses(db) == ["complete"]
    with open_database(tmp_path / "other.db") as other:
        report = import_paths(other, [tmp_path / "raw"])
        assert (stored_games(other), report.failed, report.ignored) == (stored_games(db), [], [])


def test_an_incomplete_game_is_explained_and_looked_at_again(db, nhl, fetch):
    nhl.add_game(GAME, play_by_play(), [EMPTY_CHART, chart()])
    assert fetch().incomplete[0][1].startswith("no shifts. The shift chart is empty.")
    assert (fetch().incomplete, statuses(db)) == ([], ["complete"])


def test_a_recent_game_is_looked_at_again_until_it_has_settled(db, nhl, fetch, tmp_path):
    played = date.today() - timedelta(10)
    nhl.add_game(GAME, [play_by_play(), play_by_play([*three_periods(), shot(9)])], chart(), played)
    serve_rosters(nhl)
    fetch()
    the_day_after = time.time() - 9 * 86400
    for path in (tmp_path / "raw").rglob("*.gz"):
        os.utime(path, (the_day_after, the_day_after))
    report = fetch()
    assert (report.requests, db["events"].count) == (5, 4)
    assert "1 replacing an earlier version" in report.summary()
    assert fetch().requests == 1


def test_empty_replies_never_replace_good_ones(db, nhl, fetch, tmp_path):
    nhl.add_game(GAME, [play_by_play(), play_by_play([])], [chart(), EMPTY_CHART], date.today())
    serve_rosters(nhl)

    def state():
        return stored_games(db), {path: path.read_bytes() for path in (tmp_path / "raw").rglob("*.*")}

    fetch()
    before = state()
    report = fetch()
    assert (report.requests, state()) == (3, before)
    assert report.warnings == [
        f"game {GAME}: The new play-by-play is much shorter than the earlier one, which was kept.",
        f"game {GAME}: The shift chart is empty. The earlier one was kept.",
    ]


def test_a_download_that_is_shorter_than_an_imported_game_says_so(db, nhl, fetch, load):
    load({"a": play_by_play([*three_periods(), shot(9), shot(19)])})
    serve(nhl)
    serve_rosters(nhl)
    [warning] = fetch().warnings
    assert warning.startswith(f"game {GAME} was kept as it is") and db["events"].count == 5


def test_an_interrupted_download_goes_on_where_it_stopped(db, nhl, fetch):
    serve(nhl, 3)

    def interrupt(_, done, total):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fetch(progress=interrupt)
    assert statuses(db) == ["complete"] * 2
    fetch()
    assert nhl.asked == [list_path(), plays_path(GAME + 2), chart_path(GAME + 2)]


def test_kept_replies_spare_requests_unless_they_are_damaged(db, nhl, fetch, tmp_path):
    serve(nhl, 2)
    fetch()
    db.execute("DELETE FROM games")
    next((tmp_path / "raw").rglob(f"{GAME}-shifts*")).write_bytes(b"\x1f\x8b")
    assert (fetch().requests, statuses(db)) == (5, ["complete"] * 2)


def test_back_off_honours_retry_after(db, nhl, fetch):
    in_a_minute = format_datetime(datetime.now(UTC) + timedelta(seconds=60), usegmt=True)
    busy = [Reply(status=429, headers=[("Retry-After", when)]) for when in ("17", in_a_minute)]
    cut_off = Reply(b"{", missing_bytes=9)
    nhl.add_game(GAME, [*busy, play_by_play()], [Reply(status=503), cut_off, Reply(status=502), chart()])
    fetch()
    assert fetch.waits[1] == pytest.approx(60, abs=10)
    assert (fetch.waits[:1] + fetch.waits[2:], statuses(db)) == ([17, 1, 2, 4], ["complete"])


@pytest.mark.parametrize(
    ("reply", "error", "message", "requests"),
    [
        (Reply(status=403), Refused, "refused the download .*hockeytui import", 1),
        (b"<html>Access denied</html>", Refused, "a web page in place of data", 1),
        (Reply(status=429), Refused, "lower --rate", 4),
        (Reply(status=429, headers=[("Retry-After", "3600")]), Refused, "in 60 minutes", 1),
        (Reply(b"{", missing_bytes=9), Offline, "was cut off", 4),
    ],
)
def test_a_refusal_stops_the_download_and_keeps_what_came_before(
    db, nhl, fetch, reply, error, message, requests
):
    serve(nhl, 3)
    nhl.pages[plays_path(GAME + 1)] = reply
    with pytest.raises(error, match=message):
        fetch()
    assert (nhl.asked[3:], statuses(db)) == ([plays_path(GAME + 1)] * requests, ["complete"])


def test_a_silent_server_times_out(nhl, fetch):
    nhl.pages[list_path()] = Reply(delay=2)
    with pytest.raises(Offline, match="timed out"):
        fetch(service=Service(rate=1e9, timeout=0.05))


def test_offline(fetch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(Offline, match="Check your connection"):
            fetch(service=Service(stats=f"http://127.0.0.1:{deaf.getsockname()[1]}", rate=1e9))


def test_one_bad_game_never_stops_a_season(db, nhl, fetch):
    serve(nhl, 4)
    nhl.pages |= {plays_path(GAME): Reply(status=404), plays_path(GAME + 1): play_by_play(gameState="LIVE")}
    nhl.pages[plays_path(GAME + 2)] = play_by_play(game_id=GAME + 2, gameState="LIVE")
    causes = [cause for _, cause in fetch().failed]
    assert ["404" in causes[0], "another game" in causes[1], "not final" in causes[2]] == [True] * 3
    assert (statuses(db), len(fetch().failed)) == (["complete"], 3)


def test_a_changed_reply_names_the_field_and_stops_early(db, nhl, fetch):
    serve(nhl, 9)
    for path in nhl.pages:
        nhl.pages[path] = nhl.pages[path].replace(b"rosterSpots", b"roster")
    with pytest.raises(ChangedReply, match=r"`rosterSpots`.*newer hockeytui"):
        fetch()
    assert (len(nhl.asked), stored_games(db)) == (6, [])
    nhl.pages[list_path()] = nhl.pages[list_path()].replace(b"gameStateId", b"state")
    with pytest.raises(ChangedReply, match="`gameStateId`"):
        fetch()


@pytest.mark.parametrize(
    ("options", "message"), [({"season": "2005-06"}, "2009-10"), ({"team": "../x"}, "TOR")]
)
def test_a_wrong_call_sends_no_request(nhl, fetch, options, message):
    with pytest.raises(DownloadError, match=message):
        fetch(**options)
    assert nhl.asked == []


@pytest.mark.parametrize(
    ("reply", "cause", "requests"),
    [
        (Reply(status=403), "refused the download (HTTP 403)", 1),
        (Reply(status=429), "fewer requests", 4),
        (Reply(status=503, headers=[("Retry-After", "3600")]), "asks for a pause", 1),
        (Reply(b"<", missing_bytes=9), "was cut off", 4),
        (Reply(status=406), "HTTP 406", 4),
        (b"<html>Access denied</html>", "not an NHL shift report", 4),
    ],
)
def test_a_host_that_refuses_the_html_reports_is_asked_no_more(db, nhl, fetch, reply, cause, requests):
    serve(nhl, 4)
    serve_rosters(nhl)
    for game_id in range(GAME, GAME + 3):
        nhl.pages[chart_path(game_id)] = EMPTY_CHART
        nhl.pages |= {f"/reports/20232024/T{side}{str(game_id)[4:]}.HTM": reply for side in "HV"}
    report = fetch()
    assert (statuses(db), len(reports_asked(nhl))) == (["partial"] * 3 + ["complete"], requests)
    [warning] = report.warnings
    assert cause in warning and "No more HTML shift reports" in warning


def test_missing_html_reports_are_no_refusal(db, nhl, fetch):
    for game_id in range(GAME, GAME + 3):
        nhl.add_game(game_id, play_by_play(game_id=game_id), EMPTY_CHART)
    fetch()
    assert len(reports_asked(nhl)) == 6


def test_rosters_give_birth_dates_and_are_asked_for_again_only_after_new_games(db, nhl, fetch):
    serve(nhl, 2)
    serve_rosters(nhl)
    people = [("101", "1997-01-13", "L"), ("102", "", ""), ("201", "2001-02-03", "R")]
    fetch()
    assert nhl.rosters_asked == [roster_path("AWY"), roster_path("HOM")]
    assert sorted(load_people(db, "NHL")) == people
    db.execute("DELETE FROM people")
    fetch()
    assert (nhl.rosters_asked, sorted(load_people(db, "NHL"))) == ([], people)
    nhl.add_game(GAME + 2, play_by_play(game_id=GAME + 2), chart(game_id=GAME + 2))
    fetch()
    assert len(nhl.rosters_asked) == 2


@pytest.mark.parametrize(
    ("reply", "cause", "requests"),
    [
        (Reply(status=403), "No more rosters", 1),
        (b"<html>Access denied</html>", "No more rosters", 1),
        (b'{"players": []}', "`forwards`", 2),
        (roster((201, None, "R")), "`birthDate`", 2),
        (roster((201, "03/02/2001", "R")), "not YYYY-MM-DD", 2),
    ],
)
def test_a_failing_roster_only_warns_and_is_made_up_for_later(db, nhl, fetch, reply, cause, requests):
    serve(nhl)
    serve_rosters(nhl)
    nhl.pages[roster_path("AWY")] = reply
    [warning] = fetch().warnings
    assert cause in warning
    assert (statuses(db), len(nhl.rosters_asked)) == (["complete"], requests)
    serve_rosters(nhl)
    assert (fetch().warnings, len(load_people(db, "NHL"))) == ([], 3)


@pytest.mark.parametrize("reply", [Reply(status=404), roster()])
def test_players_whom_no_roster_has_are_counted_once(nhl, fetch, reply):
    serve(nhl)
    serve_rosters(nhl)
    nhl.pages[roster_path("AWY")] = reply
    [warning] = fetch_warnings(fetch())
    assert "the age of 25 new players is unknown" in warning
    assert fetch_warnings(fetch()) == []


def test_a_shorter_roster_adds_to_the_kept_one(nhl, fetch, tmp_path):
    serve(nhl)
    serve_rosters(nhl)
    fetch()
    nhl.pages[roster_path("HOM")] = roster((103, "2003-03-03", "R"))
    nhl.add_game(GAME + 1, play_by_play(game_id=GAME + 1), chart(game_id=GAME + 1))
    fetch()
    with open_database(tmp_path / "other.db") as other:
        import_paths(other, [tmp_path / "raw"])
        assert {"101", "103"} <= {player.player_id for player in load_people(other, "NHL")}


def test_kept_rosters_import_alike(db, nhl, fetch, tmp_path):
    serve(nhl)
    serve_rosters(nhl)
    fetch()
    with open_database(tmp_path / "other.db") as other:
        report = import_paths(other, [tmp_path / "raw"])
        assert (report.failed, report.ignored) == ([], [])
        assert {("101", "1997-01-13", "L"), ("201", "2001-02-03", "R")} <= set(load_people(other, "NHL"))
