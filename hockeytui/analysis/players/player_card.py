"""One skater at a glance."""

from dataclasses import replace

import pandas as pd
from rich.console import Group, RenderableType

from hockeytui.analysis.careers.career import rated_season
from hockeytui.analysis.careers.gaps import gaps_of
from hockeytui.analysis.careers.outlook import outlook_lines, who_it_is
from hockeytui.analysis.common.strengths import AT_STRENGTH, usual_strength
from hockeytui.analysis.games.breakdown import games_table
from hockeytui.analysis.players.profile import player_row, skater_standing, steady_teammates
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import term
from hockeytui.core.library import Library
from hockeytui.core.marks import facts, heading, sparkline, with_interval
from hockeytui.core.rendering import frame_table
from hockeytui.core.subjects import Subject
from hockeytui.core.text import counted

_TREND_CELLS = 28
_PARTNERS = 8


def player_card(
    library: Library, filters: Filters, player_id: str, narrow: bool = False, all_if_asked: bool = False
) -> RenderableType:
    """`narrow` fits it beside a table, where there is height to spare.

    Most tables are at all strengths by default, so the card reads that as 5v5 unless `all_if_asked`.
    """
    if filters.strength == "all" and not all_if_asked:
        filters = replace(filters, strength=usual_strength(library.entries(filters)))
    rated = rated_season(library, filters, player_id)
    played = _played(player_row(library, replace(filters, strength="all"), player_id))
    if missing := gaps_of(library, filters, player_id).without_plays:
        played += f" ({counted(missing, 'game')} missing)"
    standing = skater_standing(library, filters, player_id)
    lines = outlook_lines(rated) + choice_lines(player_row(library, filters, player_id))
    games = games_table(library, filters, Subject((player_id,)))
    figure = "impact_net" if games["impact_net"].notna().any() else "direct_impact"
    if trend := sparkline(games[figure], _TREND_CELLS):
        lines.append(("Trend", f"{trend} {term(figure).heading.lower()} by game"))
    if not narrow:
        top = heading(rated.player["label"], *who_it_is(rated), played)
        return Group(top, facts(lines), standing)
    top = heading(rated.player["label"], *who_it_is(rated))
    summary = facts([("In all", played), *lines])
    return Group(top, summary, "", standing, "", *_partners(library, filters, player_id))


def choice_lines(row: pd.Series) -> list[tuple[str, str]]:
    """Of his row of the players table. Only a feed with passes tells choice from execution."""
    return [
        (term(name).heading, f"{with_interval(row[name], row[f'{name}_low'], row[f'{name}_high'])} goals")
        for name in ("choice_impact", "execution_impact")
        if pd.notna(row.get(name))
    ]


def _played(row: pd.Series) -> str:
    known = [name for name in ("games", "goals", "assists") if pd.notna(row[name])]
    return " ".join(f"{row[name]:.0f} {term(name).heading}" for name in known)


def _partners(library: Library, filters: Filters, player_id: str) -> list[RenderableType]:
    partners = steady_teammates(library, filters, player_id).head(_PARTNERS)
    if partners.empty:
        return []
    shown = partners[["partner", "toi_seconds", "impact_net_per60", "lift_given"]].dropna(axis=1, how="all")
    return [frame_table(shown, {"partner": f"Partners {AT_STRENGTH[filters.strength]}"})]
