"""Real files, as they are, through the command line."""

import gzip
import io
import json
from collections import Counter

import msgspec
import pandas as pd
import pytest

from store.db.connection import open_database
from store.importing.importer import import_paths
from store.labels import clock_seconds
from tests.leagues import export, load_season, run
from tests.models.plays import fit
from tests.shared import SAMPLES, SEASONS, needs_real_data
from tests.store.builders import game_of
from tests.store.recount import recounted

pytestmark = needs_real_data
HOCKEYR = SAMPLES / "hockeyr" / "play_by_play_2023_24.csv.gz"
ATTEMPTS = """
    SELECT game_id, player_id, sum(type = 'goal') AS goals, count(*) AS attempts
    FROM games g JOIN events e ON e.game = g.id JOIN appearances a ON (a.game, a.slot) = (g.id, e.player)
    WHERE type IN ('goal', 'shot', 'missed_shot', 'blocked_shot') GROUP BY 1, 2
"""


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    """`imported(path, ...)` is a database of those paths alone."""
    made = {}

    def build(*paths):
        if paths not in made:
            made[paths] = tmp_path_factory.mktemp("real") / "hockey.db"
            for path in paths:
                run(made[paths], "import", path)
        return made[paths]

    return build


def archive(name):
    return SEASONS / f"{name}.tar.xz"


def leaderboard(db, *flags):
    return export(db, "players", "--min-toi", 0, *flags)


def query(db, sql):
    with open_database(db) as connection:
        return pd.DataFrame(connection.query(sql))


def leaders(players, column, count):
    top = players.nlargest(count, column)
    return dict(zip(top["name"].str.split().str[-1], top[column], strict=True))


@pytest.mark.parametrize(
    ("sample", "goals"),
    [
        ("nhl-api", 7),
        ("html-shifts", 8),
        ("nhl-api-replies", 2),
        ("hockeyr", 502),
        ("dense/irl-icehockey-sample.csv", 6),
        ("dense/big-data-cup-2022-womens-olympics.csv", 38),
    ],
)
def test_every_sample_exports_a_leaderboard(imported, sample, goals):
    players = leaderboard(imported(SAMPLES / sample))
    assert len(players) >= 30
    assert players["direct_impact"].notna().all() and players["direct_impact"].std() > 0
    assert players["goals"].sum() == goals


def test_dense_feeds_keep_their_actions_in_the_model(imported):
    actions = set(export(imported(SAMPLES / "dense/irl-icehockey-sample.csv"), "actions")["action"])
    assert {"shoot", "dump", "carry", "lpr", "puckprotection", "check", "block"} <= actions
    assert sum(action.startswith("pass to ") for action in actions) == 9  # one for each region


def test_html_reports_and_hockeyr_give_one_game_the_same_ice_time(imported):
    sql = """SELECT player_id, sum(seconds) AS seconds FROM games g JOIN stints s ON s.game = g.id
             JOIN appearances a ON a.game = g.id AND on_ice >> slot & 1
             WHERE game_id = '2023020001' GROUP BY 1"""
    html, changes = (query(imported(SAMPLES / name), sql) for name in ("html-shifts", "hockeyr"))
    assert len(html) == 38
    pd.testing.assert_frame_equal(html, changes)


def test_hockeyr_without_its_changes_estimates_nearly_the_same_ice_time(imported, db, tmp_path):
    table = pd.read_csv(io.BytesIO(gzip.decompress(HOCKEYR.read_bytes())), dtype=str, nrows=7000)
    table = table[(table["event_type"] != "CHANGE") & (table["game_id"] != table["game_id"].iloc[-1])]
    table.drop(columns=["ids_on", "ids_off", "players_on", "players_off"]).to_csv(tmp_path / "lite.csv")
    import_paths(db, [tmp_path / "lite.csv"])
    sql = """SELECT game_id, player_id, toi_source, sum(seconds) AS seconds FROM games g
             JOIN stints s ON s.game = g.id JOIN appearances a ON a.game = g.id AND on_ice >> slot & 1
             WHERE position != 'G' GROUP BY 1, 2"""
    lite = pd.DataFrame(db.query(sql))
    both = lite.merge(query(imported(SAMPLES / "hockeyr"), sql), on=["game_id", "player_id"])
    assert set(lite["toi_source"]) == {"estimated"}
    assert len(both) > 0.95 * len(lite)
    assert both["seconds_x"].corr(both["seconds_y"]) > 0.9


