from itertools import product

import numpy as np
import pandas as pd
import pytest

from models.race.places import Places
from models.race.playoffs import Playoffs, Series
from models.race.regular_season import POINT, RestOfSeason, short_of_certain
from models.race.series import Wins, final_scores, host_wins
from models.ratings.edges import Edges
from models.ratings.team_form import follow_teams

EDGES = Edges(0.25, 0.25, 6.0)
GAINS = POINT * np.array([2, 2, 2, 1, 1, 1, 0])
WILD_CARDS = Places(np.arange(32) // 16, np.arange(32) // 8, 8, 3, fixed_bracket=True)
TOP_TWO = Places(np.zeros(4, int), np.zeros(4, int), 2)


def rest_of(points, games):
    teams = np.array(games, int).reshape(-1, 2)
    close = np.array([0, 0.1, 0.135])
    return RestOfSeason(POINT * np.array(points), np.ones(len(points), int), teams, teams < 0, GAINS, close)


def played(rest, strength=0.0, doubt=0.0, **more):
    ones = np.ones(len(rest.tally))
    return rest.play(strength * ones, doubt * ones, EDGES, 20_000, np.random.default_rng(1), **more)


@pytest.mark.parametrize("rinks", ["HHAAHAH", "HHAAH", "HAH", "H"])
def test_a_series_is_the_sum_over_every_run_of_games(rinks):
    needed = len(rinks) // 2 + 1
    for score in map(Wins._make, product(range(needed), repeat=2)):
        chances = [{"H": 0.61, "A": 0.47}[rink] for rink in rinks[sum(score) :]]
        exact = sum(
            np.prod([p if won else 1 - p for p, won in zip(chances, run, strict=True)])
            for run in product((0, 1), repeat=len(chances))
            if score.host + sum(run) >= needed
        )
        assert host_wins(0.61, 0.47, len(rinks), score) == pytest.approx(exact, abs=1e-12)


def test_a_sweep_is_two_wins_at_each_rink():
    finals = final_scores(0.6, 0.5, 7, Wins(0, 0))
    assert finals[Wins(4, 0)] == pytest.approx(0.36 * 0.25)
    assert sum(finals.values()) == pytest.approx(1)


def test_the_places_are_three_of_each_division_and_two_more_of_each_conference():
    merits = np.random.default_rng(0).random((200, 32)).argsort()
    for merit, taken in zip(merits, WILD_CARDS.taken(merits), strict=True):
        ranked = (-merit).argsort().tolist()
        sure = [team for division in range(4) for team in [t for t in ranked if t // 8 == division][:3]]
        wild = [[t for t in ranked if t // 16 == half and t not in sure][:2] for half in (0, 1)]
        assert set(np.flatnonzero(taken)) == {*sure, *wild[0], *wild[1]}


def test_the_best_team_meets_the_second_wild_card():
    merit = np.arange(32)[None, ::-1]  # so the first division has both wild cards
    assert WILD_CARDS.bracket(merit, WILD_CARDS.taken(merit))[0, 0].tolist() == [0, 4, 1, 2, 8, 3, 9, 10]


def test_a_divisions_winner_was_once_seeded_above_better_teams():
    places = Places(np.zeros(6, int), np.arange(6) // 3, 4, per_division=1)
    merit = np.arange(6)[None, ::-1]
    assert places.bracket(merit, places.taken(merit))[0, 0].tolist() == [0, 3, 1, 2]


@pytest.mark.parametrize(
    ("places", "per_round"),
    [
        (WILD_CARDS, [16, 8, 4, 2, 1]),
        (Places(np.arange(32) // 16, np.arange(32) // 8, 12), [24, 16, 8, 4, 2, 1]),
        (Places(np.arange(32) // 8, np.arange(32) // 8, 4), [16, 8, 4, 2, 1]),
        (Places(np.arange(32) % 3, np.arange(32) % 3, 3), [9, 6, 3, 2, 1]),
    ],
)
def test_the_chances_add_up_to_the_teams_of_each_round(places, per_round):
    random = np.random.default_rng(0)
    merit = random.random((300, 32)).argsort()
    chances = Playoffs(places, (5, 7)).chances(merit, random.normal(0, 0.3, (300, 32)), EDGES, random)
    assert chances.sum(axis=0) == pytest.approx(per_round)


def test_a_series_under_way_keeps_its_opponents_and_its_score():
    merit = np.tile([3, 2, 1, 0], (50, 1))
    chosen = [Series((0, 2), (0, 3)), Series((3, 1), (2, 2))]  # the first seed chose the third
    playoffs = Playoffs(Places(np.zeros(4, int), np.zeros(4, int), 4), (5,), chosen)
    chances = playoffs.chances(merit, np.zeros((50, 4)), EDGES, np.random.default_rng(0))
    at_home = EDGES.win_probability(0.25)
    assert chances[:, 1] == pytest.approx([0, at_home, 1, 1 - at_home])


def test_one_game_gives_its_chance_and_its_share_of_loser_points():
    points = played(rest_of([0, 0], [(0, 1)]), np.array([0, 0.5])).tally // POINT
    assert (points[:, 1] == 2).mean() == pytest.approx(EDGES.win_probability(0.75), abs=0.01)
    assert (points.sum(axis=1) == 3).mean() == pytest.approx(0.235, abs=0.01)


def test_doubt_about_strength_widens_the_points():
    rest = rest_of([0, 0], [(0, 1), (1, 0)] * 41)
    assert played(rest, doubt=0.25).tally[:, 0].std() > 1.25 * played(rest).tally[:, 0].std()


def test_only_what_no_results_can_change_is_certain():
    rest = rest_of([80, 60, 21, 0], [(3, 2)] * 20)  # the third team would have to win every game
    is_in, is_out = rest.certainties(TOP_TWO)
    assert (is_in.tolist(), is_out.tolist()) == ([True, False, False, False], [False, False, False, True])
    drawn = np.array([[1, 0.5], [1, 0.5], [0, 0], [0, 0]])
    chances = short_of_certain(drawn, is_in, is_out, TOP_TWO.pool, 1000)
    assert chances[0, 0] == 1 > chances[1, 0] and chances[2, 0] > chances[2, 1] > 0 == chances[3, 0]
    assert chances.sum(axis=0) == pytest.approx([2, 1])


def test_a_last_game_between_two_rivals_decides_and_another_game_does_not():
    rest = rest_of([90, 70, 70, 10], [(1, 2), (0, 3)])
    stakes = rest.stakes(played(rest, kept_games=2), TOP_TWO, team=1)
    assert stakes[0].tolist() == [1, 0]
    assert stakes[1, 0] == stakes[1, 1]


def league(strengths, n_days, year=2020):
    random = np.random.default_rng(0)
    teams = np.concatenate([random.permutation(len(strengths)) for _ in range(n_days)]).reshape(-1, 2)
    edge = strengths[teams] - strengths[teams[:, ::-1]]
    attempts = random.poisson(55 + 9 * edge)
    days = pd.date_range(f"{year}-10-01", periods=n_days, freq="2D").strftime("%Y-%m-%d")
    figures = np.hstack([teams.astype(str), random.binomial(attempts, 0.055), attempts])
    names = [f"{side}{figure}" for figure in ("", "_goals", "_attempts") for side in ("away", "home")]
    return pd.DataFrame(figures, columns=names).assign(date=days.repeat(len(strengths) // 2), year=year)


def test_shots_and_goals_find_the_strengths_of_an_uneven_league():
    truth = np.linspace(-1.5, 1.5, 8)
    found = follow_teams(league(truth, 40), 2020).teams["strength"].sort_index()
    assert np.abs(found - found.mean() - truth).max() < 0.6


def test_a_forecast_knows_nothing_of_its_own_day_or_later_ones():
    games = league(np.linspace(-0.5, 0.5, 8), 20)
    changed = games.assign(home_goals=games["home_goals"].where(games.index < 40, "9"))
    first, second = (follow_teams(one, 2020).games["home_win_probability"] for one in (games, changed))
    assert first[:44].equals(second[:44]) and not first[44:].equals(second[44:])


def test_a_summer_draws_teams_towards_the_average_and_adds_doubt():
    games = league(np.linspace(-1, 1, 8), 40)
    spring, autumn = (follow_teams(games, year).teams for year in (2020, 2021))
    assert 0.4 < autumn["strength"].std() / spring["strength"].std() < 0.75
    assert (autumn["doubt"] > spring["doubt"]).all()
