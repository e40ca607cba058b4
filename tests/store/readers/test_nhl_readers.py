import json
import sys

import pytest

from store.assembly.merge import assemble
from store.errors import UnrecognisedFile
from store.record import Manpower
from tests.store import tables
from tests.store.builders import (
    GAME,
    archived_feed,
    chart,
    feed_play,
    full_shifts,
    game_of,
    html_report,
    on_ice,
    play,
    play_by_play,
    read_records,
    seconds_of,
    shift,
    shot,
    who,
)  # fmt: skip


def only(content, name="file"):
    [record] = read_records(content.encode() if isinstance(content, str) else content, name)
    assert record.problem == ""
    return record


def summary(game):
    return [
        (event.type, event.home, who(game, event.player), who(game, event.other)) for event in game.events
    ]


def test_play_by_play():
    goal = play(
        "goal", 75, code="0651", scoringPlayerId=201, assist1PlayerId=202, goalieInNetId=130, shotType="slap"
    )
    record = only(play_by_play([goal, play("delayed-penalty", 80)]))
    [read] = record.plays
    assert (record.season, record.date, record.home, record.away) == ("2023-24", "2023-10-17", "HOM", "AWY")
    assert (read.second, read.home, read.assists, read.goalie, read.detail) == (
        75,
        False,
        ("202",),
        "130",
        "slap",
    )
    assert read.manpower == Manpower(5, 6, home_goalie=True, away_goalie=False)


def test_an_event_has_the_score_before_it():
    game = game_of(play_by_play([play("goal", 5, scoringPlayerId=201), shot(9)]))
    assert [event.home_lead for event in game.events] == [0, -1]


def test_a_bench_minor_is_not_charged_to_whoever_serves_it():
    served = feed_play("PENALTY", 20, 2, {201: "PenaltyOn"}, penaltySeverity="Bench Minor")
    assert summary(game_of(archived_feed([served]))) == [("penalty", 0, None, None)]
    first, *rest = tables.hockeyr_rows()
    served = rest[1] | {"event_type": "PENALTY", "event_player_2_id": "", "penalty_severity": "Bench Minor"}
    assert summary(game_of(tables.to_csv([first, served]))) == [("penalty", 1, None, None)]


def test_hockeyr_plays_of_one_second_follow_their_numbers_however_the_file_is_sorted():
    rows = tables.hockeyr_rows()
    rows.insert(2, rows[2] | {"event_type": "HIT"})
    rows = [row | {"event_idx": number} for number, row in enumerate(rows)]
    for order in (rows, rows[::-1]):
        assert [event.type for event in game_of(tables.to_csv(order)).events][:2] == ["hit", "blocked_shot"]


def test_archived_feed():
    plays = [
        feed_play("BLOCKED_SHOT", 10, 2, {204: "Blocker", 101: "Shooter"}),
        feed_play("PENALTY", 20, 2, {201: "PenaltyOn", 102: "DrewBy"}, penaltySeverity="Penalty Shot"),
        feed_play("GOAL", 20, 1, {102: "Scorer", 230: "Goalie"}),
        feed_play("GOAL", 0, 1, {103: "Scorer"}, 5, "SHOOTOUT"),
    ]
    game = game_of(archived_feed(plays), chart())
    assert summary(game) == [
        ("blocked_shot", 1, "101", "204"),
        ("penalty", 0, "201", "102"),
        ("goal", 1, "102", None),
    ]
    assert [(event.penalty_shot, event.home_skaters) for event in game.events] == [(0, 5), (0, 5), (1, -1)]
    assert game.date == "2023-10-17"  # an evening game, already the 18th in UTC
    assert "112" not in {row.player_id for row in game.appearances}  # a scratch


def test_goal_markers_in_a_chart_are_no_shifts():
    assert len(only(chart([shift(101), shift(102, typeCode=505)])).shifts) == 1


def test_json_as_scrapers_save_it():
    games = b"[%b, %b]" % (play_by_play(), play_by_play(game_id=GAME + 1))
    assert [record.game_id for record in read_records(games, "a")] == [str(GAME), str(GAME + 1)]
    assert only(json.dumps(json.loads(chart())["data"])) == only(chart())
    assert only(play_by_play([shot(5, x=float("nan"))])).plays[0].x is None
    two_charts = chart(full_shifts() + [row | {"gameId": GAME + 1} for row in full_shifts()])
    assert [len(record.shifts) for record in read_records(two_charts, "a")] == [36, 36]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_json_in_other_encodings(encoding):
    text = play_by_play().decode().replace("No101", "Stützle")
    assert only(text.encode(encoding)).roster[0].name == "Fictional Stützle"


def test_html_reports_join_on_side_and_sweater_and_equal_the_chart():
    from_html = game_of(play_by_play(), html_report(True), html_report(False))
    assert from_html.stints == game_of(play_by_play(), chart()).stints
    assert game_of(play_by_play(), html_report(True)).reason == "no usable shifts"


def test_html_periods_may_be_overtime_or_blank():
    cells = [("2", "5:00", "6:00"), ("&nbsp;", "9:00", "9:30"), ("", "1:00", "2:00"), ("OT", "0:00", "0:40")]
    assert [one.period for one in only(html_report(True, {1: cells})).shifts] == [2, 2, 3, 4]


@pytest.mark.parametrize(
    ("day", "played", "name", "game_id"),
    [
        ("April 22, 2024", 1, "saved.html", "2023030111"),
        ("April 22, 2021", 47, "saved.html", "2020020111"),
        ("October 27, 2023", 8, "saved.html", "2023020111"),
        ("April 22, 2021", 1, "TH020111.HTM", "2020020111"),
    ],
)
def test_an_html_report_finds_its_game_under_any_name(day, played, name, game_id):
    assert only(html_report(True, day=day, number="0111", played=played), name).game_id == game_id


