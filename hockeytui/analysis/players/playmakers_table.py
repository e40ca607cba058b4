"""The table `playmakers`: the players table's columns about passing, choice and execution."""

from collections.abc import Iterator

import pandas as pd

from hockeytui.analysis.passes.passing_figures import NO_PASSES
from hockeytui.analysis.players.players_table import all_players
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.one_team import with_team_figures
from hockeytui.core.selection import select_rows
from hockeytui.core.table import OF_SKATERS, Table

_SHOWN = (
    "label", "team", "direct_impact", "choice_impact", "execution_impact", "passes", "completion_pct",
    "shot_assists", "games", "choice_impact_low", "choice_impact_high", "execution_impact_low",
    "execution_impact_high",
)  # fmt: skip
_COLUMNS = (
    "season", "model", "strength", "player_id", "name", *_SHOWN, "completed", "position", "group",
    "toi_seconds", "league", "playoffs",
)  # fmt: skip


def playmakers_table(library: Library, filters: Filters) -> pd.DataFrame:
    """Empty where the feed has no passes."""
    players = with_team_figures(library, filters, all_players).reindex(columns=_COLUMNS)
    return select_rows(library, players[players["passes"].notna()].reset_index(drop=True), filters)


def _warnings(library: Library, filters: Filters) -> Iterator[str]:
    if "passes" not in all_players(library, filters):
        yield NO_PASSES


def _with_bounds(name: str, heading: str, meaning: str) -> dict[str, Term]:
    interval = f"end of the 90% interval of the impact of {heading.lower()}, in goals."
    return {
        name: Term(heading, "+.2f", meaning),
        f"{name}_low": Term(f"{heading} low", "+.2f", f"Lower {interval}"),
        f"{name}_high": Term(f"{heading} high", "+.2f", f"Upper {interval}"),
    }


TABLE = Table(
    "Playmakers",
    "Direct impact as choice (was it the right play?) and execution (did it come off?), in goals",
    playmakers_table,
    shown=_SHOWN,
    filters=(*OF_SKATERS, "watched"),
    terms=_with_bounds(
        "choice_impact",
        "Choice",
        "Was it the right play? What the choices are worth beyond the usual one from there, in goals.",
    )
    | _with_bounds(
        "execution_impact",
        "Execution",
        "Did it come off? The rest of the impact: passes that arrive or fail, and pucks won, in goals.",
    ),
    warnings=_warnings,
)
