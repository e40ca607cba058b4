"""Players and pairs against a slow count over the simulated league's own files."""

import json
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from hockeytui.analysis.games.breakdown import games_of, impact_by_action
from hockeytui.analysis.games.game_plays import events_table
from hockeytui.analysis.lines.lines_table import lines_table
from hockeytui.analysis.pairs.pairs_table import pairs_table
from hockeytui.analysis.pairs.together import WithAndWithout
from hockeytui.analysis.players.players_table import players_table
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.subjects import Subject
from hockeytui.demo.files import write_season
from hockeytui.demo.league import LeagueSpec, make_league
from store.labels import clock_seconds
from tests.leagues import SMALL, export, import_league, run

SCOPES = [
    Filters(),
    Filters(strength="5v5", score="trailing"),
    Filters(strength="pp", venue="home"),
    Filters(strength="sh", last=5),
    Filters(start="2030-10-11", end="2030-10-20", score="leading", venue="away"),
]


def with_or_without(library, filters, pair):
    return WithAndWithout(library, filters, pair).table()


@pytest.fixture(scope="module")
def library(small_db):
    return Library(small_db)


@pytest.fixture(scope="module")
def seconds(small_db):
    """Every second of every team's games, counted by who was on and in what situation."""
    counted = Counter()
    for file in sorted(small_db.parent.glob("games-*/*_plays.json")):
        game = json.loads(file.read_bytes())
        goalies = {spot["playerId"] for spot in game["rosterSpots"] if spot["positionCode"] == "G"}
        on_ice = defaultdict(list)
        for shift in json.loads(file.with_name(f"{game['id']}_shifts.json").read_bytes())["data"]:
            start, end = (
                1200 * shift["period"] + clock_seconds(shift[key]) for key in ("startTime", "endTime")
            )
            for second in range(start, end) if shift["playerId"] not in goalies else ():
                on_ice[shift["teamAbbrev"], second].append(str(shift["playerId"]))
        goals = [
            (
                1200 * play["periodDescriptor"]["number"] + clock_seconds(play["timeInPeriod"]),
                play["details"]["eventOwnerTeamId"],
            )
            for play in game["plays"]
            if play["typeDescKey"] == "goal"
        ]
        teams = {"home": game["homeTeam"], "away": game["awayTeam"]}
        for venue, other in (("home", "away"), ("away", "home")):
            for (team, second), skaters in list(on_ice.items()):
                if team == teams[venue]["abbrev"]:
                    lead = sum(1 if by == teams[venue]["id"] else -1 for when, by in goals if when <= second)
                    extra = len(skaters) - len(on_ice[teams[other]["abbrev"], second])
                    situation = ["5v5", "pp", "sh"][extra], ["tied", "leading", "trailing"][np.sign(lead)]
                    counted[team, game["gameDate"], venue, *situation, tuple(sorted(skaters))] += 1
    rows = [(*key, count) for key, count in counted.items()]
    return pd.DataFrame(rows, columns=["team", "date", "venue", "strength", "score", "skaters", "seconds"])


@pytest.mark.parametrize("filters", SCOPES)
def test_shared_time_equals_a_second_by_second_count(library, seconds, filters):
    chosen = seconds[seconds["date"].between(filters.start or "0", filters.end or "9")]
    if filters.last:
        chosen = chosen[chosen.groupby("team")["date"].rank("dense", ascending=False) <= filters.last]
    for name in ("venue", "strength", "score"):
        if getattr(filters, name) != "all":
            chosen = chosen[chosen[name] == getattr(filters, name)]
    expected = Counter()
    for row in chosen.itertuples():
        expected.update(dict.fromkeys(combinations(row.skaters, 2), row.seconds))
    pairs = pairs_table(library, filters)
    assert len(expected) > 100
    assert pairs.set_index(["player1_id", "player2_id"])["toi_seconds"].to_dict() == dict(expected)


