"""The part of a pair's card that says how the two find each other."""

import pandas as pd

from hockeytui.analysis.passes.passes_table import all_passes
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.marks import with_interval
from hockeytui.core.subjects import Subject
from hockeytui.core.text import surname


def passes_between(library: Library, filters: Filters, pair: Subject) -> pd.DataFrame:
    """The rows of the passes table from either of the two to the other."""
    table = all_passes(library, filters)
    return table[table["passer_id"].isin(pair.ids) & table["receiver_id"].isin(pair.ids)]


def passing_lines(library: Library, filters: Filters, pair: Subject) -> list[tuple[str, str]]:
    """A labelled line for each direction. There are none where the feed has no passes."""
    if all_passes(library, filters).empty:
        return []
    lines = []
    for row in passes_between(library, filters, pair).to_dict("records"):
        arrived = f"{row['completed']} of {row['passes']} arrived"
        if pd.isna(row["completion_pct"]):
            arrived = f"{row['passes']} recorded"
        direction = f"{surname(row['passer'])} → {surname(row['receiver'])}"
        text = f"{direction}: {arrived}, {row['shot_assists']} to a shot"
        if pd.notna(row["impact"]):
            text += f", {with_interval(row['impact'], row['impact_low'], row['impact_high'])}"
        lines.append(("Passes", text))
    return lines
