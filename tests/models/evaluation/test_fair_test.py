import shutil
from dataclasses import replace
from importlib.util import find_spec

import numpy as np
import pandas as pd
import pytest

from hockeytui.demo.files import write_season
from hockeytui.demo.league import make_league
from models.errors import ModelError
from models.evaluation.fair_test import FairTest
from models.evaluation.predictors import Predictor, predictors
from models.metrics import Run, metric_names
from models.settings import Settings
from tests.leagues import SMALL, load_season, run
from tests.models.plays import first_games

EVERY_PREDICTOR = {one.name: one for one in predictors(metric_names(), Settings())}


@pytest.fixture(scope="module")
def two_futures(small_db, small_season, tmp_path_factory):
    """The small league, and the same with every game of its second half played again."""
    folder, league = tmp_path_factory.mktemp("future"), make_league(SMALL)
    write_season(replace(league, spec=replace(SMALL, seed=SMALL.seed + 1)), folder / "games")
    for game in small_season.games["game_id"][: len(small_season.games) // 2]:
        for file in small_db.parent.glob(f"games-*/{game}_*"):
            shutil.copy(file, folder / "games")
    run(folder / "other.db", "import", folder / "games")
    return FairTest(small_season), FairTest(load_season(folder / "other.db"))


def by_identity(test, unit, values):
    ids = test.first.season.players["player_id"].to_numpy()
    pairs = test.first.on_ice.pair_table
    index = ids if unit == "players" else ids[pairs["first"]] + " " + ids[pairs["second"]]
    return pd.Series(values, index)[test.first.seconds[unit] > 0].sort_index()


def test_the_two_futures_differ(two_futures):
    one, other = (by_identity(test, "players", test.future["players"]) for test in two_futures)
    assert (one - other).abs().median() > 0.2


@pytest.mark.parametrize("name", EVERY_PREDICTOR)
def test_second_half_games_move_no_first_half_value(two_futures, name):
    if name == "gim" and not find_spec("torch"):
        pytest.skip("PyTorch is not installed")
    one, other = (EVERY_PREDICTOR[name].figures(test.first) for test in two_futures)
    for unit, figure in one:
        values = by_identity(two_futures[0], unit, one[unit, figure])
        assert values.std() > 0
        pd.testing.assert_series_equal(
            values, by_identity(two_futures[1], unit, other[unit, figure]), atol=1e-7
        )


def test_a_predictor_is_shown_the_first_half_and_scored_on_the_second(small_season):
    test, shown = FairTest(small_season), []

    def oracle(sample):
        shown.append(sample.season.games["game_id"].tolist())
        return {("pairs", "net"): 2 * test.future["pairs"]}

    row = test.run([Predictor("oracle", "metric", oracle)], Run()).iloc[0]
    ids = small_season.games["game_id"].tolist()
    assert shown == [ids[:20], ids[::2], ids[1::2]]
    assert row[["r", "r_low", "slope", "reliability"]].tolist() == pytest.approx([1, 1, 0.5, 1])
    assert row["vs_corsi_low"] > 0
    assert row["min_toi_seconds"] == round(6000 * 20 / 70)
    least = np.minimum(test.first.seconds["pairs"], test.second.seconds["pairs"])
    assert row["n"] == (least >= row["min_toi_seconds"]).sum()


def test_a_metric_that_cannot_be_fitted_gets_a_note(small_season):
    def refuse(sample):
        raise ModelError("No.")

    table = FairTest(small_season).run([Predictor("refusing", "metric", refuse)], Run())
    assert table[["unit", "note"]].to_numpy().tolist() == [["players", "No."], ["pairs", "No."]]
    assert table["r"].isna().all()


def test_variants_are_the_settings_not_in_use():
    names = {one.name for one in predictors(["irl-dk"], Settings(regions="fine")) if one.role == "variant"}
    assert names == {"irl-dk-six"}


def test_three_games_are_too_few(small_season):
    with pytest.raises(ModelError, match="4 games or more"):
        FairTest(first_games(small_season, 3))
