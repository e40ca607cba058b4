"""The standings, special teams and a team's card, on the simulated league."""

import sqlite3
from collections import Counter
from contextlib import closing

import pandas as pd
import pytest

import hockeytui
from hockeytui.analysis.common.outcomes import lost_with_an_extra_attacker
from hockeytui.analysis.lines.special_teams import special_teams
from hockeytui.core.charts import Ranking
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.table import get_table
from tests.leagues import run
from tests.models.plays import play, season_of

RECORD = ["games", "wins", "losses", "overtime_losses", "ties", "unknown_shootouts", "points"]
IDS = [f"player{number}_id" for number in range(1, 6)]


@pytest.fixture(scope="module")
def db(small_db):
    return hockeytui.open(small_db)


def add_result(path, game_id, home_goals, away_goals, winner, decided_in, events=0):
    """A later game, with ALD at home to a team that has played no other."""
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(
            """INSERT INTO games (season, game_id, date, home, away, home_goals, away_goals, winner,
                                  decided_in, events, repairs, toi_source)
               VALUES (1, ?, '2099-01-01', 'ALD', 'NEW', ?, ?, ?, ?, ?, '{}', '')""",
            [game_id, home_goals, away_goals, winner, decided_in, events],
        )


def test_the_standings_equal_a_recount_of_the_games(db):
    points = Counter()
    scored = Counter()
    for game in db.table("games").itertuples():
        for team, goals in ((game.home, game.home_goals), (game.away, game.away_goals)):
            scored[team] += goals
            points[team] += 2 if game.winner == team else game.decided_in != "regulation"
    teams = db.table("teams").set_index("team")
    assert teams["points"].to_dict() == points
    assert teams["goals_scored"].to_dict() == teams["goals_for"].to_dict() == scored
    assert teams["points"].is_monotonic_decreasing
    assert teams["rating"].mean() == pytest.approx(0)
    assert teams["rating"].std() > 0.01


def test_ties_unknown_shootouts_and_games_without_plays(db_copy):
    add_result(db_copy, "tie", 2, 2, "", "", events=1)
    add_result(db_copy, "shootout", 1, 1, "", "shootout", events=1)
    add_result(db_copy, "no plays", None, None, "home", "overtime")
    add_result(db_copy, "to come", None, None, "", "")
    table = get_table("teams")
    library = Library(db_copy)
    new = table.build(library, Filters(team="NEW")).iloc[0]
    assert new[RECORD].tolist() == [3, 0, 0, 1, 1, 1, 3]
    assert pd.isna(new["cf_pct"])
    notes = " ".join(table.warnings(library, Filters()))
    assert "counts 3 games without plays" in notes
    assert "winner of 1 shootout is unknown" in notes


def test_only_a_goalie_pulled_in_overtime_costs_the_point():
    season = season_of(
        play("goal", game=0, period=4, home_skaters=3, away_skaters=4, away_goalie=False),
        play("goal", game=1, period=4, home=0, home_skaters=4, away_skaters=3, home_goalie=False),
        play("goal", game=2, period=4, home_skaters=3, away_skaters=4),
        play("goal", game=3, period=3, away_skaters=6, away_goalie=False),
    )
    assert lost_with_an_extra_attacker(season).tolist() == ["0", "1"]


def test_games_are_chosen_by_the_scope_but_strength_leaves_the_record_whole(db):
    whole, home, away, even = (
        db.table("teams", **scope).set_index("team").sort_index()
        for scope in ({}, {"venue": "home"}, {"venue": "away"}, {"strength": "5v5"})
    )
    assert (home[RECORD] + away[RECORD]).equals(whole[RECORD])
    assert even[[*RECORD, "pp_pct", "pk_pct"]].equals(whole[[*RECORD, "pp_pct", "pk_pct"]])
    assert db.table("teams", last=3)["games"].tolist() == [3] * 4
    assert db.table("teams", to="1999-01-01").empty
    skaters = db.table("players", strength="5v5", team="ALD")
    assert even.loc["ALD", "attempts_for"] == skaters["attempts_for"].sum() / 5
    assert even.loc["ALD", "toi_seconds"] == pytest.approx(skaters["toi_seconds"].sum() / 5)


