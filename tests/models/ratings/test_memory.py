"""Memory, ageing and projections, against talents that drift from season to season."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from models.ratings.comparables import nearest_comparables
from models.ratings.estimate import Estimates
from models.ratings.fit import rate_players
from models.ratings.memory import CARRY, Memory, ages
from tests.models.ratings.redrawn import covered, draw_talents, redraw

YEAR = 2030
SEASONS = 3
PARTS = ["offence", "defence", "net", "pp", "pk", "penalties", "finishing"]


@pytest.fixture(scope="module")
def remembered(small_season):
    random = np.random.default_rng(0)
    drawn = redraw(small_season, draw_talents(small_season, random), random, year=YEAR)
    return rate_players(Estimates.of_season(drawn.observed))


def born(season, dates):
    return season.players.assign(birth_date=dates)


def test_age_is_taken_on_the_first_of_february():
    dates = pd.Series(["1990-02-01", "1990-02-02", "1987-08-07", "1992-02-29", ""])
    np.testing.assert_array_equal(np.floor(ages(dates, 2013)), [24, 23, 26, 21, np.nan])


def test_over_a_gap_a_player_fades_and_grows_less_certain(remembered, small_season):
    players = born(small_season, "")
    now, later = (remembered.memory.recall(players, year) for year in (YEAR, YEAR + 3))
    assert now["volume"].std() > 0.02
    np.testing.assert_allclose(later["volume"], CARRY**3 * now["volume"])
    np.testing.assert_allclose(later["volume_certainty"], CARRY**6 * now["volume_certainty"])


def test_the_young_improve_and_the_old_decline(remembered, small_season):
    young, unknown, old = (
        remembered.memory.recall(born(small_season, date), YEAR + 1)["volume"]
        for date in ("2011-01-01", "", "1996-01-01")
    )
    assert (young > unknown).all() and (unknown > old).all()


def test_a_newcomer_is_unknown_and_an_absentee_is_kept(remembered, small_season):
    ids = small_season.players["player_id"]
    renamed = replace(
        small_season, players=small_season.players.assign(player_id=ids.mask(ids.index == 0, "new"))
    )
    assert (
        remembered.memory.recall(renamed.players, YEAR + 1).loc[0, ["volume", "volume_certainty"]].eq(0).all()
    )
    random = np.random.default_rng(1)
    observed = redraw(renamed, draw_talents(renamed, random), random, remembered.memory, YEAR + 1).observed
    after = rate_players(Estimates.of_season(observed)).memory.players
    pd.testing.assert_series_equal(after.loc[ids[0]], remembered.memory.players.loc[ids[0]])
    assert after.loc["new", "year"] == YEAR + 1


def career(season, seed, lasting):
    """Errors and coverage for the season after a few. Talents keep the share `lasting` a year."""
    random = np.random.default_rng(seed)
    talents = draw_talents(season, random)
    memory = Memory()
    alone = []
    for year in range(YEAR, YEAR + SEASONS):
        observed = redraw(season, talents, random, memory, year).observed
        with_memory = rate_players(Estimates.of_season(observed))
        memory = with_memory.memory
        observed.memory = Memory()
        observed.recalled = observed.memory.recall(season.players, year)
        alone.append(rate_players(Estimates.of_season(observed)).figures["rating_net"])
        talents = lasting * talents + np.sqrt(1 - lasting**2) * draw_talents(season, random)
    truth = redraw(season, talents, random).truth
    rivals = {
        "projection": with_memory.projections["rating_net"],
        "last season": alone[-1],
        "weighted mean": (5 * alone[-1] + 4 * alone[-2] + 3 * alone[-3]) / 12,
    }
    errors = {name: ((figure - truth["rating_net"]) ** 2).mean() for name, figure in rivals.items()}
    return errors | {
        part: covered(with_memory.projections, f"rating_{part}", truth[f"rating_{part}"]) for part in PARTS
    }


@pytest.fixture(scope="module")
def careers(small_season):
    """In leagues whose talents drift faster, and slower, than the model assumes."""
    ageless = replace(small_season, players=born(small_season, ""))
    return pd.DataFrame(
        [career(ageless, seed, lasting) for seed, lasting in enumerate((0.85, 0.9, 0.95))]
    ).mean()


def test_the_projection_beats_last_season_and_a_weighted_mean(careers):
    assert careers["projection"] < min(careers["last season"], careers["weighted mean"])


def test_the_projection_s_intervals_cover_nine_times_in_ten(careers):
    assert careers[PARTS].between(0.85, 0.95).all(), careers.to_dict()


def test_comparables_are_the_nearest_of_the_same_age_and_position(remembered):
    now = remembered.profiles.assign(age=np.where(remembered.profiles.index % 2, 22, 30))
    twin = now.iloc[[0]].assign(player_id="twin", year=YEAR - 2)
    earlier = pd.concat(
        [twin, twin.assign(year=YEAR - 1, age=99, value_goals=7), twin.assign(player_id="old", age=40)]
    )
    found = nearest_comparables(now, earlier)
    nearest = found[found["of_player"] == now["player_id"].iloc[0]].iloc[0]
    assert nearest[["player_id", "rank", "distance", "next_value_goals"]].tolist() == ["twin", 1, 0, 7]
    subject = now.set_index("player_id").loc[found["of_player"]].reset_index()
    assert found[["age", "group"]].eq(subject[["age", "group"]]).all(axis=None)
    assert (found["player_id"] != found["of_player"]).all()
    assert found.groupby("of_player")["distance"].is_monotonic_increasing.all()
