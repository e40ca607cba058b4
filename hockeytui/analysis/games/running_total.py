"""The chart of a player's or a group's games."""

import pandas as pd

from hockeytui.core.charts import Curve, Curves


def running_total_charts(games: pd.DataFrame) -> list[Curves]:
    """Net impact so far; direct impact where the games do not say who was on the ice."""
    if games["running_net"].notna().any():
        title = "Net impact so far"
        total = games["running_net"]
    else:
        title = "Direct impact so far"
        total = games["direct_impact"].cumsum()
    number = pd.Series(range(1, len(games) + 1))
    return [Curves(title, "", [Curve(title, number, total)], "game", "goals", whole_x=True)]
