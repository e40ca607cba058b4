"""What the charts of players, pairs and other ranked rows have in common."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from hockeytui.core.charts import Ranking, has_values
from hockeytui.core.glossary import term
from hockeytui.core.small_samples import least_of_a_regular
from hockeytui.core.text import counted


def worth_ranking(frame: pd.DataFrame) -> tuple[pd.DataFrame, str]:
    """The regulars' rows, and a sentence that says how much ice time that takes."""
    seconds = frame["toi_seconds"]
    if seconds.isna().all():
        return frame, ""
    least_minutes = max(1, int(least_of_a_regular(seconds) // 60))
    return frame[seconds >= 60 * least_minutes], f"At least {counted(least_minutes, 'minute')}."


def with_labels(frame: pd.DataFrame, short: pd.Series, full: pd.Series) -> pd.DataFrame:
    """Adds a `label`, which names the team unless all rows share one, and a `tip`."""
    teams = frame["team"].astype("str")
    short = short.astype("str")
    minutes = frame["toi_seconds"].map(term("toi_seconds").show).astype("str")
    cells = [f"/{cell}/" for cell in teams.unique()]  # a traded player's cell lists all his teams
    one_team = any(all(team in cell for cell in cells) for team in cells)
    return frame.assign(
        label=short if one_team else short + " " + teams, tip=full + ", " + teams + ", " + minutes + " min"
    )


def ranking(
    title: str,
    frame: pd.DataFrame,
    value: str,
    *,
    best: int,
    worst: int = 0,
    bounds: tuple[str, str] | None = None,
    note: str = "",
) -> Iterator[Ranking]:
    """The best and worst rows by the column `value`; no chart if it is unknown. `frame` has a `label`."""
    if not has_values(frame, value):
        return
    about = term(value)
    rows = frame[np.isfinite(frame[value].astype(float))].sort_values(value, ascending=False, kind="stable")
    if len(rows) > best + worst:
        rows = pd.concat([rows.head(best), rows.tail(worst)])
    drawn = pd.DataFrame({"label": rows["label"], "value": rows[value], "text": rows[value].map(about.show)})
    drawn["tip"] = rows.get("tip", rows["label"])
    if bounds and has_values(rows, *bounds):
        drawn["low"] = rows[bounds[0]]
        drawn["high"] = rows[bounds[1]]
        drawn["tip"] += ": " + drawn["low"].map(about.show) + " to " + drawn["high"].map(about.show)
        note = f"{note} Lines are 90% intervals."
    yield Ranking(title, f"{about.meaning} {note}".strip(), drawn)
