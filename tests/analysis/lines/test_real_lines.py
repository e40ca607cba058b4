"""Lines of 2023-24 that anyone who watched it knows."""

import pytest

import hockeytui

pytestmark = pytest.mark.seasons


@pytest.fixture(scope="module")
def db(real_folder, tmp_path_factory):
    db = hockeytui.open(tmp_path_factory.mktemp("real-lines") / "hockey.db")
    db.import_files([real_folder("2023-24"), real_folder("2023-24-on-ice")])
    return db


def line_of(table, surname):
    [line] = table[table["line_name"].str.contains(surname)].to_dict("records")
    return line


@pytest.mark.parametrize("day", ["2023-12-15", "2024-01-15", "2024-03-15", None])
def test_the_stars_are_at_the_top(db, day):
    lines = {team: db.team(team, as_of=day).tables["lines"] for team in ("EDM", "LAK", "NYR", "TOR", "DAL")}
    assert line_of(lines["EDM"], "McDavid")["slot"] == "F1"
    assert line_of(lines["LAK"], "Kopitar")["slot"] == "F1"
    assert line_of(lines["NYR"], "Fox")["slot"] in ("D1", "D2")
    assert line_of(lines["TOR"], "Rielly")["slot"] in ("D1", "D2")
    assert line_of(lines["DAL"], "Hintz")["player2"] == "Roope Hintz"


def test_hintz_is_a_centre_in_the_table_of_lines(db):
    assert "Robertson–Hintz–Pavelski" in db.table("lines", team="DAL")["surnames"].tolist()


def test_verhaeghe_comes_back_to_his_own_line(db):
    line = line_of(db.lineup("FLA").tables["standing"], "Verhaeghe")
    assert (line["slot"], line["line_name"]) == ("F2", "Verhaeghe + Bennett + Tkachuk")


def test_boston_has_two_units_of_each_kind(db):
    units = db.matchup("TOR", "BOS").tables["home_special_teams"]
    assert units["special_unit"].tolist() == ["PP1", "PP2", "PK1", "PK2"]
