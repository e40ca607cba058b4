"""Goalies' records in the table."""

import pytest

import hockeytui
from hockeytui.core.glossary import term

RECORD = ["wins", "losses", "overtime_losses"]


@pytest.fixture(scope="module")
def db(small_db):
    return hockeytui.open(small_db)


def test_goalies_records_add_up_to_their_teams(db):
    goalies = db.table("goalies")
    assert goalies[RECORD].sum().tolist() == db.table("teams")[RECORD].sum().tolist()
    assert goalies["shutouts"].le(goalies["wins"] + goalies["overtime_losses"]).all()
    assert (goalies["toi_seconds"].sum() / goalies[RECORD].sum(axis=None)) == pytest.approx(3600, abs=100)
    allowed = goalies["goals_against_average"] * goalies["toi_seconds"] / 3600
    assert allowed.tolist() == pytest.approx(goalies["goals_against"].tolist())


def test_one_strength_s_goals_are_not_divided_by_whole_games(db):
    assert db.table("goalies", strength="sh")[["toi_seconds", "goals_against_average"]].isna().all(axis=None)


def test_save_percentage_is_written_as_hockey_writes_it():
    assert [term("save_pct").show(value) for value in (92.14, 100, 0)] == [".921", "1.000", ".000"]
