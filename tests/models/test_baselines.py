"""Plus-minus, VAEP, WAR and GIM."""

import json
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from models.errors import ModelError
from models.learning.folds import cross_fit_folds
from models.metrics import Run, get_metric, metric_names
from models.metrics.gim.sarsa import AWAY, HOME, NEITHER, impacts, lambda_returns, steps_of
from models.metrics.vaep.probabilities import changes, scorer_within
from models.metrics.war.wins import cross_fitted_ratings, replacement_players
from models.season.box_score import plus_minus_goals
from models.season.on_ice import OnIce, for_and_against
from models.settings import Settings
from tests.leagues import SMALL, import_league, load_season
from tests.models.plays import first_games, play, season_of, with_events, with_saves_as_goals


def fit(name, season, **settings):
    if name == "gim":
        pytest.importorskip("torch")
    return get_metric(name).fit(season, Settings(**settings), Run())


def test_folds_score_every_row_once_and_never_train_on_its_game():
    game = np.repeat([0, 3, 4, 6, 9], 3)
    folds = list(cross_fit_folds(game, 3))
    assert (sum(score for _, score in folds) == 1).all()
    assert all(not set(game[train]) & set(game[score]) and train.any() for train, score in folds)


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
        feed = json.loads((real_folder("2013-14") / f"{game}.json").read_bytes())
        agreed += [
            ours.get((game, str(player["person"]["id"]))) == player["stats"]["skaterStats"]["plusMinus"]
            for team in feed["liveData"]["boxscore"]["teams"].values()
            for player in team["players"].values()
            if "skaterStats" in player["stats"]
        ]
    assert len(agreed) > 43_000
    assert np.mean(agreed) >= 0.985


def test_vaep_looks_ahead_only_so_far_and_not_past_the_end_of_play():
    goals, ends = np.array([0, 0, 0, -1, 0, 0, 1]), np.array([0, 0, 0, 1, 1, 0, 1], bool)
    assert scorer_within(goals, ends, 2).tolist() == [0, -1, -1, -1, 0, 1, 1]


def test_vaep_turns_the_last_chances_around_when_the_other_team_acts():
    lead, sign = np.array([0.1, 0.3, 1.0, 0.05]), np.array([1, -1, -1, 1])
    assert changes(lead, sign, np.array([0, 0, 1, 1], bool)) == pytest.approx([0.1, 0.4, 0.7, 0.05])


def test_vaep_finds_what_the_simulation_planted(small_season):
    valuation = fit("vaep", small_season)
    mean = pd.Series(valuation.impact).groupby(valuation.action, observed=True).mean()
    assert mean["goal"] > 0.9
    assert mean["penalty"] < -0.02
    assert np.isnan(mean["stoppage"])


@pytest.mark.parametrize("name", ["vaep", "gim"])
def test_a_game_s_own_ending_does_not_change_its_earlier_values(small_season, name):
    season = first_games(small_season, 24 if name == "vaep" else 3)
    game, period = season.events["game"].to_numpy(), season.events["period"].to_numpy()
    before = fit(name, season).impact
    after = fit(name, with_saves_as_goals(season, (game == 0) & (period == 3))).impact
    earlier = (game == 0) & (period < 3)
    np.testing.assert_allclose(before[earlier], after[earlier], atol=1e-6)
    assert np.nanmax(np.abs(before - after)[game == 1]) > 1e-4


def test_replacement_skaters_have_a_tenth_of_each_position_s_time():
    seconds = np.array([50, 4, 40, 6, 0, 95, 5.0])
    defence = np.array([0, 0, 0, 0, 0, 1, 1], bool)
    assert np.flatnonzero(replacement_players(seconds, defence)).tolist() == [1, 3, 6]


def test_war_finds_planted_skill_better_than_plus_minus_does(tmp_path):
    league = import_league(replace(SMALL, skill_sd=0.3, planted_chemistry=0), tmp_path / "skill.db")
    season = load_season(tmp_path / "skill.db")
    skill = {str(player.id): player.offence + player.defence for player in league.players}
    truth = season.players["player_id"].map(skill)
    war, plus_minus = (
        fit(name, season).scores.groupby("player")["score"].sum() for name in ("war", "plus-minus")
    )
    assert war.corr(truth) > max(plus_minus.corr(truth), 0.4)