def test_a_preseason_report_is_ignored():
    with pytest.raises(UnrecognisedFile, match="preseason"):
        only(html_report(True, day="September 25, 2023", number="0020"))


def test_hockey_scraper_events():
    shootout = tables.scraper_row("GOAL", 0, "AWY", 201, Period=5)
    game = game_of(tables.to_csv([*tables.scraper_rows(), shootout]))
    assert summary(game)[:3] == [
        ("faceoff", 0, "201", "101"),
        ("blocked_shot", 1, "102", "204"),
        ("goal", 1, "106", None),
    ]
    assert (game.home, game.home_goals, game.away_goals, game.events[3].minutes) == ("TBL", 1, 0, 5)
    assert [row.position for row in game.appearances if row.home] == list("FFFDDFG")
    assert game.appearances[0].name == "Fictional McNo101"


def test_on_ice_lists_share_each_gap_and_are_labelled_as_an_estimate():
    game = game_of(tables.to_csv(tables.scraper_rows()))
    assert [seconds_of(game, player) for player in (101, 106, 102)] == [200, 1000, 1200]
    assert (game.toi_source, game.manpower_checked) == ("estimated", 0)
    assert "106" in on_ice(game, game.events[2].stint)


def test_two_sources_give_positions_from_one_and_line_ups_from_the_other():
    plays = play_by_play([shot(second, 102) for second in (50, 100, 300, 900)])
    game = game_of(tables.to_csv(tables.scraper_rows()), plays)
    assert (game.appearances[0].position, game.appearances[0].name) == ("C", "Fictional No101")
    assert ["106" in on_ice(game, event.stint) for event in game.events] == [False, False, True, True]
    assert game_of(tables.to_csv(tables.scraper_rows()), plays, chart()).toi_source == "shifts"


@pytest.mark.parametrize(
    ("number", "day", "game_id"),
    [
        (20001, "2023-10-17", "2023020001"),
        (21200, "2024-04-02", "2023021200"),
        (30415, "2020-09-26", "2019030415"),
    ],
)
def test_hockey_scraper_takes_the_season_from_the_date(number, day, game_id):
    assert only(tables.to_csv([tables.scraper_row("PSTR", 0, Game_Id=number, Date=day)])).game_id == game_id


def test_hockey_scraper_shifts():
    lines = [
        f"20001,{period},{'T.B' if player < 200 else 'AWY'},A B,{player}.0,0.0,1200.0,1200.0,2023-10-17"
        for player in tables.HOME_LINE + tables.AWAY_LINE
        for period in (1, 2, 3)
    ]
    table = "\n".join(["Game_Id,Period,Team,Player,Player_Id,Start,End,Duration,Date", *lines])
    assert game_of(play_by_play(), table).stints == game_of(play_by_play(), chart()).stints


def test_hockeyr():
    game = game_of(tables.to_csv(tables.hockeyr_rows()))
    assert summary(game)[:2] == [("blocked_shot", 1, "8000101", "8000204"), ("goal", 0, "8000201", None)]
    assert (game.events[1].assist1, game.home_goals, game.toi_source) == (-1, 0, "shifts")
    assert [seconds_of(game, 8000000 + player) for player in (101, 106, 102)] == [45, 1155, 1200]
    assert [(row.name, row.player_id) for row in game.appearances if row.position == "G"] == [
        ("J.T. O'Net", "8000130"), ("", "8000230"),
    ]  # fmt: skip


def sportsdataverse_rows():
    rows = []
    for game_id in (GAME, GAME + 1):
        for row in tables.hockeyr_rows():
            side = row.pop("event_team_type")
            row |= {"home_abbr": row.pop("home_abbreviation"), "away_abbr": row.pop("away_abbreviation")}
            row |= {"game_id": game_id, "event_team_abbr": {"home": "HOM", "away": "AWY"}.get(side)}
            if row["event_type"] == "BLOCKED_SHOT":
                row["event_team_abbr"] = "AWY"
            if row["event_type"] == "CHANGE":
                row |= dict.fromkeys(["game_id", "event_team_abbr", "home_abbr", "away_abbr"])
            for label, line in (("home", tables.HOME_LINE), ("away", tables.AWAY_LINE)):
                slots = [f"{label}_on_{n}_id" for n in range(1, 6)] + [f"{label}_goalie_id"]
                row |= {slot: 8000000 + player for slot, player in zip(slots, line, strict=True)}
            rows.append(row | ({"home_on_1_id": 8000106} if row["period_seconds"] >= 45 else {}))
    return rows


def test_sportsdataverse_equals_hockeyr_though_changes_lack_game_and_team():
    expected = game_of(tables.to_csv(tables.hockeyr_rows()))
    records = read_records(tables.to_csv(sportsdataverse_rows()).encode(), "play_by_play_1999.csv")
    assert [record.game_id for record in records] == [str(GAME), str(GAME + 1)]
    for game in (assemble([record]) for record in records):
        assert (game.events, game.stints) == (expected.events, expected.stints)


def test_parquet_equals_csv(tmp_path):
    pytest.importorskip("pyarrow")
    import pandas as pd

    (tmp_path / "a.csv").write_text(tables.to_csv(sportsdataverse_rows()), encoding="utf-8")
    parquet = pd.read_csv(tmp_path / "a.csv", parse_dates=["game_date"]).to_parquet()
    assert read_records(parquet, "a") == read_records((tmp_path / "a.csv").read_bytes(), "a")


def test_parquet_without_its_extra_says_how_to_get_it(load, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    assert "pip install '.[parquet]'" in load({"a": b"PAR1...."}).failed[0][1]
