"""One goalie at a glance."""

import pandas as pd
from rich.console import Group, RenderableType

from hockeytui.analysis.careers.career import rated_season
from hockeytui.analysis.careers.outlook import outlook_lines, who_it_is
from hockeytui.analysis.common.strengths import AT_STRENGTH
from hockeytui.analysis.goalies.goalie_splits import gsax_by_game
from hockeytui.analysis.goalies.goalies_table import all_goalies
from hockeytui.analysis.players.standing import Standing, percentiles
from hockeytui.core.columns import row_with
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.marks import facts, heading, sparkline
from hockeytui.core.small_samples import regulars
from hockeytui.core.text import counted

FACED_NOTHING = "No attempt was faced in these games."
_RANKED = ("rating_goalie", "gsax", "gsax_per100", "save_pct", "high_danger_save_pct")
_TREND_CELLS = 28


def goalie_row(library: Library, filters: Filters, player_id: str) -> pd.Series | None:
    """His row of the goalies table; None if he only sat on the bench."""
    return row_with(all_goalies(library, filters), "player_id", player_id)


def goalie_standing(library: Library, filters: Filters, own: pd.Series) -> Standing:
    goalies = all_goalies(library, filters)
    peers = goalies[regulars(goalies["unblocked_against"])]
    strength = AT_STRENGTH[filters.strength]
    caption = f"Percentiles {strength} among regular goalies"
    if own.name not in peers.index:
        caption = f"Figures {strength}, too little play to be ranked"
    # His rating is of all strengths.
    return Standing(percentiles(own, peers, _RANKED if filters.strength == "all" else _RANKED[1:]), caption)


def goalie_card(library: Library, filters: Filters, player_id: str) -> RenderableType:
    rated = rated_season(library, filters, player_id)
    top = heading(rated.player["label"], *who_it_is(rated))
    row = goalie_row(library, filters, player_id)
    if row is None:
        return Group(top, facts([("Played", FACED_NOTHING)]))
    played = (
        f"{counted(row['games'], 'game')}, {row['saves']:,} saves of {row['shots_against']:,}, "
        f"{row['goals_against']:,} GA, {row['xg_against']:.1f} expected"
    )
    trend = sparkline(gsax_by_game(library, filters, player_id), _TREND_CELLS)
    lines = [("Played", played), *outlook_lines(rated), ("Trend", f"{trend} GSAx by game")]
    return Group(top, facts(lines), goalie_standing(library, filters, row))