@pytest.mark.parametrize("filters", [*SCOPES, Filters(model="si")])
def test_together_plus_without_is_a_players_whole(library, filters):
    pairs, players = pairs_table(library, filters), players_table(library, filters).set_index("player_id")
    for player in ("player1", "player2"):
        whole = players.loc[pairs[f"{player}_id"]]
        for together, without in (
            ("toi_seconds", "toi_seconds"),
            ("impact_net", "net"),
            ("impact_for", "for"),
        ):
            np.testing.assert_allclose(
                pairs[together] + pairs[f"{player}_without_{without}"], whole[together], atol=1e-9
            )


@pytest.mark.parametrize("without", ["all", "shared"])
@pytest.mark.parametrize("filters", SCOPES[:3])
def test_the_card_counts_what_the_table_subtracts(library, filters, without):
    filters = replace(filters, without=without)
    for row in pairs_table(library, filters).iloc[::97].itertuples():
        card = with_or_without(library, filters, Subject((row.player1_id, row.player2_id), row.team))
        seconds = [row.toi_seconds, row.player1_without_toi_seconds, row.player2_without_toi_seconds]
        assert card["toi_seconds"][:3].tolist() == seconds
        assert card["impact_net"][:3].tolist() == pytest.approx(
            [row.impact_net, row.player1_without_net, row.player2_without_net]
        )


def test_the_cards_four_rows_make_the_teams_time(library, seconds):
    row = pairs_table(library, Filters()).sort_values("games").iloc[0]
    pair, team = Subject((row["player1_id"], row["player2_id"])), seconds[seconds["team"] == row["team"]]
    dates = [set(team["date"][[player in skaters for skaters in team["skaters"]]]) for player in pair.ids]
    shared = team[team["date"].isin(dates[0] & dates[1])]
    assert len(shared) < len(team)
    assert with_or_without(library, Filters(), pair)["toi_seconds"].sum() == team["seconds"].sum()
    assert (
        with_or_without(library, Filters(without="shared"), pair)["toi_seconds"].sum()
        == shared["seconds"].sum()
    )


def test_one_teams_for_is_the_others_against(library):
    players = players_table(library, Filters(strength="5v5"))
    assert players["impact_for"].sum() == pytest.approx(players["impact_against"].sum())
    assert players["impact_for"].sum() == pytest.approx(5 * players["direct_impact"].sum())


@pytest.mark.parametrize("filters", SCOPES[:2])
def test_totals_open_to_games_and_games_to_events(library, filters):
    pair, player = pairs_table(library, filters).iloc[0], players_table(library, filters).iloc[0]
    subjects = (
        Subject((pair["player1_id"], pair["player2_id"]), pair["team"]),
        Subject((player["player_id"],)),
    )
    for subject, row in zip(subjects, (pair, player), strict=True):
        games = games_of(library, filters, subject)
        for column in ("toi_seconds", "direct_impact", "impact_net", "goals_for", "attempts_against"):
            assert games[column].sum() == pytest.approx(row[column])
        assert impact_by_action(library, filters, subject)["direct_impact"].sum() == pytest.approx(
            row["direct_impact"]
        )
        for game in games.itertuples():
            on_ice, own = (
                events_table(library, filters, game.game_id, subject, part) for part in ("on ice", "own")
            )
            assert on_ice["net_impact"].sum() == pytest.approx(game.impact_net)
            assert own["impact"].sum() == pytest.approx(game.direct_impact)


def test_relative_corsi_compares_with_the_team_off_the_ice(library):
    filters = Filters(strength="5v5")
    row = pairs_table(library, filters).iloc[0]
    card = with_or_without(
        library, replace(filters, without="shared"), Subject((row["player1_id"], row["player2_id"]))
    )
    own, against = card[["attempts_for", "attempts_against"]][1:].sum()
    assert row["cf_pct_rel"] == pytest.approx(row["cf_pct"] - 100 * own / (own + against))


