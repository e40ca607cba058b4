"""The table `salaries`: each line of a salary file, and whom it matched."""

import pandas as pd

from hockeytui.analysis.players.players_table import all_players
from hockeytui.analysis.players.salary_matching import MATCHED, match_salaries, with_salaries
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.seasons import labelled
from hockeytui.core.selection import select_rows
from hockeytui.core.table import OF_SKATERS, Table

_FIGURES = [
    "team", "position", "group", "toi_seconds", "direct_impact", "direct_per_million", "net_per_million",
]  # fmt: skip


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


_TERMS = {
    "salary": Term(
        "Salary",
        "count",
        "From the file that --salaries names, in its currency; summed over its seasons when they are pooled.",
    ),
    "direct_per_million": Term("Dir/$M", "+.2f", "Direct impact per million of salary."),
    "net_per_million": Term("Net/$M", "+.2f", "Net on-ice impact, in goals per million of salary."),
    "line": Term("File line", "count", "The line of the file."),
    "salary_season": Term("Paid in", "text", "The season that the file gives for this salary, if any."),
    "salary_match": Term(
        "Match",
        "text",
        "matched; unmatched (no such skater); ambiguous (several: add an id, team or position); "
        "conflicting (two salaries); no salary; too small (in other units than the rest); other season; "
        "or no season (needed when seasons are pooled).",
    ),
}

TABLE = Table(
    "Salaries",
    "Each line of the file that --salaries names: whom it matched, and the impact per million",
    salaries_table,
    shown=(
        "name", "team", "position", "salary_match", "salary", "direct_impact", "direct_per_million",
        "net_per_million",
    ),
    filters=(*OF_SKATERS, "watched", "salaries"),
    terms=_TERMS,
)  # fmt: skip
