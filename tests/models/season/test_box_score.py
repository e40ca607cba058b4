import pytest

from models.season.box_score import box_score
from models.season.scope import Scope
from tests.models.plays import AWAY_FORWARD, HOME_DEFENCEMAN, HOME_FORWARD, play, season_of


def test_the_winning_goal_is_one_more_than_the_loser_scored():
    goals = [play("goal"), play("goal", home=0, player=AWAY_FORWARD), play("goal", player=HOME_DEFENCEMAN)]
    winners = box_score(season_of(*goals, play("goal")), Scope())["gwg"]
    assert winners[winners > 0].to_dict() == {HOME_DEFENCEMAN: 1}


@pytest.mark.parametrize("recorded", [True, False])
def test_what_a_feed_does_not_record_is_unknown(recorded):
    details = {"assist1": HOME_DEFENCEMAN} if recorded else {}
    season = season_of(*[play("goal")] * 5, play("goal", **details), play("penalty", minutes=2 * recorded))
    counts = box_score(season, Scope()).loc[HOME_FORWARD]
    assert counts["goals"] == 6
    if recorded:
        assert counts[["assists", "points", "pim"]].tolist() == [0, 6, 2]
    else:
        assert counts[["assists", "points", "ppp", "pim"]].isna().all()


def test_a_goal_that_nobody_shot_is_no_shot_on_goal():
    counts = box_score(season_of(play("goal"), play("goal", no_shot=True)), Scope()).loc[HOME_FORWARD]
    assert counts[["goals", "shots"]].tolist() == [2, 1]
