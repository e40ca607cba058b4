"""The table `goalies`: goals saved above expected."""

import pandas as pd

from hockeytui.analysis.shots.chances import required_xg
from hockeytui.core.filters import SCOPE_FILTERS, Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.seasons import labelled
from hockeytui.core.selection import select_rows
from hockeytui.core.table import BY_NAME, CHOSEN_MODEL, Table
from models.season.goaltending import goalie_sums
from models.season.shares import percent, save_percentage

_SUMS = ["games", "unblocked_against", "shots_against", "goals_against", "xg_against"]


def goalies_table(library: Library, filters: Filters) -> pd.DataFrame:
    """A row for each goalie who faced an attempt, most goals saved above expected first."""
    key = "goalies", filters.scope
    return select_rows(library, library.cached(filters, key, lambda: _goalies(library, filters)), filters)


def _goalies(library: Library, filters: Filters) -> pd.DataFrame:
    parts = [
        goalie_sums(view.season, required_xg(view), filters.scope).join(
            view.players[["player_id", "name", "label"]], on="player"
        )
        for view in library.views(filters)
    ]
    goalies = pd.concat(parts).groupby("player_id")
    table = goalies[["name", "label"]].last().assign(team=goalies["team"].unique().map("/".join))
    table = table.join(goalies[_SUMS].sum())
    saved = table["xg_against"] - table["goals_against"]
    table = table.assign(
        save_pct=save_percentage(table["goals_against"], table["shots_against"]),
        gsax=saved,
        gsax_per100=percent(saved, table["unblocked_against"]),
    )
    table = table.sort_values("gsax", ascending=False, kind="stable").reset_index()
    return labelled(table, library.entries(filters), strength=filters.strength)


_TERMS = {
    "unblocked_against": Term("FA", "count", "Unblocked attempts faced, misses included."),
    "save_pct": Term("Sv%", ".1f", "Percent of shots on goal that were saved."),
    "gsax": Term("GSAx", "+.1f", "Goals saved above expected: expected goals faced minus goals allowed."),
    "gsax_per100": Term("GSAx/100", "+.2f", "Goals saved above expected per 100 unblocked attempts."),
}

TABLE = Table(
    "Goalies",
    "Goals saved above expected",
    goalies_table,
    shown=(
        "label", "team", "games", "shots_against", "goals_against", "xg_against", "save_pct", "gsax",
        "gsax_per100",
    ),
    needs=(CHOSEN_MODEL, "xg"),
    filters=(*SCOPE_FILTERS, *BY_NAME, "watched"),
    terms=_TERMS,
)  # fmt: skip
