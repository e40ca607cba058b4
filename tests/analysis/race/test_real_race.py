"""Known answers about real standings and races."""

import json
from types import SimpleNamespace

import pandas as pd
import pytest

import hockeytui
from hockeytui.analysis.teams.divisions import places_in_groups
from store.labels import SeasonKey
from store.league_rules import rules_of
from tests.analysis.race.real_figures import differences_from_official
from tests.shared import SEASONS, needs_real_data

pytestmark = needs_real_data


def test_the_standings_are_the_leagues_own(real_db):
    official = pd.read_csv(SEASONS.parents[1] / "reference" / "standings.csv").query("season == '2013-14'")
    teams = hockeytui.open(real_db("2013-14")).table("teams")
    assert not differences_from_official(teams, official)
    clinched = official.dropna(subset="clinchIndicator")["teamAbbrev"]
    assert set(teams["team"][teams["holds_a_place"]]) == set(clinched)


def test_the_pwhl_has_its_standings_its_leaders_and_its_summaries(real_db, real_folder):
    db = hockeytui.open(real_db("pwhl-2024-25"))
    points = db.table("teams").set_index("team")["points"]
    assert list(points.items()) == [
        ("MTL", 53),
        ("TOR", 48),
        ("OTT", 44),
        ("MIN", 44),
        ("BOS", 44),
        ("NY", 37),
    ]
    players = db.table("players").set_index("player_id")
    assert players["points"].nlargest(4).tolist() == [29, 29, 27, 26]
    summaries = [
        json.loads(file.read_bytes())["summary_raw"] for file in real_folder("pwhl-2024-25").iterdir()
    ]
    lines = pd.DataFrame(
        {"id": str(one["info"]["id"]), **one["stats"]}
        for game in summaries
        if game["details"]["seasonId"] == "5"
        for one in game["homeTeam"]["skaters"] + game["visitingTeam"]["skaters"]
    )
    official = lines.groupby("id")[["goals", "assists"]].sum()
    assert (players.loc[official.index, ["goals", "assists"]] == official).all(axis=None)
    assert db.outlook().content.findings == ["MIN won the title."]
    assert db.table("outlook", as_of="2025-02-01")["playoff_pct"].sum() == pytest.approx(400)


def test_every_eras_divisions_and_places_follow_from_the_leagues_order():
    standings = pd.read_csv(SEASONS.parents[1] / "reference" / "standings.csv")
    assert standings["season"].nunique() == 13
    for season, official in standings.sort_values("leagueSequence").groupby("season"):
        key = SeasonKey("NHL", season, False)
        entry = SimpleNamespace(key=key, rules=rules_of(key))
        ours = places_in_groups(official["teamAbbrev"].tolist(), entry)
        assert ours["division"].tolist() == official["divisionName"].str.split().str[-1].tolist(), season
        assert ours["division_standing"].tolist() == official["divisionSequence"].tolist(), season
        if season != "2019-20":  # the file marks no team of that season
            clinched = official["clinchIndicator"].isin(list("pzyx"))
            assert ours["holds_a_place"].tolist() == clinched.tolist(), season
        if season != "2020-21":  # it had no conferences
            assert ours["conference_standing"].tolist() == official["conferenceSequence"].tolist(), season
