"""Plus-minus against the rule, a plain count and the official box score."""

import numpy as np

from models.season.box_score import plus_minus_goals
from tests.leagues import load_season
from tests.models.official import box_score
from tests.models.plays import fit, play, season_of


def test_plus_minus_counts_short_handed_and_empty_net_goals_only_besides_even_ones():
    season = season_of(
        play("goal"),
        play("goal", home_skaters=4),
        play("goal", away_skaters=6, away_goalie=False),
        play("goal", away_skaters=4),
        play("goal", penalty_shot=True),
        play("goal", goal_strength="pp"),
    )
    assert plus_minus_goals(season).tolist() == [True] * 3 + [False] * 3


def test_plus_minus_equals_a_count_goal_by_goal(small_season):
    members = small_season.unit_players.groupby("unit")["player"].agg(list)
    expected = np.zeros(len(small_season.players))
    for goal in small_season.events[plus_minus_goals(small_season)].itertuples():
        stint, sign = small_season.stints.loc[goal.stint], 1 if goal.home else -1
        expected[members[stint["home_unit"]]] += sign
        expected[members[stint["away_unit"]]] -= sign
    scores = fit("plus-minus", small_season).scores
    assert expected.any()
    np.testing.assert_array_equal(np.bincount(scores["player"], scores["score"], len(expected)), expected)


def test_plus_minus_equals_the_official_box_score(real_db, real_folder):
    season = load_season(real_db("2013-14"))
    scores = fit("plus-minus", season).scores
    ids = [
        season.games["game_id"].to_numpy()[scores["game"]],
        season.players["player_id"].to_numpy()[scores["player"]],
    ]
    ours, agreed = scores.groupby(ids)["score"].sum().to_dict(), []
    for game in season.games["game_id"]:
        agreed += [
            ours.get((game, player_id)) == stats["skaterStats"]["plusMinus"]
            for player_id, stats in box_score(real_folder("2013-14"), game).items()
            if "skaterStats" in stats
        ]
    assert len(agreed) > 43_000
    assert np.mean(agreed) >= 0.985
