import numpy as np
import pandas as pd
import pytest

from models.metrics.eg.expected_goals import accuracy, expected_goals
from models.metrics.eg.shots import shot_table
from models.season import UNBLOCKED
from models.season.goaltending import goalie_facing
from tests.leagues import export, load_season
from tests.models.plays import (
    AWAY_BACKUP,
    AWAY_GOALIE,
    first_games,
    play,
    season_of,
    with_events,
    with_saves_as_goals,
)


def test_only_unblocked_attempts_have_a_chance_and_they_add_up_to_the_goals(small_season):
    chance = expected_goals(small_season)
    assert np.array_equal(~np.isnan(chance), small_season.is_type(*UNBLOCKED))
    assert np.nansum(chance) == pytest.approx(small_season.is_type("goal").sum(), rel=0.05)
    assert accuracy(small_season, chance)["auc"] > 0.62


def test_a_game_is_scored_without_its_own_outcomes(small_season):
    last_shot = np.flatnonzero(small_season.is_type("shot") & (small_season.events["game"] == 0))[-1]
    row = np.arange(len(small_season.events))
    before, after = map(expected_goals, (small_season, with_saves_as_goals(small_season, row == last_shot)))
    np.testing.assert_array_equal(before[: last_shot + 1], after[: last_shot + 1])
    assert not np.array_equal(before, after, equal_nan=True)


def test_a_missing_shot_type_does_not_reveal_a_miss(small_season):
    missed, events = small_season.is_type("missed_shot"), small_season.events
    archived = with_events(small_season, detail=events["detail"].mask(missed, ""))
    kind = shot_table(archived)["shot_type"].to_numpy()
    shares = pd.crosstab(kind, missed[archived.is_type(*UNBLOCKED)], normalize="columns", dropna=False)
    assert (shares[True] - shares[False]).abs().max() < 0.06


def test_details_that_only_goals_have_do_not_reveal_them(small_season):
    goal, events = small_season.is_type("goal"), small_season.events
    telling = with_events(
        small_season,
        detail=events["detail"].where(goal, ""),
        x=events["x"].where(goal),
        y=events["y"].where(goal),
    )
    assert accuracy(telling, expected_goals(telling))["auc"] < 0.62


def test_one_game_falls_back_on_distance():
    near, far = expected_goals(season_of(play("shot", x=84.0), play("goal", x=30.0)))
    assert near > 5 * far > 0


def test_a_league_without_coordinates_or_games(small_season):
    chance = expected_goals(with_events(small_season, x=np.nan, y=np.nan))
    assert np.nansum(chance) == pytest.approx(small_season.is_type("goal").sum(), rel=0.05)
    assert len(expected_goals(first_games(small_season, 0))) == 0


def test_a_miss_goes_to_the_goalie_of_the_nearest_shot_and_an_empty_net_to_nobody():
    season = season_of(
        play("missed_shot"),
        play("goal", goalie=AWAY_GOALIE),
        *[play("hit")] * 2,
        play("missed_shot"),
        play("shot", goalie=AWAY_BACKUP),
        play("missed_shot", away_goalie=False, away_skaters=6),
        play("goal", away_goalie=False, away_skaters=6),
    )
    assert goalie_facing(season).tolist() == [AWAY_GOALIE] * 2 + [-1] * 2 + [AWAY_BACKUP] * 2 + [-1] * 2


def test_a_real_season_is_calibrated_and_told_apart(real_db):
    tenths = export(real_db("2013-14"), "xg-calibration")
    assert tenths["auc"].iloc[0] >= 0.77
    assert (tenths["expected_rate"] - tenths["scored_rate"]).abs().max() < 0.01


@pytest.mark.seasons
@pytest.mark.parametrize("name", ["2011-12", "2018-19"])
def test_other_real_seasons_are_told_apart(real_db, name):
    season = load_season(real_db(name))
    assert accuracy(season, expected_goals(season))["auc"] >= 0.77
