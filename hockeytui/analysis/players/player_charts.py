"""The charts of the players table."""

from collections.abc import Iterator

import pandas as pd

from hockeytui.analysis.common.rankings import ranking, with_labels, worth_ranking
from hockeytui.core.charts import Chart, Scatter, charts_from, has_values
from hockeytui.core.glossary import term

_A_ROSTER = 45  # up to so many players, a chart names them all
_LEADERS = 12
_NAMED_POINTS = 24
_GROUP_NAMES = {"forwards": "Forwards", "defence": "Defence", "": "Skaters"}


@charts_from("label", "team", "group", "toi_seconds", unless=("game_id",))
def player_charts(frame: pd.DataFrame) -> Iterator[Chart]:
    players = with_labels(frame, frame["label"], frame["label"])
    players["short"] = frame.get("short", frame["label"])
    established, note = worth_ranking(players)
    listed = _A_ROSTER if len(frame) <= _A_ROSTER else _LEADERS

    bounds = ("rating_net_low", "rating_net_high")
    for group, name in _GROUP_NAMES.items():
        rows = established[established["group"] == group]
        title = f"{name} by adjusted rating"
        yield from ranking(title, rows, "rating_net", best=listed, bounds=bounds, note=note)
    for group, name in _GROUP_NAMES.items():
        rows = players[players["group"] == group]
        yield from ranking(f"{name} by direct impact", rows, "direct_impact", best=listed)

    title = "Offence and defence, adjusted"
    yield from _two_way(title, note, established, "rating_offence", "rating_defence", y_down=False)
    title = "Impact for and against while on the ice"
    yield from _two_way(title, note, established, "impact_for_per60", "impact_against_per60", y_down=True)


def _two_way(title: str, note: str, players: pd.DataFrame, x: str, y: str, y_down: bool) -> Iterator[Scatter]:
    """A whole roster is named; of a league, those furthest from the middle."""
    if not has_values(players, x, y):
        return
    rows = players.dropna(subset=[x, y])
    if len(rows) < 3:
        return
    figures = rows[[x, y]]
    distance = ((figures - figures.mean()) / figures.std()).pow(2).sum(axis=1)
    most_named = _A_ROSTER if len(rows) <= _A_ROSTER else _NAMED_POINTS
    named = distance.rank(ascending=False, method="first") <= most_named
    points = pd.DataFrame(
        {
            "x": rows[x],
            "y": rows[y],
            "tip": rows["tip"],
            "square": rows["group"] == "defence",
            "label": rows["short"].where(named, ""),
        }
    )
    yield Scatter(
        title,
        f"Up and to the right is better. Squares are defence. {note}",
        points,
        x_title=f"{term(x).heading}, goals per 60",
        y_title=f"{term(y).heading}, goals per 60",
        y_down=y_down,
    )
