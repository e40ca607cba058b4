"""Whatever number is typed, the answer is a result or a sentence."""

import numpy as np
import pytest

from hockeytui.cli import main
from models.errors import ModelError
from models.metrics import Run, get_metric
from models.settings import Settings
from tests.leagues import load_season

EXTREMES = ["1e308", "-1e308", "1e999", "5e-324", "1e-300", "0", "nan", "inf", "-inf", "9" * 30, "9" * 5000]
EXTREMES += ["0001" + "9" * 5000, "0.9999999999999999", "²"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("setting", ["gamma", "kernel_weight", "sigma", "history", "seed"])
def test_settings(one_game_db, setting):
    season = load_season(one_game_db)
    for text in EXTREMES:
        try:
            settings = Settings().updated({setting: text})
        except ModelError as error:
            assert "must be" in str(error)
            continue
        impact = get_metric("si" if setting == "history" else "irl-dk").fit(season, settings, Run()).impact
        assert np.isfinite(impact[season.is_action]).all(), text


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("sigma", [0.001, 1, 1000])
def test_an_overwhelming_lambda_gives_the_rule_reward(small_season, sigma):
    rule = get_metric("rule").fit(small_season, Settings(), Run())
    pulled = get_metric("irl-dk").fit(small_season, Settings(kernel_weight=1e308, sigma=sigma), Run())
    assert pulled.summary["beta"] == pytest.approx(rule.summary["beta"], rel=1e-3)
    np.testing.assert_allclose(pulled.impact, rule.impact, atol=1e-6)


@pytest.mark.parametrize(
    "call",
    [
        "--export - --table players --last={}",
        "--export - --table players --min-toi={}",
        "--export - --table pairs --min-share={}",
        "lineup ALD --forward-shares={},1,1,1",
        "lineup ALD --defence-shares={0},{0},{0}",
        "fetch 1900-01 --rate={}",
    ],
)
def test_flags(db_copy, capsys, call):
    for text in EXTREMES:
        try:
            status = main(["--db", str(db_copy), *call.format(text).split()])
        except SystemExit as refusal:
            status = refusal.code
        output = capsys.readouterr()
        assert (status == 0 and output.out) or (status == 2 and "error: " in output.err), text
        assert "invalid" not in output.err  # argparse's own words name no cause
