"""The order of a table's rows."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from hockeytui.core.shading import hardly_played, is_rate


class Order(NamedTuple):
    column: str
    descending: bool


class SortedRows(NamedTuple):
    positions: np.ndarray  # in the frame, from the top of the table to its foot
    put_last: np.ndarray  # by position: whether the row is at the foot whatever its value


def sorted_rows(frame: pd.DataFrame, order: Order | None) -> SortedRows:
    """In a sort by a rate, rows with hardly any ice time come last: a few seconds of play would lead it."""
    put_last = np.zeros(len(frame), bool)
    if order is None or order.column not in frame:
        return SortedRows(np.arange(len(frame)), put_last)
    values = frame[order.column].reset_index(drop=True)
    if not pd.api.types.is_numeric_dtype(values):
        values = values.astype("str").str.normalize("NFKD").str.lower()  # É sorts with E
    positions = values.sort_values(ascending=not order.descending, kind="stable").index.to_numpy()
    # Short-handed, net impact falls with every minute played, so it too favours those who hardly did.
    is_short_handed = "strength" in frame and (frame["strength"] == "sh").all()
    if is_rate(order.column) or (order.column == "impact_net" and is_short_handed):
        put_last = hardly_played(frame)
    return SortedRows(positions[np.argsort(put_last[positions], kind="stable")], put_last)
