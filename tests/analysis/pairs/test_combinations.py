"""Two to five skaters, with and without each other."""

import json
from collections import Counter

import numpy as np
import pytest

import hockeytui
from tests.leagues import run

COUNTS = [f"{name}_{side}" for name in ("goals", "attempts", "high_danger") for side in ("for", "against")]


@pytest.fixture(scope="module")
def db(small_db):
    return hockeytui.open(small_db)


@pytest.fixture(scope="module")
def five(db):
    unit = db.table("units", team="ALD").nlargest(1, "toi_seconds").iloc[0]
    return [unit[f"player{number}_id"] for number in range(1, 6)]


@pytest.mark.parametrize(
    ("size", "filters"),
    [
        (2, {"strength": "all"}),
        (3, {"strength": "ev", "venue": "home"}),
        (4, {"last": 5}),
        (5, {"score": "tied"}),
    ],
)
def test_the_combinations_add_up_to_the_team_and_to_each_skater(db, five, size, filters):
    filters = {"strength": "5v5"} | filters
    ways = db.pair(*five[:size], **filters).tables["with_or_without"]
    assert len(ways) == ways["on_ice_ids"].nunique() == 2**size
    assert ways["on_ice_ids"].iloc[[0, -1]].tolist() == [" ".join(five[:size]), ""]
    summed = ["toi_seconds", "xg_for", "xg_against", *COUNTS]
    team = db.table("teams", team="ALD", **filters).iloc[0]
    assert ways[summed].sum().tolist() == pytest.approx(team[summed].tolist())
    players = db.table("players", **filters).set_index("player_id")
    for skater in five[:size]:
        his = ways[ways["on_ice_ids"].str.contains(skater)]
        assert his[summed].sum().tolist() == pytest.approx(players.loc[skater, summed].tolist())


def test_the_least_time_leaves_out_the_short_combinations(db, five):
    every = db.pair(*five[:3]).tables["with_or_without"]
    long = db.pair(*five[:3], min_toi=100).tables["with_or_without"]
    assert 0 < len(long) < len(every)
    assert long["on_ice_ids"].tolist() == every["on_ice_ids"][every["toi_seconds"] >= 6000].tolist()


def test_the_command_marks_who_is_on(small_db, db, five, capsys):
    first = db.pair(*five[:3]).tables["with_or_without"].iloc[0]
    run(small_db, "pair", *five[:3])
    shown = next(line for line in capsys.readouterr().out.splitlines() if line.startswith("●")).split()
    assert shown[:5] == ["●", "●", "●", f"{first['toi_seconds'] / 60:.0f}", f"{first['cf_pct']:.1f}"]


def test_a_group_that_cannot_be_says_why(db, five):
    stranger = db.table("players", team="BRH")["player_id"].iloc[0]
    for names, words in [
        ([*five, stranger], "two to five skaters, not 6"),
        ([*five[:2], five[0]], "the same player"),
        ([*five[:2], stranger], "never all dressed for one team"),
    ]:
        with pytest.raises((ValueError, hockeytui.DataError), match=words):
            db.pair(*names)


def seconds_of(period, clock):
    minutes, seconds = clock.split(":")
    return 1200 * (period - 1) + 60 * int(minutes) + int(seconds)


def recount(folder, team, ids):
    """Second by second from the shift charts, with nothing of the product's."""
    seconds, made, allowed = Counter(), Counter(), Counter()
    for chart in folder.glob("*_shifts.json"):
        try:
            shifts = [one for one in json.loads(chart.read_text())["data"] if one["teamAbbrev"] == team]
            feed = (
                json.loads(chart.with_name(chart.name.replace("_shifts", "")).read_text()) if shifts else None
            )
        except json.JSONDecodeError:  # a few of the files are empty
            continue
        if not shifts or not feed["liveData"]["plays"]["allPlays"]:
            continue
        on = [set() for _ in range(3900)]
        for shift in (one for one in shifts if one["typeCode"] == 517 and one["endTime"]):
            start, end = (seconds_of(shift["period"], shift[key]) for key in ("startTime", "endTime"))
            for second in on[start:end]:
                second.add(str(shift["playerId"]))
        who = [" ".join(one for one in ids if one in second) for second in on]
        seconds.update(key for key, second in zip(who, on, strict=True) if second)
        for play in feed["liveData"]["plays"]["allPlays"]:
            kind, about = play["result"]["eventTypeId"], play["about"]
            if kind in ("GOAL", "SHOT", "MISSED_SHOT", "BLOCKED_SHOT") and about["period"] < 5:
                is_theirs = (play["team"]["id"] == shifts[0]["teamId"]) != (kind == "BLOCKED_SHOT")
                second = max(seconds_of(about["period"], about["periodTime"]) - 1, 0)
                (made if is_theirs else allowed)[who[second]] += 1
    return seconds, made, allowed


@pytest.mark.seasons
@pytest.mark.parametrize(
    ("team", "names"),
    [
        ("TOR", ["kessel", "riemsdyk", "bozak"]),
        ("BOS", ["marchand", "bergeron", "smith", "chara", "hamilton"]),
    ],
)
def test_real_combinations_equal_a_plain_recount(real_db, real_folder, team, names):
    ways = hockeytui.open(real_db("2013-14")).pair(*names, strength="all").tables["with_or_without"]
    ways = ways.set_index("on_ice_ids")
    counts = recount(real_folder("2013-14"), team, ways.index[0].split())
    for column, counted in zip(("toi_seconds", "attempts_for", "attempts_against"), counts, strict=True):
        plain = np.array([counted[key] for key in ways.index])
        # A second or a play at a change can fall on either side of it.
        assert np.abs(ways[column] - plain).sum() <= 5, column
