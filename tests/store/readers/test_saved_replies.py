"""The NHL's replies as people keep them: many in one file, as a table, or in two languages."""

import json
from pathlib import Path

import pytest

from store.assembly.merge import assemble
from tests.store.builders import (
    GAME,
    archived_feed,
    chart,
    feed_play,
    game_of,
    html_report,
    play_by_play,
    read_records,
    seconds_of,
)

FAULTS = Path(__file__).parents[2] / "fixtures" / "faults" / "nhl"
REPLIES = [play_by_play(), chart(), archived_feed([feed_play("HIT", 9, 1, {101: "Hitter"})], GAME + 1)]
WRAPPERS = {
    "lines": b"%b\r\n%b\r\n\r\n%b\r\n",
    "list": b"[%b, %b, %b]",
    "lists": b"[[%b, %b], [%b]]",
    "dictionary": b'{"a": %b, "b": %b, "c": %b}',
    "under a key": b'{"season": 2023, "data": [%b, %b, %b], "teams": [{"id": 1}]}',
    "bundles": b'{"games": {"1": {"plays": %b, "shifts": %b}, "2": {"feed": %b}}}',
    "bundles on lines": b'{"pbp": %b, "shifts": %b}\n{"feed": %b}',
}


@pytest.mark.parametrize("name", ["keyed.json", "lines.jsonl"])
def test_a_season_in_one_file(name):
    records = read_records((FAULTS / "season-in-one-json" / name).read_bytes(), name)
    assert [len(assemble([record]).events) for record in records] == [12, 12]


@pytest.mark.parametrize("wrapper", WRAPPERS)
def test_replies_of_mixed_kinds_are_found_in_any_wrapper(wrapper):
    alone = [record for reply in REPLIES for record in read_records(reply, "a")]
    assert read_records(WRAPPERS[wrapper] % tuple(REPLIES), "a") == alone


def test_a_charts_rows_may_be_one_on_each_line():
    lines = "\n".join(map(json.dumps, json.loads(chart())["data"]))
    assert read_records(lines.encode(), "a") == read_records(chart(), "a")


def test_what_cannot_be_read_is_reported_and_costs_no_other_game(load):
    cut_short = play_by_play(game_id=GAME + 1)[:900]
    report = load({"a.jsonl": b"\n".join([play_by_play(), b'{"rosterSpots": 1}', cut_short, chart()])})
    assert [game.status for game in report.games] == ["complete", "skipped"]
    assert "line 3: damaged JSON" in report.games[1].reason
    assert [cause.split(":")[0] for _, cause in report.failed] == ["line 2"]


def test_preseason_games_among_others_are_listed_as_ignored(load):
    report = load({"a.json": b"[%b, %b]" % (play_by_play(game_id=2023010001), play_by_play())})
    assert len(report.games) == 1
    assert [reason for _, reason in report.ignored] == ["1 of its replies: a preseason or exhibition game"]


def test_a_shift_chart_saved_as_csv():
    game = game_of(*(path.read_bytes() for path in (FAULTS / "shift-chart-as-csv").iterdir()))
    assert game.status == "complete"
    assert [seconds_of(game, row.player_id) for row in game.appearances] == [3600] * 12


@pytest.mark.parametrize(
    "day", ["Tuesday, October 17, 2023", "mardi 17 octobre 2023", "mar./Tue. 17 oct./Oct. 2023"]
)
def test_a_bilingual_shift_report(day):
    page = html_report(True, day=day).decode().replace("Game ", "Match/Game ")
    page = page.replace("Start of Shift", "Début de présence").replace("HOME OWLS<br>", "OWLS DE HOME<br>")
    assert read_records(page.encode("cp1252"), "a") == read_records(html_report(True), "a")


def test_a_clubs_roster_gives_birth_dates():
    forward = {"id": 101, "birthDate": "2001-02-03", "shootsCatches": "L"}
    roster = json.dumps({"forwards": [forward], "defensemen": [], "goalies": []})
    [facts] = read_records(roster.encode(), "a")
    assert facts.people == [("101", "2001-02-03", "L")]
