"""Lines and units named as a coach would write them: left wing, centre, right wing, and then the defence."""

import numpy as np
import pandas as pd

from hockeytui.analysis.lines.used_lines import habits
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from models.season.positions import FORWARDS, GROUPS, group_numbers

_FULL_LINE = 3
_SPARE_PLACE = {"short": "", "group": len(GROUPS), "lean": 0.0, "faceoffs": 0.0}


def _skaters(library: Library, filters: Filters) -> pd.DataFrame:
    """By id, as each played in the latest of the chosen seasons that has him."""
    parts = []
    for view in library.views(filters):
        players = view.players[["player_id", "short"]]
        groups = group_numbers(view.players["position"])
        parts.append(players.assign(group=groups, lean=habits(view).lean, faceoffs=habits(view).faceoffs))
    return pd.concat(parts).drop_duplicates("player_id", keep="last").set_index("player_id")


def playing_order(group: np.ndarray, lean: np.ndarray, faceoffs: np.ndarray) -> np.ndarray:
    """All (n, size): each row's places, forwards first, from left to right.

    Of three forwards, the one who takes the most faceoffs is in the middle.
    """
    is_forward = group == GROUPS.index(FORWARDS)
    full_lines = np.flatnonzero(is_forward.sum(axis=1) == _FULL_LINE)
    is_centre = np.zeros(group.shape, bool)
    is_centre[full_lines, np.where(is_forward, faceoffs, -1).argmax(axis=1)[full_lines]] = True
    order = np.lexsort((lean, is_centre, group), axis=1)  # left, right, centre
    order[full_lines, 1:3] = order[full_lines, 2:0:-1]
    return order


def in_playing_order(library: Library, filters: Filters, groups: pd.DataFrame) -> pd.DataFrame:
    """Rows of the lines or the units table, with their `surnames` in that order."""
    if groups.empty:
        return groups
    ids = groups.filter(regex=r"^player\d_id$").to_numpy(object)
    members = _skaters(library, filters).reindex(ids.ravel()).fillna(_SPARE_PLACE)

    def by_place(column: str) -> np.ndarray:
        return members[column].to_numpy().reshape(ids.shape)

    order = playing_order(by_place("group"), by_place("lean"), by_place("faceoffs"))
    names = np.take_along_axis(by_place("short"), order, axis=1)
    return groups.assign(surnames=["–".join(filter(None, line)) for line in names.tolist()])
