"""The stored results of the fair test."""

import pandas as pd

from hockeytui.errors import NotFitted
from hockeytui.filters import Filters
from hockeytui.queries.library import Library
from hockeytui.queries.seasons import labelled
from models.backtest.protocol import COLUMNS, FEWEST_GAMES


def backtest_table(library: Library, filters: Filters) -> pd.DataFrame:
    """Each season's rows by unit and group, best prediction first. Empty without enough ice time."""
    parts = []
    for entry in library.entries(filters):
        table = library.stored(entry, "backtest", "backtest")
        if table is None:
            if entry.games_with_ice_time >= FEWEST_GAMES:
                raise NotFitted("backtest", str(entry.key))
            table = pd.DataFrame(columns=COLUMNS)
        if filters.kind != "all":
            table = table[table["group"] == filters.kind]
        parts.append(
            labelled(table.sort_values(["unit", "group", "r"], ascending=[True, True, False]), [entry])
        )
    return pd.concat([part for part in parts if len(part)] or parts, ignore_index=True)
