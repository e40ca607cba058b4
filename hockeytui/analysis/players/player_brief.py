"""A skater's card as a brief, for `hockeytui player` and the printed page."""

from dataclasses import replace

import pandas as pd

from hockeytui.analysis.common.scope_words import scope_details
from hockeytui.analysis.common.short_times import RATES_NOTE
from hockeytui.analysis.common.strengths import AT_STRENGTH
from hockeytui.analysis.players.profile import player_row, skater_standing, steady_teammates
from hockeytui.core.brief import Brief, Listing
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.text import counted

_PARTNERS_SHOWN = 8
_PARTNER_COLUMNS = ("partner", "toi_seconds", "impact_net_per60", "xgf_pct", "lift_given", "lift_received")
_CAVEATS = (
    f"Times are in minutes. Direct and Net/60 are the model's impact in goals, not adjusted for company. "
    f"{RATES_NOTE}",
    "A lift is adjusted: the change in goals per 60 at 5v5 with one in place of the other's usual linemates.",
)


def player_brief(library: Library, filters: Filters, player_id: str) -> Brief:
    row = player_row(library, replace(filters, strength="all"), player_id)
    partners = Listing(
        "partners",
        f"Partners {AT_STRENGTH[filters.strength]}",
        steady_teammates(library, filters, player_id),
        _PARTNER_COLUMNS,
        most_rows=_PARTNERS_SHOWN,
        half_width=True,
    )
    parts = [skater_standing(library, filters, player_id).listing(), partners]
    details = [row["position"], row["team"], *scope_details(library, filters)]
    return Brief(row["label"], details, [_scoring(row)], parts, _CAVEATS)


def _scoring(row: pd.Series) -> str:
    sentence = f"He played {counted(row['games'], 'game')}"
    if pd.notna(row["toi_seconds"]):
        sentence += f" and {counted(round(row['toi_seconds'] / 60), 'minute')}"
    known = [name for name in ("goal", "assist") if pd.notna(row[f"{name}s"])]
    scoring = " and ".join(counted(int(row[f"{name}s"]), name) for name in known)
    return f"{sentence}, with {scoring} at all strengths." if scoring else f"{sentence}."
