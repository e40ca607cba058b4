"""A skater's card as a brief, for `hockeytui player` and the printed page."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from hockeytui.analysis.careers import career_layout as layout
from hockeytui.analysis.careers.career import RatedSeason, rated_season
from hockeytui.analysis.careers.career_brief import career_caveats, career_parts, comparables_listings
from hockeytui.analysis.careers.outlook import outlook_sentences, who_he_is
from hockeytui.analysis.careers.value_parts import value_parts
from hockeytui.analysis.common.scope_words import scope_details
from hockeytui.analysis.common.short_times import RATES_NOTE
from hockeytui.analysis.common.strengths import AT_STRENGTH
from hockeytui.analysis.players.player_card import choice_lines
from hockeytui.analysis.players.profile import player_row, skater_standing, steady_teammates
from hockeytui.core.brief import Brief, Figure, Listing
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.text import counted

_PARTNERS_SHOWN = 8
_PARTNER_COLUMNS = ("partner", "toi_seconds", "impact_net_per60", "xgf_pct", "lift_given", "lift_received")
_IMPACT_CAVEAT = "Direct and Net/60 are the model's impact in goals, and are not adjusted for his company."
_PARTNER_CAVEATS = (
    f"Times are in minutes. {RATES_NOTE}",
    "A lift is adjusted: the change in goals per 60 at 5v5 with one in place of the other's usual linemates.",
)


def player_brief(library: Library, filters: Filters, player_id: str) -> Brief:
    rated = rated_season(library, filters, player_id)
    value = value_parts(library, filters, player_id)
    strength = AT_STRENGTH[filters.strength]
    findings = [
        _scoring(player_row(library, replace(filters, strength="all"), player_id)),
        *outlook_sentences(rated, value),
        *(
            f"{name} {strength}: {text}."
            for name, text in choice_lines(player_row(library, filters, player_id))
        ),
    ]
    mates = steady_teammates(library, filters, player_id)
    parts = [
        *career_parts(library, filters, rated),
        *_value_parts(rated, value),
        skater_standing(library, filters, player_id).listing(),
        Listing(
            "partners",
            f"Partners {strength}",
            mates,
            _PARTNER_COLUMNS,
            most_rows=_PARTNERS_SHOWN,
            half_width=True,
        ),
        *comparables_listings(library, filters, rated),
    ]
    caveats = [*career_caveats(filters, rated), _IMPACT_CAVEAT, *(_PARTNER_CAVEATS if len(mates) else ())]
    details = [*who_he_is(rated), *scope_details(library, filters)]
    return Brief(rated.player["label"], details, findings, parts, caveats)


def _value_parts(rated: RatedSeason, value: pd.DataFrame) -> Iterator[Listing | Figure]:
    if rated.profile is not None:
        season = str(rated.view.entry.key)
        title = f"Each part of his game, {season}"
        yield Listing("parts", title, value, layout.PART_COLUMNS, layout.HEADINGS, half_width=True)
        yield Figure(layout.parts_ranking(rated.profile, season))


def _scoring(row: pd.Series) -> str:
    sentence = f"He played {counted(row['games'], 'game')}"
    if pd.notna(row["toi_seconds"]):
        sentence += f" and {counted(round(row['toi_seconds'] / 60), 'minute')}"
    known = [name for name in ("goal", "assist") if pd.notna(row[f"{name}s"])]
    scoring = " and ".join(counted(int(row[f"{name}s"]), name) for name in known)
    return f"{sentence} in all, with {scoring}." if scoring else f"{sentence}."
