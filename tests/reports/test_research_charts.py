"""What the axes and legends of the papers' figures say."""

import pandas as pd
import pytest

from hockeytui.core.table import get_table
from hockeytui.reports.drawing import draw


def marks(chart, style, coordinate):
    shapes = (
        shape for shape in draw(chart).shapes if shape.style == style and coordinate in shape.attributes
    )
    return {shape.text: shape.attributes[coordinate] for shape in shapes}


def test_logarithmic_axes_are_marked_with_minutes_and_shares():
    times = pd.DataFrame({"toi_seconds": [60, 600, 60_000, 90_000], "ccdf": [0.9, 0.5, 0.001, 0]})
    cdf, ccdf = get_table("shared-time").charts(times.assign(season="2013-14", cdf=1 - times["ccdf"]))
    across = marks(cdf, "tick middle", "x")
    assert list(across) == ["1", "10", "100", "1000", "Minutes"]
    assert across["10"] - across["1"] == pytest.approx(across["1000"] - across["100"], abs=0.02)
    assert list(marks(ccdf, "tick end", "y")) == ["0.001", "0.01", "0.1"]


def test_war_by_round_is_marked_as_hindsight():
    rounds = pd.DataFrame({"metric": ["si", "war"], "measure": "auto", "round": 1, "r": [0.4, 0.9]})
    [chart] = get_table("rounds").charts(rounds)
    assert [curve.label for curve in chart.curves] == ["si", "war, hindsight"]
    assert "share of its final value" in chart.caption
