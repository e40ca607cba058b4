"""The parts of a player's game, the mix of shots, and the value that they add up to."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from models.ratings.estimate import Estimates
from models.ratings.fit import rate_players
from models.ratings.observed import Observed
from models.ratings.player_games import minors
from models.ratings.rates import EXPOSURE, rates_in_goals
from models.ratings.value import part_values, replacement_players, replacement_rates
from models.season.on_ice import OnIce
from tests.models.ratings.redrawn import draw_talents, redraw


@pytest.fixture(scope="module")
def estimates(small_season):
    return Estimates.of_season(Observed(OnIce(small_season)))


@pytest.fixture(scope="module")
def figures(estimates):
    return rate_players(estimates).figures


def test_only_penalties_that_give_a_power_play_count(small_season):
    calls = pd.DataFrame(
        [
            (10, 1, 2), (20, 0, 4), (30, 1, 10), (40, 1, 5), (40, 0, 5), (50, 1, 2), (50, 1, 2), (50, 0, 2),
            (60, 0, 5),
        ],
        columns=["second", "home", "minutes"],
    )  # fmt: skip
    events = (
        small_season.events[small_season.is_type("penalty")].iloc[[0] * len(calls)].reset_index(drop=True)
    )
    assert minors(replace(small_season, events=events.assign(**calls))).tolist() == [
        1,
        2,
        0,
        0,
        0,
        0.5,
        0.5,
        0,
        2.5,
    ]


def test_the_parts_add_up_to_the_value(estimates, figures):
    rated = figures.dropna(subset="value_goals")
    np.testing.assert_allclose(
        rated[[f"value_{part}" for part in EXPOSURE]].sum(axis=1), rated["value_goals"]
    )
    np.testing.assert_allclose(rated["value_wins"] * estimates.league.goals_per_win, rated["value_goals"])
    np.testing.assert_allclose(figures["rating_drawn"] + figures["rating_taken"], figures["rating_penalties"])
    assert (rated["value_goals_low"] < rated["value_goals"]).all()


def test_replacement_skaters_who_play_to_their_ratings_are_together_worth_nothing(estimates):
    totals, roster = estimates.totals, estimates.roster
    spare = replacement_players(totals["hours"].to_numpy(), roster.group)
    rates = rates_in_goals(estimates.parts, estimates.league)
    values = part_values(rates, replacement_rates(rates, totals, roster), totals, roster)
    assert spare.sum() >= 4
    assert values["total"].mean[spare].sum() == pytest.approx(0, abs=1e-9)


def test_skaters_and_goalies_have_only_their_own_ratings(small_season, figures):
    goalie = small_season.players["position"] == "G"
    assert figures["rating_goalie"].notna().equals(goalie)
    assert figures["rating_penalties"].notna().equals(~goalie)


@pytest.mark.parametrize(
    ("talent", "size", "rating"),
    [
        ("pp", 12, "rating_pp"),
        ("pk", 6, "rating_pk"),
        ("drawing", 3, "rating_drawn"),
        ("discipline", -3, "rating_taken"),
        ("shooting", 4, "rating_finishing"),
        ("saving", 0.8, "rating_goalie"),
    ],
)
def test_a_planted_talent_shows_in_its_own_part(estimates, small_season, talent, size, rating):
    random = np.random.default_rng(0)
    talents = draw_talents(small_season, random) * 0
    star = estimates.totals["starts" if talent == "saving" else "pk_hours"].idxmax()
    talents.loc[star, talent] = size
    found = rate_players(Estimates.of_season(redraw(small_season, talents, random).observed)).figures
    assert (np.sign(size) * found[rating]).idxmax() == star


@pytest.mark.parametrize("quality_is_real", [False, True])
def test_the_mix_follows_what_foretells_goals(small_season, quality_is_real):
    """One team's shots are rated far above the others'. Only in one league do they also score more."""
    random = np.random.default_rng(0)
    events = small_season.events
    shots = small_season.is_type("goal", "shot", "missed_shot")
    favoured = small_season.game_teams[events["game"], events["home"].clip(lower=0)] == "ALD"
    xg = np.where(shots, np.where(favoured, 0.18, 0.02), np.nan)
    scored = random.random(len(events)) < (xg if quality_is_real else 0.06)
    kinds = events["type"].mask(shots, np.where(scored, "goal", "shot"))
    season = replace(small_season, events=events.assign(type=kinds))
    mix = Estimates.of_season(Observed(OnIce(season), xg=xg)).mix
    assert mix > 0.7 if quality_is_real else mix < 0.25, mix
