"""Match-ups on the simulated league."""

import numpy as np
import pytest

import hockeytui
from hockeytui.analysis.ratings.stored_ratings import game_model_of
from hockeytui.cli import main
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import find_term
from hockeytui.core.library import Library
from models.ratings.game_chance import Dressed
from tests.leagues import run

IDS = ["player1_id", "player2_id", "player3_id"]


@pytest.fixture(scope="module")
def db(small_db):
    return hockeytui.open(small_db)


@pytest.fixture(scope="module")
def tables(db):
    return db.matchup("ALD", "BRH").tables


def home_chance(tables):
    return tables["goalies"].query("in_net and team == 'BRH'")["chance_if_starting"].item()


def test_the_chance_is_the_game_model_s_for_those_shown(small_db, tables):
    view = Library(small_db).view(Filters())
    starters = tables["goalies"].query("in_net").set_index("team")

    def dressed(team, lines):
        skaters = [view.player_row(player) for player in lines[IDS].stack().dropna() if player]
        assert len(set(skaters)) == 18
        return Dressed(team, skaters, [view.player_row(starters["player_id"][team])])

    teams = dressed("ALD", tables["away_lines"]), dressed("BRH", tables["home_lines"])
    forecast = game_model_of(view).forecast(*teams)
    assert home_chance(tables) == pytest.approx(100 * forecast.home_win_probability)
    assert starters["chance_if_starting"].sum() == pytest.approx(100)
    total = tables["edges"].iloc[-1]
    assert total["home_edge"] - total["away_edge"] == pytest.approx(forecast.home_margin)
    assert [name for table in tables.values() for name in table if not find_term(name)] == []


def test_a_forecast_is_both_lines_with_their_usual_defence(tables):
    def with_defence(lines, slot):
        pairs = lines[lines["kind"] == "defence"]
        defence = pairs["neutral_net_per60"] @ pairs["ice_share_pct"] / 100
        return lines.set_index("slot")["neutral_net_per60"][slot] + defence

    row = tables["away_matching"].query("slot == 'F2' and opponent_slot == 'F3'").iloc[0]
    expected = with_defence(tables["away_lines"], "F2") - with_defence(tables["home_lines"], "F3")
    assert row["matchup_net_per60"] == pytest.approx(expected)
    assert row["matchup_low"] < expected < row["matchup_high"]


def test_forward_lines_see_each_other_alike(tables):
    away = tables["away_matching"].query("kind == 'forwards'").sort_values(["slot", "opponent_slot"])
    home = tables["home_matching"].query("kind == 'forwards'").sort_values(["opponent_slot", "slot"])
    assert np.allclose(away["matchup_net_per60"], -home["matchup_net_per60"].to_numpy())
    assert np.allclose(away["met_seconds"], home["met_seconds"]) and away["met_seconds"].sum() > 3600
    assert away["attempts_for"].tolist() == home["attempts_against"].tolist()


def test_an_injury_moves_those_below_up(db, tables):
    before = tables["away_lines"]
    after = db.matchup("ALD", "BRH", injured=before["player2"][0]).tables
    by_left_wing = after["away_lines"].set_index("player1").loc[before["player1"]]  # numbers may change
    assert by_left_wing["player2"][:3].tolist() == before["player2"][1:4].tolist()
    assert home_chance(after) != home_chance(tables)


def test_a_special_teams_unit_names_who_is_out(db, tables):
    unit = tables["home_special_teams"].iloc[0]
    after = db.matchup("ALD", "BRH", injured=unit["player1_id"]).tables["home_special_teams"].iloc[0]
    assert after["surnames"] == unit["surnames"]
    assert unit["surnames"].startswith(after["unit_missing"])


def test_another_goalie_gives_the_chance_that_was_shown_for_him(db, tables):
    starter, backup = tables["goalies"].query("team == 'BRH'").sort_values("in_net", ascending=False).iloc
    for change in ({"goalie": backup["label"]}, {"injured": starter["label"]}):
        changed = db.matchup("ALD", "BRH", **change).tables
        assert home_chance(changed) == pytest.approx(backup["chance_if_starting"])


def test_nobody_plays_for_both_teams(db, tables):
    moved = tables["away_lines"]["player1_id"][0]
    after = db.matchup("ALD", "BRH", add=f"BRH:{moved}").tables
    assert moved in after["home_lines"][IDS].to_numpy()
    assert moved not in after["away_lines"][IDS].to_numpy()


def test_the_command_and_its_page(small_db, tables, tmp_path, capsys):
    run(small_db, "matchup", "ald", "brh", "--html", tmp_path / "page.html")
    chance = f"BRH {home_chance(tables):.0f}%"
    assert chance in capsys.readouterr().out
    page = (tmp_path / "page.html").read_text("utf-8")
    assert chance in page and tables["home_lines"]["line_name"][0] in page


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("ALD ALD", "cannot play itself"),
        ("ALD XYZ", "is not one team"),
        ("ALD BRH --goalie 9000001", "is not a goalie"),
        ("ALD BRH --add 9000021", "is a goalie"),
        ("ALD BRH --goalie 9000021 --injured 9000021", "cannot both start and be injured"),
        ("ALD BRH --goalie 9000021 --goalie 9000022", "Only one goalie"),
        ("ALD BRH --injured 9000201", "is with neither ALD nor BRH"),
    ],
)
def test_an_impossible_request_names_its_cause(small_db, capsys, arguments, cause):
    assert main(["--db", str(small_db), "matchup", *arguments.split()]) == 1
    assert cause in capsys.readouterr().err
