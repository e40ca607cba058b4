"""Form is a sum over the last ten games, beside the level of them all."""

import numpy as np
import pandas as pd

from hockeytui.analysis.common.form import (
    form_charts,
    form_of,
    form_sentences,
    rolling_minutes,
    rolling_share,
)


def form(xg_for, minutes):
    games = pd.DataFrame({"xg_for": xg_for, "xg_against": 1.0, "toi_seconds": 60.0 * np.array(minutes)})
    games = games.assign(game_id="", date="", opponent="")
    return form_of(games, rolling_share(games), rolling_minutes(games))


def test_the_latest_ten_stand_beside_the_usual():
    rows = form([1.0] * 10 + [3.0] * 10, [10] * 10 + [20] * 10)
    assert rows["games"].tolist() == list(range(10, 21))
    assert rows["form_xgf_pct"].iloc[[0, -1]].tolist() == [50, 75]
    assert form_sentences(rows) == [
        "Last 10 games: 75.0 xGF% (usually 66.7), 20.0 min a game (usually 15.0)."
    ]
    assert [chart.title for chart in form_charts(rows)] == ["Share of expected goals", "Ice time"]


def test_a_line_that_was_broken_up_has_no_share_of_late():
    rows = form([1.0] * 20, [10] * 10 + [1] * 10)
    assert form_sentences(rows) == ["Last 10 games: 1.0 min a game (usually 5.5)."]


def test_ten_games_are_no_form():
    rows = form([1.0] * 10, [10] * 10)
    assert rows.empty and not form_sentences(rows) and not list(form_charts(rows))