@pytest.mark.parametrize("step", [12, pytest.param(1, marks=pytest.mark.seasons)])
def test_2013_14_matches_its_box_scores(real_folder, step):
    close = Counter()
    for shifts in sorted(real_folder("2013-14").glob("*_shifts.json"))[::step]:
        feed = shifts.with_name(shifts.name.replace("_shifts", "")).read_bytes()
        game = game_of(feed, *filter(None, [shifts.read_bytes()]))
        teams = json.loads(feed)["liveData"]["boxscore"]["teams"].values()
        box = {
            name[2:]: one["stats"].get("skaterStats")
            for team in teams
            for name, one in team["players"].items()
        }
        goals = [event for event in game.events if event.type == "goal"]
        for player in game.appearances:
            if official := box.get(player.player_id):
                assert sum(goal.player == player.slot for goal in goals) == official["goals"]
                assert (
                    sum(player.slot in (goal.assist1, goal.assist2) for goal in goals) == official["assists"]
                )
                if game.stints:
                    seconds = sum(stint.seconds for stint in game.stints if stint.on_ice >> player.slot & 1)
                    close[abs(seconds - clock_seconds(official["timeOnIce"])) <= 5] += 1
    assert close[True] / close.total() >= 0.9975


@pytest.mark.seasons
@pytest.mark.parametrize(
    ("season", "games", "with_plays"),
    [("2011-12", 1230, 1201), ("2012-13", 720, 708), ("2013-14", 1230, 1211)],
)
def test_archived_seasons_export_a_leaderboard(imported, season, games, with_plays):
    db = imported(archive(season))
    stored = query(db, "SELECT events, toi_source FROM games")
    assert (len(stored), (stored["events"] > 0).sum()) == (games, with_plays)
    players = leaderboard(db)
    assert len(players) > 800 and players["impact_net"].notna().mean() > 0.99


@pytest.mark.seasons
@pytest.mark.parametrize("source", ["2018-19", "2018-19-hockey-scraper"])
def test_known_answers_of_2018_19(imported, source):
    players = leaderboard(imported(archive(source)))
    assert leaders(players, "points", 3) == {"Kucherov": 128, "McDavid": 116, "Kane": 110}
    assert leaders(players, "goals", 2) == {"Ovechkin": 51, "Draisaitl": 50}


@pytest.mark.seasons
def test_the_two_sources_of_2018_19_agree(imported):
    api, scraped = (leaderboard(imported(archive(name))) for name in ("2018-19", "2018-19-hockey-scraper"))
    both = api.merge(scraped, on="player_id")
    assert len(both) > 0.99 * len(api)
    assert both["direct_impact_x"].corr(both["direct_impact_y"]) >= 0.99
    assert ((both["position_x"] == "D") == (both["position_y"] == "D")).mean() > 0.99


@pytest.mark.seasons
def test_the_two_sources_of_2018_19_together_give_positions_and_pairs(imported):
    db = imported(archive("2018-19-hockey-scraper"), archive("2018-19"))
    assert len(query(db, "SELECT id FROM games")) == 1271
    assert set(leaderboard(db)["position"]) == set("CLRD")
    assert set(export(db, "pairs")["toi_source"]) == {"estimated"}


@pytest.mark.seasons
def test_known_answers_of_2023_24(imported):
    db = imported(archive("2023-24"))
    assert leaders(leaderboard(db), "points", 3) == {"Kucherov": 144, "MacKinnon": 140, "McDavid": 132}
    assert query(db, "SELECT count(*) AS n FROM games GROUP BY season ORDER BY n")["n"].tolist() == [88, 1312]