def test_war_rates_a_game_s_skaters_without_that_game(small_season):
    members = OnIce(small_season).players.T.tocsr()
    terms = sparse.eye_array(members.shape[1], format="csr")
    result = for_and_against(small_season, small_season.is_type("goal"))[0]
    windfall = (small_season.sides.game == 0) & small_season.sides.home
    before, after = (
        cross_fitted_ratings(small_season, members, terms, goals, Run())[0]
        for goals in (result, result + windfall)
    )
    np.testing.assert_array_equal(before[0], after[0])
    assert not np.allclose(before[1], after[1])


def test_sarsa_targets_run_from_the_next_q_to_the_outcome():
    q, outcome, left = np.full((4, 3), 1 / 3), np.array([HOME, HOME, HOME, NEITHER]), np.array([2, 1, 0, 0])
    assert lambda_returns(q, outcome, left, 0)[:, HOME] == pytest.approx([1 / 3, 1 / 3, 1, 0])
    assert lambda_returns(q, outcome, left, 0.5)[:, HOME] == pytest.approx([1 / 2, 2 / 3, 1, 0])


def test_an_episode_ends_with_a_goal_or_the_game_and_a_trace_at_a_faceoff():
    plays = [play("faceoff"), play("goal", home=0), play("faceoff"), play("stoppage"), play("faceoff")]
    steps = steps_of(season_of(*plays, *[play("pass", game=1)] * 12))
    assert steps.outcome[:4].tolist() == [AWAY, AWAY, NEITHER, NEITHER]
    assert steps.steps_left[:5].tolist() == [1, 0, 1, 0, 11]
    assert (steps.traces >= 0).sum(axis=1).tolist() == [2, 1, 1, 10, 2]


def test_gim_s_impact_is_the_change_in_the_actor_s_own_q():
    q = np.array([[0.5, 0.4, 0.1], [0.3, 0.55, 0.15], [1, 0, 0], [0.4, 0.4, 0.2]])
    assert impacts(q, np.array([1, -1, 1, 1]), np.array([2, 1, 0, 0])) == pytest.approx([0, 0.15, 0.7, 0])


def test_gim_learns_which_action_leads_to_goals():
    random, plays = np.random.default_rng(0), []
    for game in np.repeat(range(6), 300):
        home, kind = random.integers(2), random.choice(["breakaway", "dump"])
        scorer = home if kind == "breakaway" else random.integers(2)
        plays += [
            play("faceoff", game=game),
            play(kind, game=game, home=home),
            play("goal", game=game, home=scorer),
        ]
    valuation = fit("gim", season_of(*plays))
    mean = pd.Series(valuation.impact).groupby(valuation.action, observed=True).mean()
    assert mean["breakaway"] > 0.3 > 0.1 > abs(mean["dump"])
    assert valuation.summary["held_out_log_loss"] < valuation.summary["base_rate_log_loss"]


def test_gim_depends_on_the_seed_alone(small_season):
    one, again, other = (fit("gim", first_games(small_season, 2), seed=seed).impact for seed in (1, 1, 2))
    np.testing.assert_array_equal(one, again)
    assert not np.array_equal(one, other, equal_nan=True)


def test_gim_without_pytorch_says_how_to_get_it(small_season, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(ModelError, match=r"pip install '\.\[deep\]'"):
        get_metric("gim").fit(small_season, Settings(), Run())


@pytest.mark.parametrize("name", metric_names())
def test_a_dense_feed_fits_or_says_what_it_lacks(name):
    kinds = np.random.default_rng(0).choice(["pass", "carry", "shot", "goal"], 300, p=[0.5, 0.3, 0.17, 0.03])
    season = season_of(*(play(kind, game=row // 100, home=row // 3 % 2) for row, kind in enumerate(kinds)))
    season = with_events(season, x=np.nan, y=np.nan, home_skaters=-1, away_skaters=-1)
    season = replace(season, players=season.players.assign(position=""))
    if get_metric(name).values_actions:
        assert np.isfinite(fit(name, season).impact[season.is_type("shot")]).all()
    else:
        with pytest.raises(ModelError, match="who was on the ice"):
            fit(name, season)


@pytest.mark.parametrize("name", ["vaep", "war", "gim"])
def test_one_game_cannot_be_cross_fitted(small_season, name):
    with pytest.raises(ModelError, match="two or more"):
        fit(name, first_games(small_season, 1))
