"""One player at a glance."""

import math

import pandas as pd
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from hockeytui.analysis.games.breakdown import games_table
from hockeytui.analysis.players.profile import percentiles, player_row, teammates
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import term
from hockeytui.core.library import Library
from hockeytui.core.marks import facts, heading, percentile_bar, sparkline, with_interval
from hockeytui.core.rendering import frame_table
from hockeytui.core.subjects import Subject
from hockeytui.core.text import counted

_TREND_CELLS = 28
_PARTNERS = 8


def player_card(library: Library, filters: Filters, player_id: str, narrow: bool = False) -> RenderableType:
    """`narrow` fits it beside a table, where there is height to spare."""
    row = player_row(library, filters, player_id)
    ranks = percentiles(library, filters, player_id)
    minutes = f"{term('toi_seconds').show(row['toi_seconds'])} min" if pd.notna(row["toi_seconds"]) else ""
    scoring = " ".join(
        f"{row[name]:.0f} {name[0].upper()}" for name in ("goals", "assists") if pd.notna(row[name])
    )
    top = heading(row["label"], row["position"], row["team"], counted(row["games"], "game"), minutes, scoring)
    lines = []
    if pd.notna(row["rating_net"]):
        rating = with_interval(row["rating_net"], row["rating_net_low"], row["rating_net_high"])
        lines.append(("Rating", f"{rating} goals/60 at 5v5"))
    games = games_table(library, filters, Subject((player_id,)))
    figure = "impact_net" if games["impact_net"].notna().any() else "direct_impact"
    if trend := sparkline(games[figure], _TREND_CELLS):
        lines.append(("Trend", f"{trend} {term(figure).heading.lower()} by game"))
    peers = Text(f"Percentiles among regular {row['group'] or 'skaters'}")
    if not narrow:
        return Group(top, peers, _percentile_table(ranks, 2), facts(lines))
    partners = teammates(library, filters, player_id).head(_PARTNERS)
    shown = frame_table(partners[["partner", "toi_seconds", "impact_net_per60", "observed_lift"]])
    return Group(
        top, "", peers, _percentile_table(ranks, 1), "", facts(lines), "", shown if len(partners) else ""
    )


def _percentile_table(ranks: pd.DataFrame, across: int) -> Table:
    table = Table.grid(padding=(0, 1))
    for _ in range(across):
        table.add_column(style="bold", no_wrap=True)
        table.add_column(justify="right", no_wrap=True)
        table.add_column(no_wrap=True)
    cells = []
    for row in ranks.to_dict("records"):
        about = term(row["measure"])
        bar = f"{percentile_bar(row['percentile'])} {min(row['percentile'], 99):2.0f}  "
        cells.append([about.heading, about.show(row["value"]), bar])
    height = math.ceil(len(cells) / across)
    for first in range(height):
        table.add_row(*(Text(text) for cell in cells[first::height] for text in cell))
    return table
