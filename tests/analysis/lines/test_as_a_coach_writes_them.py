"""Every page numbers lines, places centres and makes special teams in the same way."""

import pytest

from hockeytui.analysis.lines.ice_time import FORWARD_LINES, IceTime
from hockeytui.analysis.lines.used_lines import CURRENT_GAMES, last_games
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from tests.analysis.lines.scripted_club import GAMES, scripted_club

LINES = {
    "F1": "L1 C1 R1",
    "F2": "L2 C2 R2",
    "F3": "L3 C3 R3",
    "F4": "L4 C4 R4",
    "D1": "A1 B1",
    "D2": "A2 B2",
    "D3": "A3 B3",
}
UNITS = {
    "PP1": {"L1", "C1", "R1", "R2", "A1"},
    "PP2": {"L2", "C2", "L3", "R3", "B1"},
    "PK1": {"C1", "R1", "A1", "B1"},
    "PK2": {"L3", "C3", "A3", "B3"},
}
BEFORE_THE_INJURY = "2031-01-08"


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    return scripted_club(tmp_path_factory.mktemp("club"))


def skaters(table, by="slot"):
    ids = table.set_index(by).filter(regex=r"^player\d_id$").fillna("")
    return {slot: " ".join(row).strip() for slot, row in ids.iterrows()}


def test_lines_are_numbered_by_minutes_in_all_situations_on_every_page(db):
    day = {"as_of": BEFORE_THE_INJURY}
    team = db.team("Owls", **day).tables
    assert team["lines"]["toi_seconds"][0] < team["lines"]["toi_seconds"][1]
    assert skaters(team["lines"]) == LINES
    assert skaters(team["most_used_lines"]) == LINES
    assert skaters(db.lineup("Owls", **day).tables["standing"]) == LINES
    assert skaters(db.game("8").tables["home_lines"].query("strength == '5v5'")) == LINES


def test_a_winger_who_takes_the_end_zone_faceoffs_is_a_winger_in_the_tables_too(db):
    lines = db.table("lines", team="Owls", strength="5v5", min_toi=0)
    assert "Player L1–Player C1–Player R1" in lines["surnames"].tolist()
    units = db.table("units", team="Owls", strength="5v5", min_toi=0)
    assert "Player L1–Player C1–Player R1–Player A1–Player B1" in units["surnames"].tolist()


def test_a_skater_who_is_back_without_a_steady_line_is_guessed_into_his_usual_one(db):
    assert skaters(db.team("Owls").tables["lines"])["F2"] == "L4 C2 R2"
    card = db.lineup("Owls")
    assert skaters(card.tables["standing"]) == LINES
    assert card.tables["standing"]["in_use"].tolist() == [True, False, True, False, True, True, True]


def test_a_busy_skater_who_is_back_is_surer_to_dress_than_a_fourth_liner_who_never_missed(db):
    view = Library(db.path).view(Filters())
    ice = IceTime(view, "Owls", last_games(view, "Owls", CURRENT_GAMES))
    order = view.players["player_id"][ice.likeliest_to_dress(FORWARD_LINES)].tolist()
    assert order.index("L2") < order.index("C4") < order.index("L5")


def test_those_below_an_injured_skater_move_up_and_a_spare_joins_his_usual_line(db):
    standing = skaters(db.lineup("Owls", injured="Player L1").tables["standing"])
    assert standing == LINES | {"F1": "L2 C1 R1", "F2": "L3 C2 R2", "F3": "L4 C3 R3", "F4": "L5 C4 R4"}


def test_a_second_unit_is_found_though_no_five_of_it_play_for_long(db):
    pages = [
        skaters(db.team("Owls").tables["special_teams"], "special_unit"),
        skaters(db.matchup("Foxes", "Owls").tables["home_special_teams"], "special_unit"),
        skaters(db.game("1").tables["home_lines"].query("strength != '5v5'")),
    ]
    for units in pages:
        assert {name: set(unit.split()) for name, unit in units.items()} == UNITS


def test_a_units_figures_are_from_when_at_most_one_of_it_was_off(db):
    first = db.team("Owls").tables["special_teams"].iloc[0]
    assert first["toi_seconds"] == GAMES * 3 * (120 + 60)
    assert first["special_time_pct"] == pytest.approx(100 * 180 / 210)
    in_a_game = db.game("1").tables["home_lines"].set_index("slot")["toi_seconds"]
    assert in_a_game[["PP1", "PP2"]].tolist() == [3 * 180, 3 * 30]
