import pandas as pd

from hockeytui.analysis.careers.career_pictures import interval_pictures


def test_intervals_share_one_scale_and_a_zero_line():
    bounds = pd.DataFrame([(-2, -1, 1), (2, 4, 6), (None, None, None)], columns=["low", "value", "high"])
    assert interval_pictures(bounds, 9) == ["─●┼─     ", "  │ ──●──", "  │      "]
