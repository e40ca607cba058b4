"""Shot maps: from the rows of `shot_places`, what to shade on half a rink."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from hockeytui.core.charts import HalfRink, HalfRinks
from hockeytui.core.glossary import term
from hockeytui.core.small_samples import LEAST_MINUTES
from models.season.on_ice import SECONDS_PER_HOUR
from models.season.shot_patches import PATCH_X, PATCH_Y, UNPLACED, patch_of, smooth_excess

_MOST_IN_A_ROW = 4
_SIDES = {"for": "for", "against": "against", "own": "own shots"}
_CAPTION = "Unblocked attempts against the league's, smoothed. A map fades where it rests on little time."
_OF_GOALS = "Goals are set against the expected goals, and much of the difference is luck."


def shot_maps(shots: pd.DataFrame, title: str = "Shot maps") -> HalfRinks | None:
    """A map for each `whose` and `side`. Where there are many, each side makes a row."""
    groups = [rows for _, rows in shots.groupby(["whose", "side"], sort=False) if _can_be_drawn(rows)]
    rinks = [_attempts(rows, names_whose=shots["whose"].nunique() > 1) for rows in groups]
    if not rinks:
        return None
    across = len(rinks)
    if across > _MOST_IN_A_ROW:
        rinks.sort(key=lambda rink: not rink.more_is_good)
        across //= 2
    return HalfRinks(title, _CAPTION, rinks, across)


def goalie_maps(shots: pd.DataFrame) -> HalfRinks | None:
    """Where the attempts came from, and where they went in."""
    if not _can_be_drawn(shots):
        return None
    rinks = [_attempts(shots, names_whose=False)._replace(title="Attempts faced"), *_goals(shots)]
    return HalfRinks("Shot maps", f"{_CAPTION} {_OF_GOALS}", rinks, len(rinks))


def _can_be_drawn(rows: pd.DataFrame) -> bool:
    placed = rows[rows["x"].notna()]
    return bool((placed["toi_seconds"] > 0).any() and placed["league_unblocked_per60"].sum() > 0)


def _on_the_rink(rows: pd.DataFrame, values: pd.Series) -> np.ndarray:
    """(X, Y)"""
    patches = patch_of(rows["x"].to_numpy(), rows["y"].to_numpy())
    sums = np.bincount(patches, values.to_numpy(float), UNPLACED + 1)
    return sums[:UNPLACED].reshape(len(PATCH_X), len(PATCH_Y))


def _attempts(rows: pd.DataFrame, names_whose: bool) -> HalfRink:
    whose, side, seconds = rows[["whose", "side", "toi_seconds"]].iloc[0]
    counts, expected = (
        _on_the_rink(rows, rows[rate]) * seconds / SECONDS_PER_HOUR
        for rate in ("unblocked_per60", "league_unblocked_per60")
    )
    title = f"{whose}, {_SIDES[side]}" if names_whose else _SIDES[side].capitalize()
    figures = f"{term('toi_seconds').show(seconds)} min"
    rate, usual = rows[["xg_per60", "league_xg_per60"]].sum()
    if usual > 0 and seconds >= 60 * LEAST_MINUTES:
        figures = f"{rate:.2f} xG/60 {rate / usual - 1:+z.0%} {figures}"
    return HalfRink(title, figures, partial(smooth_excess, counts, expected), more_is_good=side != "against")


def _goals(rows: pd.DataFrame) -> Iterator[HalfRink]:
    goals, expected = (_on_the_rink(rows, rows[name]) for name in ("goals", "xg"))
    if expected.sum() > 0:
        figures = f"{rows['goals'].sum()} goals, {rows['xg'].sum():.1f} expected"
        yield HalfRink("Goals allowed", figures, partial(smooth_excess, goals, expected), more_is_good=False)
