"""A skater's card as a brief, for `hockeytui player` and the printed page."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from hockeytui.analysis.careers import career_layout as layout
from hockeytui.analysis.careers.career import RatedSeason, rated_season
from hockeytui.analysis.careers.career_brief import career_caveats, career_parts, comparables_listings
from hockeytui.analysis.careers.gaps import gaps_of
from hockeytui.analysis.careers.outlook import outlook_sentences, who_it_is
from hockeytui.analysis.careers.value_parts import value_parts
from hockeytui.analysis.common.scope_words import scope_details
from hockeytui.analysis.common.strengths import AT_STRENGTH
from hockeytui.analysis.games.breakdown import games_table
from hockeytui.analysis.players.player_card import choice_lines
from hockeytui.analysis.players.profile import player_row, skater_standing, steady_teammates
from hockeytui.core.brief import Brief, Figure, Listing
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.small_samples import RATES_NOTE
from hockeytui.core.subjects import Subject
from hockeytui.core.text import counted

_PARTNERS_SHOWN = 8
_PARTNER_COLUMNS = ("partner", "toi_seconds", "impact_net_per60", "xgf_pct", "lift_given", "lift_received")
_IMPACT_CAVEAT = "Direct and Net/60 are the model's impact in goals, and are not adjusted for company."
_PARTNER_CAVEATS = (
    f"Times are in minutes. {RATES_NOTE}",
    "A lift is adjusted: the change in goals per 60 at 5v5 with one in place of the other's usual linemates.",
)


def player_brief(library: Library, filters: Filters, player_id: str) -> Brief:
    rated = rated_season(library, filters, player_id)
    value = value_parts(library, filters, player_id)
    strength = AT_STRENGTH[filters.strength]
    whole = player_row(library, replace(filters, strength="all"), player_id)
    findings = [
        _scoring(whole, _timed_games(library, filters, player_id)),
        *gaps_of(library, filters, player_id).missing_games(),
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
    details = [*who_it_is(rated), *scope_details(library, filters)]
    return Brief(rated.player["label"], details, findings, parts, caveats)


def _value_parts(rated: RatedSeason, value: pd.DataFrame) -> Iterator[Listing | Figure]:
    if rated.profile is not None:
        season = str(rated.view.entry.key)
        title = f"Each part of the game, {season}"
        yield Listing("parts", title, value, layout.PART_COLUMNS, layout.HEADINGS, half_width=True)
        yield Figure(layout.parts_ranking(rated.profile, season))


def _timed_games(library: Library, filters: Filters, player_id: str) -> int:
    games = games_table(library, replace(filters, strength="all"), Subject((player_id,)))
    return int(games["toi_seconds"].notna().sum())


def _scoring(row: pd.Series, timed_games: int) -> str:
    sentence = f"{row['short']} played {counted(row['games'], 'game')}"
    known = [name for name in ("goal", "assist") if pd.notna(row[f"{name}s"])]
    if known:
        sentence += ", with " + " and ".join(counted(int(row[f"{name}s"]), name) for name in known)
    if pd.isna(row["toi_seconds"]):
        return f"{sentence}."
    minutes = counted(round(row["toi_seconds"] / 60), "minute")
    if timed_games < row["games"]:
        return f"{sentence}. Ice time is known for only {timed_games} of them, and comes to {minutes}."
    return f"{sentence}, in {minutes}."