@pytest.mark.seasons
def test_hockeyr_agrees_with_the_same_games_of_2023_24(imported):
    theirs, ours = (
        query(imported(SAMPLES / "hockeyr"), ATTEMPTS),
        query(imported(archive("2023-24")), ATTEMPTS),
    )
    ours = ours[ours["game_id"].isin(theirs["game_id"])]
    by_game = [table.groupby("game_id")[["goals", "attempts"]].sum() for table in (theirs, ours)]
    assert len(by_game[0]) == 81
    assert by_game[0]["goals"].equals(by_game[1]["goals"])
    # The files themselves differ by one row in four games.
    extra = by_game[0]["attempts"] - by_game[1]["attempts"]
    assert extra[extra != 0].to_dict() == {
        "2023020023": 1,
        "2023020038": -1,
        "2023020067": 1,
        "2023020070": 1,
    }


def box_score_errors(db, folder):
    """Ours minus the official plus-minus and shots, for each skater's game that has line-ups."""
    season = load_season(db)
    game_ids = season.games["game_id"].to_numpy()
    player_ids = season.players["player_id"].to_numpy()
    scores = fit("plus-minus", season).scores
    plus_minus = (
        scores.groupby([game_ids[scores["game"]], player_ids[scores["player"]]])["score"].sum().to_dict()
    )
    on_goal = season.events[season.is_shot_on_goal]
    shots = Counter(zip(game_ids[on_goal["game"]], player_ids[on_goal["player"]], strict=True))
    rows = []
    for game in game_ids[season.has_ice_time]:
        feed = msgspec.json.decode((folder / f"{game}.json").read_bytes())
        for side, team in feed["liveData"]["boxscore"]["teams"].items():
            for name, player in team["players"].items():
                if official := player["stats"].get("skaterStats"):
                    key = game, name.removeprefix("ID")
                    errors = plus_minus.get(key, 0) - official["plusMinus"], shots[key] - official["shots"]
                    rows.append((game, side, *errors))
    return pd.DataFrame(rows, columns=["game", "side", "plus_minus", "shots"])


@pytest.mark.seasons
def test_2013_14_plus_minus_and_shots_match_the_box_scores(real_db, real_folder):
    errors = box_score_errors(real_db("2013-14"), real_folder("2013-14"))
    assert len(errors) > 43_000
    assert (errors["shots"] == 0).mean() >= 0.999
    assert (errors["plus_minus"] == 0).mean() >= 0.996
    # Where a team's errors cancel, the box score has one teammate on for a goal and the chart another.
    team_error = errors.groupby(["game", "side"])["plus_minus"].transform("sum")
    assert ((errors["plus_minus"] != 0) & (team_error != 0)).mean() <= 0.0015


@pytest.mark.seasons
def test_2013_14_has_its_results_and_is_nearly_all_complete(real_db):
    games = query(real_db("2013-14"), "SELECT status, reason, winner, decided_in FROM games")
    assert games["decided_in"].value_counts().to_dict() == {
        "regulation": 923,
        "shootout": 178,
        "overtime": 129,
    }
    assert set(games["winner"]) == {"home", "away"}
    # Six more would be, but their shifts disagree with the official box score.
    assert (games["status"] == "complete").sum() == 1197
    assert games["reason"].str.fullmatch(r"[^;]*where the box score has[^;]*").sum() == 6


def test_goalies_whose_shifts_the_charts_lack_have_their_official_time(real_folder):
    games = ["2013020607", "2013020271", "2013020257", "2013020274", "2013020115"]
    table = recounted(real_folder("2013-14") / f"{game}.json" for game in games)
    assert set(table["status"]) == {"complete"}
    assert table.loc[table["figure"] == "seconds in goal", "off"].max() <= 10
    anaheim = table.query("game == '2013020607' and who == 'ANA' and figure == 'seconds of power play'")
    assert anaheim["ours"].tolist() == [pytest.approx(200, abs=1)]
