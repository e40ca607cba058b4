"""Even strength, high-danger chances, points per 60, and what the scorers count."""

import pytest

import hockeytui
from models.season import STRENGTHS
from models.season.scope import Scope


@pytest.fixture(scope="module")
def db(small_db):
    return hockeytui.open(small_db)


def test_even_strength_is_all_but_the_special_teams(db):
    at = {
        strength: db.table("players", strength=strength)
        .set_index("player_id")
        .sort_index()[["toi_seconds", "points", "attempts_for", "hits"]]
        .astype(float)
        for strength in ("all", "ev", "pp", "sh")
    }
    assert (at["ev"] + at["pp"] + at["sh"]).to_numpy() == pytest.approx(at["all"].to_numpy())
    assert dict(zip(STRENGTHS, Scope("ev").strengths, strict=True)) == {
        "5v5": True,
        "pp": False,
        "sh": False,
        "other": True,
    }


def test_the_counts_equal_those_of_the_plays(db):
    plays = db.table("plays")
    players = db.table("players").set_index("player_id")
    for column, kind in (("hits", "hit"), ("giveaways", "giveaway"), ("takeaways", "takeaway")):
        counted = plays[plays["type"] == kind]["player_id"].value_counts()
        assert (
            players[column][players[column] > 0].to_dict()
            == counted[counted.index.isin(players.index)].to_dict()
        )
    assert players["points_per60"].tolist() == pytest.approx(
        (3600 * players["points"] / players["toi_seconds"]).tolist()
    )
    chances = plays[plays["xg"] >= 0.2]["team"].value_counts()
    assert db.table("teams").set_index("team")["high_danger_for"].to_dict() == chances.to_dict()
