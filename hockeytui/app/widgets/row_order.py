"""The order of a table's rows."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from hockeytui.core.small_samples import hardly_played, seconds_behind


class Order(NamedTuple):
    column: str
    descending: bool


class SortedRows(NamedTuple):
    positions: np.ndarray  # in the frame, from the top of the table to its foot
    put_last: np.ndarray  # by position: whether the row is at the foot whatever its value


def _is_short_handed(frame: pd.DataFrame) -> bool:
    return "strength" in frame and all(strength == "sh" for strength in np.asarray(frame["strength"].array))


def usual_order(frame: pd.DataFrame, column: str) -> Order:
    """Highest first. Short-handed, net impact falls with every minute played, so its rate is used."""
    if column == "impact_net" and "impact_net_per60" in frame and _is_short_handed(frame):
        column = "impact_net_per60"
    return Order(column, descending=True)


def sorted_rows(frame: pd.DataFrame, order: Order | None) -> SortedRows:
    """In a sort by a rate, rows with hardly any ice time come last: a few seconds of play would lead it."""
    if order is None or order.column not in frame:
        return SortedRows(np.arange(len(frame)), np.zeros(len(frame), bool))
    values = frame[order.column].reset_index(drop=True)
    if not pd.api.types.is_numeric_dtype(values):
        values = values.astype("str").str.normalize("NFKD").str.lower()  # É sorts with E
    positions = values.sort_values(ascending=not order.descending, kind="stable").index.to_numpy()
    short_handed = _is_short_handed(frame)
    # There the least used would lead in net impact too, since it falls with every minute.
    rate = "impact_net_per60" if short_handed and order.column == "impact_net" else order.column
    put_last = hardly_played(seconds_behind(frame, rate), short_handed)
    return SortedRows(positions[np.argsort(put_last[positions], kind="stable")], put_last)
