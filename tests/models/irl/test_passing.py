"""The model for feeds with passes: its reading of events, its maths, and what it finds in a simulation."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime

from hockeytui.demo.passing.files import playmakers
from hockeytui.demo.passing.rules import BETA, PLANTED_REWARD
from models.irl.comparison import compare_policies
from models.irl.passing import has_passes, regions
from models.irl.passing.comparison import compare_on_choices
from models.irl.passing.game import PassingGame, tally
from models.irl.passing.plays import CHOICES, NOBODY, SHOOT, plays_of
from models.irl.passing.prediction import Prediction, to_come
from models.irl.passing.rewards import fit_reward
from models.irl.passing.selection import PULLS, simplest_of_the_best
from models.irl.passing.soft_policy import likelihood
from models.irl.passing.states import SPACES
from models.irl.passing.values import evaluate
from models.metrics import Run
from models.settings import Settings
from tests.leagues import load_season
from tests.models.plays import first_games, fit, play, season_of, with_events
from tests.passing_league import LEAGUE, passing_db


@pytest.fixture(scope="module")
def season(tmp_path_factory):
    return load_season(passing_db(tmp_path_factory))


@pytest.fixture(scope="module")
def plays(season):
    return plays_of(season)


@pytest.fixture(scope="module")
def valuation(season):
    return fit("irl-dk", season)


def game_of(plays, space, use=True):
    return PassingGame(space, tally(plays, space, plays.regulation & use))


def names(plays):
    return [(CHOICES + plays.incidents)[action] for action in plays.action]


def test_only_choices_are_choices():
    plays = plays_of(
        season_of(
            play("puck_recovery", x=-80),
            play("pass", x=-80, target_x=10, target_y=30, completed=1),
            play("dump_in_out", x=10),
            play("zone_entry", x=10, detail="dumped"),
            play("takeaway", home=0, player=3, x=-95),
            play("zone_entry", home=0, player=3, x=26, detail="carried"),
            play("shot", home=0, player=3, x=70, y=-20),
            play("goal", x=-60),
        )
    )
    expected = ["puck_recovery", "pass to far side of centre", "dump", "takeaway", "carry", "shoot", "dump"]
    assert names(plays) == expected
    assert plays.success.tolist() == [False, True, False, False, False, False, False]
    own, theirs = np.arange(2 * regions.COUNT).reshape(2, -1)
    assert plays.next_region.tolist() == [
        *(own[regions.OWN_DEEP], own[regions.FAR_NEUTRAL], theirs[regions.FAR_NEUTRAL]),
        *(own[regions.FAR_NEUTRAL], own[regions.CIRCLE], theirs[regions.OWN_DEEP], NOBODY),
    ]


def test_the_next_play_tells_where_an_unrecorded_pass_went():
    lost = [play("pass", x=40), play("lpr", home=0, player=3, x=-95, y=20)]
    kept = [play("pass", x=40), play("shot", player=1, x=75, y=3)]
    plays = plays_of(season_of(*lost, *kept))
    assert names(plays)[::2] == ["pass to behind the net", "pass to slot"]
    assert plays.success[::2].tolist() == [False, True]


def test_an_odd_pass_does_not_change_the_model(season):
    assert has_passes(season)
    assert not has_passes(season_of(play("pass"), *[play("shot")] * 20))


def test_the_gradients_are_those_of_the_likelihood(plays):
    game = game_of(plays, SPACES[2])
    size = game.space.size
    random = np.random.default_rng(0)
    features = random.normal(size=(size, len(CHOICES), 2))

    def at(point):
        return likelihood(game, features @ point[:2], point[3:], point[2], 0.9, np.zeros(size))

    point = np.concatenate([[0.3, -0.2, 15], random.normal(0, 0.3, size)])
    exact = at(point)
    gradient = [*np.tensordot(exact.by_logits, features), exact.by_goal, *exact.by_weights]
    np.testing.assert_allclose(gradient, approx_fprime(point, lambda one: at(one).mean_log, 1e-5), atol=1e-5)


def test_values_are_the_goals_that_really_follow(plays):
    values = evaluate(game_of(plays, SPACES[0]), np.zeros(regions.COUNT), 1, 0.9)
    real = 0.9 * to_come(plays, (plays.action == SHOOT) & plays.success, 0.9)
    means = [real[plays.is_choice & (plays.region == region)].mean() for region in range(regions.COUNT)]
    np.testing.assert_allclose(values.v, means, atol=0.01)
    assert values.v.argmax() == regions.SLOT


def test_what_is_to_come_stops_at_a_goal():
    plays = plays_of(season_of(play("dump"), play("hit"), play("goal", home=0), play("dump"), play("shot")))
    counted = to_come(plays, plays.action == SHOOT, 0.5)
    np.testing.assert_allclose(counted, [-0.5, 0, 1, 0.5, 1])


def test_chance_buys_no_complexity():
    base = np.full((4, 2), 0.1)
    lucky = base + np.array([[0.05], [-0.04], [0.05], [-0.04]])
    assert simplest_of_the_best([Prediction(base), Prediction(lucky)]) == 0
    assert simplest_of_the_best([Prediction(base), Prediction(base + 0.005)]) == 1


def test_a_pass_earns_the_change_in_value_and_a_shot_its_choice(season, plays, valuation):
    states = valuation.frames["states"]
    space = next(space for space in SPACES if space.size == len(states))
    value, reward = (states[name].to_numpy()[space.states(plays)] for name in ("value", "reward"))
    impact = valuation.impact[plays.event]
    is_pass = plays.action < SHOOT
    received = np.flatnonzero(is_pass & plays.success & np.roll(plays.is_choice, -1) & ~plays.ends_episode)
    np.testing.assert_allclose(
        impact[received], reward[received] + 0.9 * value[received + 1] - value[received]
    )
    shots = plays.event[plays.action == SHOOT]
    np.testing.assert_allclose(valuation.impact[shots], valuation.choice[shots])
    assert impact[is_pass & plays.success].mean() > 0 > impact[is_pass & ~plays.success].mean()
    assert abs(np.nanmean(valuation.choice)) < 1e-4
    assert not valuation.impact[season.is_type("faceoff")].any()


def test_the_papers_impact_is_the_choice_alone(season):
    valuation = fit("rule", first_games(season, 4), impact="advantage")
    np.testing.assert_array_equal(valuation.impact, valuation.choice)


def test_the_planted_reward_is_recovered(valuation):
    states = valuation.frames["states"]
    by_region = (states["reward"] * states["visits"]).groupby(states["region"]).sum()
    learned = (by_region / states.groupby("region")["visits"].sum())[list(regions.NAMES)]
    assert np.corrcoef(learned, PLANTED_REWARD)[0, 1] > 0.8
    assert valuation.summary["beta"] == pytest.approx(BETA, rel=0.3)
    assert valuation.summary["lambda"] in PULLS
    assert "caveat" not in valuation.summary


def test_the_planted_playmakers_rank_high(season, valuation):
    planted = season.players["player_id"].astype(int).isin(playmakers(LEAGUE)).to_numpy()
    forward = season.players["position"].isin(["C", "L", "R"]).to_numpy()
    for values in (valuation.impact, valuation.choice):
        totals = np.bincount(season.events["player"], values, len(planted))
        ranks = (totals[:, None] < totals[forward]).sum(axis=1) + 1  # as the players table ranks them
        assert ranks[planted].max() <= forward.sum() / 4
        assert np.median(ranks[planted]) <= 8


def test_a_lambda_that_the_user_sets_is_used(season):
    games = first_games(season, 4)
    summary = fit("irl-dk", games, kernel_weight=7.0).summary
    assert (summary["lambda"], summary["lambda_from"]) == (7, "your setting")
    overwhelming = fit("irl-dk", games, kernel_weight=1e308)
    np.testing.assert_allclose(overwhelming.impact, fit("rule", games).impact, atol=1e-9)


def test_too_few_games_are_said_to_be(season):
    two = fit("irl-dk", first_games(season, 2))
    assert "uses the rule reward: they are too few" in two.summary["caveat"]
    assert not two.frames["states"]["reward"].any()
    assert fit("irl-dk", first_games(season, 4)).summary["caveat"].startswith("Too few games (4)")


def test_with_few_games_and_the_papers_states_irl_dk_imitates_better_than_plain_irl(plays):
    space = SPACES[-1]
    game = game_of(plays, space, plays.game < 2)
    tested = game_of(plays, space, plays.game >= 2).choices
    made = tested > 0
    with_knowledge, plain = (
        -tested[made] @ fit_reward(game, kind, 1.0, Settings()).log_policy[made] for kind in ("irl-dk", "irl")
    )
    assert with_knowledge < plain


def test_held_out_games_change_nothing_that_is_fitted_or_chosen(season):
    games = first_games(season, 5)
    held_out = games.events["game"] == 4
    changed = with_events(games, target_x=games.events["target_x"].mask(held_out, 95))
    before, after = (compare_on_choices(one, Settings(), Run()) for one in (games, changed))
    fitted = ["beta", "goal_weight", "kernel_weight", "states"]
    assert before[fitted].equals(after[fitted])
    assert (after["nll"] != before["nll"])[1:].all()


def test_habit_is_a_reference_policy_without_passes_too(small_season):
    table = compare_policies(small_season, Settings(), Run()).set_index("reward")
    assert table["nll"]["habit"] < table["nll"][["frequencies", "rule"]].min()
    assert table["goal_weight"]["irl-dk"] == table["beta"]["irl-dk"]
    assert np.isfinite(table["goal_weight"]["irl"])
