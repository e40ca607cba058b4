"""The Markov game, its likelihood and its values, in toy games whose answers are known."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

from models.irl.comparison import compare_policies
from models.irl.game import MarkovGame
from models.irl.likelihood import kernel_term, likelihood
from models.irl.policy_scores import modified_hausdorff, negative_log_likelihood, simulate_paths
from models.irl.rewards import fit_reward
from models.irl.soft_policy import solve_soft
from models.irl.states import AWAY_GOAL, GAME_END, HOME_GOAL, Decisions, StateSpace, decisions_of
from models.irl.valuation import evaluate, impacts
from models.learning.folds import held_out_games
from models.metrics import Run, get_metric
from models.season.rink import REGIONS
from models.settings import Settings

SPACE = StateSpace(REGIONS["six"])


def toy_game(seed, n_states=8, n_actions=3, policy=None):
    """Random transitions, with one choice never seen. `policy` (K,) sets how often each is taken."""
    random = np.random.default_rng(seed)
    state, action = np.divmod(np.arange(1, n_states * n_actions), n_actions)
    transitions = random.dirichlet([0.5] * n_states + [0.2, 0.2, 0.1], len(state))
    counts = random.integers(5, 50, len(state)) if policy is None else 1000 * policy
    return MarkovGame(n_actions, state, action, sparse.csr_array(transitions * counts[:, None]))


@pytest.mark.parametrize("gamma", [0.5, 0.9, 0.99])
@pytest.mark.parametrize("seed", range(3))
def test_gradient_agrees_with_finite_differences(seed, gamma):
    game, point = toy_game(seed), np.random.default_rng(seed).normal(size=5)

    def mean_log(point):
        return likelihood(game, point[:-1], point[-1], gamma).mean_log

    fit = likelihood(game, point[:-1], point[-1], gamma)
    numeric = [(mean_log(point + step) - mean_log(point - step)) / 2e-5 for step in 1e-5 * np.eye(5)]
    assert np.abs(numeric).max() > 1e-3
    assert [*fit.by_weights, fit.by_goal] == pytest.approx(numeric, abs=2e-6)


def test_kernel_term_and_its_gradient():
    weights = np.array([0.0, 2.0])
    value, gradient = kernel_term(weights, sigma=2)
    assert value + 2 == pytest.approx(1 + np.exp(-0.5))
    assert gradient == pytest.approx(
        [(kernel_term(weights + step, 2)[0] - value) / 1e-7 for step in 1e-7 * np.eye(2)], abs=1e-6
    )


def test_soft_values_equal_plain_soft_value_iteration():
    game, gamma, goal = toy_game(0), 0.8, 3.0
    reward = game.home_reward(np.array([0.5, -1, 0.2, 0]))
    value, transitions = np.zeros(8), game.transitions.toarray()
    for _ in range(200):
        q = -reward[game.state] + gamma * transitions @ np.append(value, [-goal, goal, 0])
        for state in range(8):
            own = game.state == state
            value[state] = np.log(np.exp(q[own]).mean()) if state % 2 else game.observed_policy[own] @ q[own]
    assert solve_soft(game, -1, reward, goal, gamma).value == pytest.approx(value)


def planted_game(weights, goal):
    """Both teams play the soft policy of this reward, against each other."""
    game = toy_game(1)
    for _ in range(60):
        game = toy_game(1, policy=likelihood(game, weights, goal, 0.9).policy)
    return game


def test_a_planted_rewards_policy_is_recovered():
    game = planted_game(np.array([1.5, -1.0, 0.5, -2.0]), 4.0)
    settings = Settings(kernel_weight=0)
    for kind in ("irl", "irl-dk"):
        reward = fit_reward(game, kind, settings)
        assert reward.converged
        assert reward.policy == pytest.approx(game.observed_policy, abs=2e-3)
    assert reward.beta == pytest.approx(4, rel=0.02)
    assert reward.weights * reward.beta == pytest.approx([1.5, -1.0, 0.5, -2.0], abs=0.05)
    assert np.abs(fit_reward(game, "rule", settings).policy - game.observed_policy).max() > 0.05


def test_the_kernel_pulls_the_reward_towards_the_rule():
    game = planted_game(np.array([0.6, -0.4, 0.2, -0.5]), 4.0)
    fits = [fit_reward(game, "irl-dk", Settings(kernel_weight=pull)) for pull in (0, 0.05, 100)]
    free, pulled, pinned = (np.abs(fit.weights * fit.beta).sum() for fit in fits)
    assert free > pulled > 100 * pinned
    assert fits[2].beta == pytest.approx(fit_reward(game, "rule", Settings()).beta, rel=0.01)


def test_no_weight_escapes_to_where_the_kernel_no_longer_pulls(monkeypatch):
    """The pull is shared among all situations, so the toy game is given as many as a real one."""
    toy = planted_game(np.array([4.0, 0, 0, 0]), 4.0)
    unvisited = sparse.csr_array((len(toy.state), SPACE.size - toy.n_states))
    game = replace(
        toy, outcomes=sparse.hstack([toy.outcomes[:, :-3], unvisited, toy.outcomes[:, -3:]], "csr")
    )
    held = fit_reward(game, "irl-dk", Settings())
    assert held.converged and np.abs(held.weights * held.beta).max() == pytest.approx(Settings().sigma)
    monkeypatch.setattr("models.irl.rewards.weight_limit", lambda *_: np.inf)
    escaped = fit_reward(game, "irl-dk", Settings())
    assert np.abs(escaped.weights * escaped.beta).max() > 3


def test_q_satisfies_the_bellman_equation(small_season):
    decisions = decisions_of(small_season, SPACE)
    game = MarkovGame.observed(decisions, SPACE.size, decisions.regulation)
    weights = np.random.default_rng(0).normal(0, 0.02, SPACE.size // 2)
    q, v = evaluate(game, weights, 1.0, 0.9)
    # Straight from the plays, without the game's matrices.
    state, action, following = (
        column[decisions.regulation] for column in (decisions.state, decisions.action, decisions.next_state)
    )
    targets = weights[state // 2] * np.where(state % 2, -1, 1) + 0.9 * np.append(v, [1, -1, 0])[following]
    for choice in range(0, len(q), 7):
        here = state == game.state[choice]
        assert q[choice] == pytest.approx(targets[here & (action == game.action[choice])].mean())
        assert v[game.state[choice]] == pytest.approx(targets[here].mean())


def test_impact_by_hand():
    """The home team wins a faceoff and shoots, four times. One shot scores; three end the game."""
    end, goal = 4 + GAME_END, 4 + HOME_GOAL
    decisions = Decisions(
        ("attempt", "faceoff"),
        *(np.arange(8), np.zeros(8, int), np.tile([0, 2], 4), np.tile([1, 0], 4)),
        *(np.array([2, goal, 2, end, 2, end, 2, end]), np.tile([True, False], 4), np.ones(8, bool)),
    )
    game = MarkovGame.observed(decisions, 4, decisions.regulation)
    values = evaluate(game, np.zeros(2), 1.0, 0.5)
    assert values.v == pytest.approx([0.0625, 0, 0.125, 0])
    assert impacts(game, values, decisions, "change") == pytest.approx(np.zeros(8))

    # If half the faceoffs end the game instead, getting a shot away is worth the other half.
    decisions = decisions._replace(
        state=np.array([0, 2, 0, 2, 0, 0]),
        action=np.array([1, 0, 1, 0, 1, 1]),
        next_state=np.array([2, goal, 2, end, end, end]),
        opens_episode=np.array([1, 0, 1, 0, 1, 1], bool),
    )
    game = MarkovGame.observed(decisions, 4, np.ones(6, bool))
    values = evaluate(game, np.zeros(2), 1.0, 0.5)
    assert impacts(game, values, decisions, "change") == pytest.approx([0, 0.125, 0, 0.125, 0, 0])
    assert impacts(game, values, decisions, "advantage") == pytest.approx(np.zeros(6))


def test_goals_are_outcomes_of_attempts_and_end_episodes(small_season):
    decisions = decisions_of(small_season, SPACE)
    events = small_season.events.iloc[decisions.event]
    scored = (events["type"] == "goal").to_numpy()
    assert decisions.actions == ("attempt", "faceoff", "giveaway", "hit", "penalty", "takeaway")
    assert set(decisions.action[scored]) == {0}
    assert (
        decisions.next_state[scored] == SPACE.size + np.where(events["home"][scored], HOME_GOAL, AWAY_GOAL)
    ).all()
    assert decisions.opens_episode[1:][scored[:-1]].all()
    described = SPACE.table.iloc[decisions.state]
    assert described["home"].tolist() == events["home"].tolist()
    assert described["period"].tolist() == events["period"].clip(upper=3).tolist()
    assert described["lead"].tolist() == (events["home_lead"] * (2 * events["home"] - 1)).clip(-3, 3).tolist()


def test_overtime_is_valued_but_not_fitted(small_season):
    overtime = (small_season.events["period"] > 3).to_numpy()
    regulation = replace(small_season, events=small_season.events[~overtime].reset_index(drop=True))
    whole, part = (
        get_metric("irl-dk").fit(one, Settings(), Run()).impact for one in (small_season, regulation)
    )
    assert np.isfinite(whole[overtime & small_season.is_action]).sum() > 20
    np.testing.assert_allclose(whole[~overtime], part)


def test_advantages_cancel_over_the_fitted_plays(small_season):
    impact = get_metric("irl-dk").fit(small_season, Settings(impact="advantage"), Run()).impact
    assert np.nansum(impact[small_season.events["period"] <= 3]) == pytest.approx(0, abs=1e-8)
    assert np.nanstd(impact) > 0.005


def test_a_warm_start_ends_in_the_same_place_sooner(small_season):
    cold = get_metric("irl-dk").fit(small_season, Settings(), Run())
    warm = get_metric("irl-dk").fit(small_season, Settings(), Run(previous=cold.frames.get))
    assert warm.summary["iterations"] < cold.summary["iterations"] / 2
    np.testing.assert_allclose(warm.impact, cold.impact, atol=1e-4)


def test_nll_is_smoothed():
    game = toy_game(0)
    never = np.tile([0.0, 1.0, 0.0], (8, 1))
    expected = -np.log((1 / 3) / (game.visits[2] + 1))
    assert negative_log_likelihood(game, never, np.array([2]), np.array([0])) == pytest.approx(expected)


def test_modified_hausdorff_by_hand():
    path = np.array([[0.0, 0.0], [10.0, 0.0]])
    near, far = path + np.array([3, 4]), path + np.array([0, 45])
    assert modified_hausdorff(np.array([path]), np.array([near, far])) == pytest.approx((5 + 45) / 2)


def test_simulated_paths_follow_the_transitions():
    game = toy_game(0)
    paths = simulate_paths(game, game.observed_policy, np.full(20_000, 3), seed=1)
    expected = game.outcomes.toarray()[game.state == 3, :8].sum(axis=0)
    assert np.bincount(paths[:, 1], minlength=8) / 20_000 == pytest.approx(
        expected / expected.sum(), abs=0.01
    )


def test_the_comparison_is_seeded_and_never_fits_held_out_games(small_season):
    season = small_season.only_games(np.arange(len(small_season.games)) < 10)
    held_out = held_out_games(10)[season.events["game"]]
    moved = replace(
        season, events=season.events.assign(x=season.events["x"].mask(held_out, -season.events["x"]))
    )
    first, again, other = (
        compare_policies(one, Settings(gamma=0.5), Run()) for one in (season, season, moved)
    )
    assert first.equals(again)
    assert other["beta"].equals(first["beta"])
    assert other["nll"].iloc[-1] > first["nll"].iloc[-1]
    assert first["nll"].iloc[0] == pytest.approx(np.log(6))


def test_weights_are_in_goals_only_where_goals_explain_play():
    weights = np.array([1.5, -1.0, 0.5, -2.0])
    keen, indifferent = (
        fit_reward(planted_game(weights, goal), "irl-dk", Settings(kernel_weight=0)) for goal in (4, 0)
    )
    assert keen.in_goals and keen.converged
    assert not indifferent.in_goals and not indifferent.converged
