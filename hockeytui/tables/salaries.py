"""`--table salaries`."""

import pandas as pd

from hockeytui.filters import Filters
from hockeytui.queries.library import Library
from hockeytui.queries.players import all_players
from hockeytui.queries.salaries import MATCHED, match_salaries, with_salaries
from hockeytui.queries.seasons import labelled
from hockeytui.queries.selection import select_rows
from hockeytui.tables import OF_SKATERS, Table

_FIGURES = [
    "team",
    "position",
    "group",
    "toi_seconds",
    "direct_impact",
    "direct_per_million",
    "net_per_million",
]


def salaries_table(library: Library, filters: Filters) -> pd.DataFrame:
    """A row for each line of the file: first those that could not be used, then by impact per million."""
    players = all_players(library, filters)
    lines = match_salaries(players, filters.salaries)
    figures = with_salaries(players, filters).set_index("player_id").reindex(columns=_FIGURES)
    table = lines.join(figures, on="player_id")
    table.loc[table["salary_match"] != MATCHED, ["direct_per_million", "net_per_million"]] = float("nan")
    table = table.sort_values("direct_per_million", ascending=False, na_position="first", kind="stable")
    table = labelled(table, library.entries(filters), model=filters.model, strength=filters.strength)
    return select_rows(library, table, filters)


TABLE = Table(
    "Salaries",
    "Each line of the file that --salaries names: whom it matched, and his impact per million",
    salaries_table,
    shown=(
        "name",
        "team",
        "position",
        "salary_match",
        "salary",
        "direct_impact",
        "direct_per_million",
        "net_per_million",
    ),
    filters=(*OF_SKATERS, "watched", "salaries"),
)