def test_the_standings_as_of_a_date_know_no_later_game(db):
    day = db.table("games")["date"].iloc[20]
    assert db.table("teams", as_of=day)[RECORD].equals(db.table("teams", to=day)[RECORD])


@pytest.mark.parametrize(("strength", "usual_size"), [("sh", 4), ("pp", 5)])
def test_special_teams_units_hold_all_of_the_time_at_their_strength(db, strength, usual_size):
    units = db.table("units", strength=strength, team="ALD")
    team = db.table("teams", strength=strength, team="ALD").iloc[0]
    assert units["toi_seconds"].sum() == pytest.approx(team["toi_seconds"])
    assert units["goals_against"].sum() == team["goals_against"]
    assert units[IDS].notna().sum(axis=1).tolist() == units["skaters"].tolist()
    first = units.iloc[0]
    assert first["skaters"] == usual_size
    assert first["toi_seconds"] == units["toi_seconds"].max()
    assert first["xg_against_per60"] == pytest.approx(3600 * first["xg_against"] / first["toi_seconds"])


def test_first_and_second_units_are_mostly_different_skaters_and_leave_out_the_absent(db, small_db):
    library = Library(small_db)
    units = special_teams(library, Filters(), "ALD").set_index("special_unit")
    assert units.index.tolist() == ["PP1", "PP2", "PK1", "PK2"]
    first, second = (set(units.loc[name, IDS[:4]]) for name in ("PK1", "PK2"))
    assert first == set(db.table("units", strength="sh", team="ALD").iloc[0][IDS[:4]])
    assert len(first & second) <= 1
    injured = units.loc["PK1", "player1_id"]
    assert not special_teams(library, Filters(), "ALD", [injured])[IDS].eq(injured).any(axis=None)


@pytest.mark.parametrize("table", ["players", "pairs"])
def test_no_chart_of_rates_is_led_by_a_few_seconds(db, table):
    rows = db.table(table, strength="pp", last=1)
    assert rows["toi_seconds"].min() < 60
    charts = [chart for chart in get_table(table).charts(rows) if isinstance(chart, Ranking)]
    of_rates = [chart for chart in charts if "direct impact" not in chart.title]
    minutes = pd.concat(chart.rows["tip"].str.extract(r", ([\d.]+) min")[0] for chart in of_rates)
    assert minutes.astype(float).min() >= 1


def test_short_handed_pairs_are_led_by_those_who_really_kill_penalties(db):
    pairs = db.table("pairs", strength="sh", min_toi=0)
    few_seconds = pairs["toi_seconds"] < pairs["toi_seconds"].max() / 5
    assert not few_seconds.iloc[0]
    assert few_seconds.iloc[-1]
    assert few_seconds.is_monotonic_increasing
    assert pairs.loc[~few_seconds, "impact_net"].is_monotonic_decreasing


def test_the_card_has_lines_first_and_agrees_with_the_tables(db, small_db, tmp_path, capsys):
    card = db.team("ald")
    assert list(card.tables) == ["lines", "most_used_lines", "special_teams", "goalies", "skaters", "games"]
    line = card.tables["most_used_lines"].iloc[0]
    trios = db.table("lines", team="ALD", strength="5v5")
    same = trios[trios[IDS[:3]].isin(line[IDS[:3]].tolist()).all(axis=1)].iloc[0]
    assert (line["toi_seconds"], line["xgf_pct"]) == pytest.approx((same["toi_seconds"], same["xgf_pct"]))
    team = db.table("teams", team="ALD").iloc[0]
    assert card.tables["skaters"]["goals"].sum() == team["goals_scored"]
    assert (card.tables["games"]["outcome"] == "W").sum() == team["wins"]

    run(small_db, "team", "ALD", "--html", tmp_path / "page.html")
    record = f"{team['wins']}-{team['losses']}-{team['overtime_losses']}, {team['points']} points"
    page = (tmp_path / "page.html").read_text("utf-8")
    assert record in capsys.readouterr().out
    assert record in page
    assert page.index("Latest lines") < page.index("Special teams") < page.index("A win earns 2 points")


def test_a_card_of_no_games_or_of_no_team_says_so(db):
    assert "ALD has no finished game" in repr(db.team("ALD", to="1999-01-01"))
    with pytest.raises(ValueError, match="Choose from ALD"):
        db.team("nobody")
