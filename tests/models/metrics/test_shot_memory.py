"""Expected goals across rinks, days and seasons."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.special import expit

from models.learning.logistic import Gaussian, information, most_likely_weights
from models.metrics.eg.expected_goals import accuracy, expected_goals
from models.metrics.eg.forward import forward_expected_goals
from models.metrics.eg.memory import ShotMemory
from tests.models.plays import first_games, play, season_of, with_events, with_saves_as_goals

TEAMS = list("ABCDEF")


def league(games=240, seed=0, nearer_at_a=1.0, stingy_a=1.0):
    """Equal teams whose shots score by distance alone, but for A's scorer and A's goalie."""
    random = np.random.default_rng(seed)
    pairings = [(home, away) for home in TEAMS for away in TEAMS if home != away]
    home, away = np.array([pairings[game % len(pairings)] for game in range(games)]).T
    game = np.repeat(np.arange(games), 80)
    shooter_home = random.integers(0, 2, len(game))
    distance = random.uniform(5, 60, len(game))
    defender = np.where(shooter_home, away[game], home[game])
    scored = random.random(len(game)) < expit(-0.07 * distance) * np.where(defender == "A", stingy_a, 1)
    recorded = distance * np.where(home[game] == "A", nearer_at_a, 1)
    season = season_of(
        *(
            play("goal" if goal else "shot", game=number, home=side, x=89 - feet)
            for goal, number, side, feet in zip(scored, game, shooter_home, recorded, strict=True)
        )
    )
    days = pd.Timestamp("2030-10-01") + pd.to_timedelta(np.arange(games) // 3, "D")
    season.games[["home", "away", "date"]] = np.column_stack([home, away, days.strftime("%Y-%m-%d")])
    return with_events(season, second=season.events["second"] * 14), home[game] == "A", defender == "A"


def test_a_scorer_who_draws_shots_nearer_does_not_raise_expected_goals():
    season, at_a, _ = league(nearer_at_a=0.7)
    chance = expected_goals(season)
    uncorrected = expit(-0.07 * (89 - season.events["x"]))
    assert uncorrected[at_a].mean() / uncorrected[~at_a].mean() > 1.4
    assert chance[at_a].mean() / chance[~at_a].mean() == pytest.approx(1, abs=0.15)


def test_a_good_goalie_is_not_taken_for_a_scorer():
    season, _, against_a = league(stingy_a=0.5)
    chance = expected_goals(season)
    assert chance[against_a].mean() / chance[~against_a].mean() == pytest.approx(1, abs=0.04)


def test_an_earlier_season_helps_a_few_games_and_fades_with_the_years():
    memory = forward_expected_goals(league(seed=1)[0]).memory
    season = league(games=6)[0]
    truth = expit(-0.07 * (89 - season.events["x"]))
    alone, next_year, long_after = (
        np.abs(chance - truth).mean()
        for chance in (
            expected_goals(season),
            expected_goals(season, memory),
            expected_goals(season, memory, years=30),
        )
    )
    assert next_year < 0.7 * alone
    assert next_year < long_after


def test_later_games_change_no_forward_figure():
    season = league(games=90)[0]
    whole = forward_expected_goals(season).chance
    for games in (10, 27, 80):
        early = forward_expected_goals(first_games(season, games)).chance
        np.testing.assert_allclose(early, whole[: len(early)], rtol=1e-9)


def test_forward_figures_learn_only_once_a_day_is_over():
    season = league(games=40)[0]
    game = season.events["game"].to_numpy()
    before = forward_expected_goals(season).chance
    after = forward_expected_goals(with_saves_as_goals(season, game == 24)).chance
    np.testing.assert_allclose(before[(game == 25) | (game == 26)], after[(game == 25) | (game == 26)])
    assert after[game == 27].sum() > 1.05 * before[game == 27].sum()


def test_a_stored_memory_gives_the_same_figures(small_season):
    memory = forward_expected_goals(small_season).memory
    restored = ShotMemory.from_frame(memory.to_frame())
    np.testing.assert_array_equal(
        expected_goals(small_season, restored), expected_goals(small_season, memory)
    )


def test_a_pass_across_the_slot_is_learned():
    random = np.random.default_rng(0)
    across = random.random(3000) < 0.3
    scored = random.random(3000) < np.where(across, 0.3, 0.05)
    plays = []
    for number in range(3000):
        plays.append(play("pass", game=number // 50, x=75.0, y=-15.0 if across[number] else 15.0))
        plays.append(play("goal" if scored[number] else "shot", game=number // 50, x=75.0, y=12.0))
    chance = expected_goals(season_of(*plays))[1::2]
    assert chance[across].mean() > 3 * chance[~across].mean()


def test_the_weights_are_those_of_an_exact_solver():
    random = np.random.default_rng(0)
    features = random.normal(size=(500, 4))
    outcome = (random.random(500) < expit(features @ [1, -1, 0.5, 0])).astype(float)
    matrix = sparse.csr_array(features)
    prior = Gaussian(np.full(4, 0.2), 3 * np.eye(4))
    exact = prior.mean
    for _ in range(20):
        gradient = features.T @ (expit(features @ exact) - outcome) + prior.precision @ (exact - prior.mean)
        exact = exact - np.linalg.solve(information(matrix, exact) + prior.precision, gradient)
    found = most_likely_weights(matrix, outcome, prior, information(matrix, prior.mean))
    np.testing.assert_allclose(found, exact, atol=0.005)


def test_accuracy_by_hand():
    season = season_of(play("goal"), play("shot"), play("shot"), play("hit"))
    found = accuracy(season, np.array([0.5, 0.5, 0.2, np.nan]))
    assert found["auc"] == 0.75
    assert found["log_loss"] == pytest.approx(-np.log(0.5 * 0.5 * 0.8) / 3)