def test_row_filters(library):
    everyone = pairs_table(library, Filters())
    name = everyone["player1"].iloc[0]
    cases = {
        Filters(team="ald"): everyone["team"] == "ALD",
        Filters(kind="defence", min_toi=30): (everyone["kind"] == "defence")
        & (everyone["toi_seconds"] >= 1800),
        Filters(min_share=50): everyone[["player1_share_pct", "player2_share_pct"]].max(axis=1) >= 50,
        Filters(player=name.upper()): (everyone[["player1", "player2"]] == name).any(axis=1),
    }
    for filters, expected in cases.items():
        assert 0 < expected.sum() < len(everyone)
        assert pairs_table(library, filters)["pair"].tolist() == everyone["pair"][expected].tolist()


def test_pooled_seasons_add_up(tmp_path):
    db = tmp_path / "two.db"
    for year in (2030, 2031):
        import_league(LeagueSpec(teams=2, games_per_team=3, start_year=year), db)
    for table, keys in (("players", ["player_id"]), ("pairs", ["player1_id", "player2_id"])):
        pooled, *seasons = (
            export(db, table, "--season", one) for one in ("20302031..2031-32", "2030-31", "2031-32")
        )
        sums = pd.concat(seasons).groupby(keys)[["toi_seconds", "impact_net", "direct_impact"]].sum()
        assert set(pooled["season"]) == {"2030-31..2031-32"}
        pooled = pooled.set_index(keys).loc[sums.index]
        np.testing.assert_allclose(pooled[list(sums)], sums, atol=1e-9)
        np.testing.assert_allclose(
            pooled["impact_net_per60"], 3600 * sums["impact_net"] / sums["toi_seconds"], atol=1e-9
        )


def test_a_game_without_shifts_counts_for_direct_impact_alone(tmp_path):
    import_league(LeagueSpec(teams=2, games_per_team=2), tmp_path / "whole.db")
    first, first_shifts, second, _ = sorted(tmp_path.glob("games-*/*.json"))
    run(tmp_path / "part.db", "import", first, first_shifts, second)
    whole, part = (export(tmp_path / db, "players").set_index("player_id") for db in ("whole.db", "part.db"))
    timed = export(tmp_path / "whole.db", "players", "--to", "2030-10-05").set_index("player_id")
    np.testing.assert_allclose(part["direct_impact"], whole["direct_impact"][part.index], atol=0.02)
    np.testing.assert_allclose(part.loc[timed.index, "toi_seconds"], timed["toi_seconds"])
    np.testing.assert_allclose(
        part.loc[timed.index, "direct_impact_per60"], timed["direct_impact_per60"], atol=0.1
    )
    assert part.drop(timed.index)[["toi_seconds", "impact_net", "plus_minus"]].isna().all(axis=None)


def test_a_pooled_card_covers_the_team_s_whole_time_also_before_they_met(db_copy):
    """The second player's first season is given to someone else."""
    folder = db_copy.parent / "earlier"
    write_season(make_league(replace(SMALL, start_year=2029, games_per_team=3)), folder)
    for file in folder.iterdir():
        file.write_bytes(file.read_bytes().replace(b"9000002", b"9000099"))
    run(db_copy, "import", folder)
    pooled = Filters(season="2029-30..2030-31")
    run(db_copy, "fit", "--season", pooled.season, "--model", "irl-dk")
    library = Library(db_copy)
    whole = 0.0
    for view in library.views(pooled):
        whole += view.season.sides.seconds[
            view.season.units["team"].to_numpy()[view.season.sides.unit] == "ALD"
        ].sum()
    assert with_or_without(library, pooled, Subject(("9000001", "9000002")))["toi_seconds"].sum() == whole


def test_a_search_finds_a_unit_by_any_of_its_five(small_db):
    library = Library(small_db)
    name = lines_table(library, Filters(), size=5)["player5"][0]
    by_search, by_player = (
        lines_table(library, Filters(**{way: name}), size=5) for way in ("search", "player")
    )
    assert (by_search["player5"] == name).any() and len(by_search) >= len(by_player)
