from models.season import STRENGTHS
from tests.models.plays import play, season_of, with_events


def test_a_delayed_call_is_at_five_on_five_but_a_penalty_against_a_pulled_goalie_is_not():
    sixth_skater = {"away_skaters": 6, "away_goalie": False, "home_lead": 1}
    season = season_of(
        play("penalty", **sixth_skater),
        play("hit", **sixth_skater),
        play("penalty", home_skaters=4, **sixth_skater),
        play("penalty", period=3, **sixth_skater),
    )
    strengths = with_events(season, second=1150.0).event_strength
    assert [STRENGTHS[index] for index in strengths] == ["5v5", "other", "sh", "other"]
