"""One skater at a glance."""

from dataclasses import replace

import pandas as pd
from rich.console import Group, RenderableType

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
    row = player_row(library, replace(filters, strength="all"), player_id)
    top = heading(row["label"], row["position"], row["team"])
    standing = skater_standing(library, filters, player_id)
    lines = [("Played", _played(row))]
    if pd.notna(row["rating_net"]):
        rating = with_interval(row["rating_net"], row["rating_net_low"], row["rating_net_high"])
        lines.append(("Rating", f"{rating} goals/60 at 5v5"))
    games = games_table(library, filters, Subject((player_id,)))
    figure = "impact_net" if games["impact_net"].notna().any() else "direct_impact"
    if trend := sparkline(games[figure], _TREND_CELLS):
        lines.append(("Trend", f"{trend} {term(figure).heading.lower()} by game"))
    if not narrow:
        return Group(top, facts(lines), standing)
    return Group(top, facts(lines), "", standing, "", *_partners(library, filters, player_id))


def _played(row: pd.Series) -> str:
    parts = [counted(row["games"], "game")]
    if pd.notna(row["toi_seconds"]):
        parts.append(f"{term('toi_seconds').show(row['toi_seconds'])} min")
    parts += [f"{row[name]:.0f} {term(name).heading}" for name in ("goals", "assists") if pd.notna(row[name])]
    return f"{', '.join(parts)} at all strengths"


def _partners(library: Library, filters: Filters, player_id: str) -> list[RenderableType]:
    partners = steady_teammates(library, filters, player_id).head(_PARTNERS)
    if partners.empty:
        return []
    shown = partners[["partner", "toi_seconds", "impact_net_per60", "lift_given"]].dropna(axis=1, how="all")
    return [frame_table(shown, {"partner": f"Partners {AT_STRENGTH[filters.strength]}"})]
