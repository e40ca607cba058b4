"""The pairs table: a row for every two skaters who shared the ice for one team."""

import pandas as pd

from hockeytui.analysis.common.data_gaps import NO_ICE_TIME
from hockeytui.analysis.pairs.pair_charts import pair_charts
from hockeytui.analysis.pairs.pair_figures import pair_figures
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.one_team import with_team_figures
from hockeytui.core.scales import RATE, Scale
from hockeytui.core.selection import select_rows
from hockeytui.core.subjects import Subject
from hockeytui.core.table import CHOSEN_MODEL, OF_SKATERS, Table


def all_pairs(library: Library, filters: Filters) -> pd.DataFrame:
    """Every pair with time together within the filters' scope, best net impact first."""
    key = ("pairs", filters.scope, filters.without)
    steps = (filters.model, "xg", "ratings")
    return library.cached(filters, key, lambda: pair_figures(library, filters), steps)


def league_pairs(library: Library, filters: Filters) -> pd.DataFrame:
    """`all_pairs`, where the chosen team's players are apart only in their games for that team."""
    return with_team_figures(library, filters, all_pairs)


def pairs_table(library: Library, filters: Filters) -> pd.DataFrame:
    return select_rows(library, league_pairs(library, filters), filters)


_TERMS = {
    "pair": Term("Pair", "text", "Two skaters on one team."),
    "playerN_without_toi_seconds": Term(
        "TOI apart", "minutes", "That player's time without the other: minutes on screen, seconds in exports."
    ),
    "playerN_without_for": Term(
        "For apart", "+.1f", "Impact for, in goals, with that player on the ice and not the other."
    ),
    "playerN_without_against": Term(
        "Against apart", "+.1f", "Impact against, in goals, with that player on the ice and not the other."
    ),
    "playerN_without_net": Term(
        "Net apart", "+.1f", "Net impact, in goals, with that player on the ice and not the other."
    ),
    "playerN_without_net_per60": Term(
        "Apart/60",
        "+.2f",
        "That player's net impact without the other, in goals per 60 minutes.",
        Scale(rests_on="playerN_without_toi_seconds"),
    ),
    "playerN_share_pct": Term(
        "Share%", ".0f", "Percent of that player's time that was spent with the other.", RATE
    ),
}


def _warnings(library: Library, filters: Filters) -> list[str]:
    entries = library.entries(filters, with_plays=False)
    return [] if any(entry.games_with_ice_time for entry in entries) else [NO_ICE_TIME]


TABLE = Table(
    "Pairs",
    "A row for every two skaters who shared the ice for one team",
    pairs_table,
    shown=(
        "player1", "player2", "team", "kind", "toi_seconds", "impact_net", "impact_net_per60",
        "projected_net_per60", "chemistry", "cf_pct", "xgf_pct", "gf_pct",
    ),
    needs=(CHOSEN_MODEL, "xg", "ratings"),
    filters=(*OF_SKATERS, "min_share", "without", "watched"),
    terms=_TERMS,
    charts=pair_charts,
    warnings=_warnings,
)  # fmt: skip


def pair_row(library: Library, filters: Filters, pair: Subject) -> pd.Series | None:
    """Their row of the pairs table, for the team with which they played most; None without time together."""
    pairs = all_pairs(library, filters)
    theirs = pairs["player1_id"].isin(pair.ids) & pairs["player2_id"].isin(pair.ids)
    if pair.team:
        theirs &= pairs["team"] == pair.team
    return pairs.iloc[int(pairs["toi_seconds"].where(theirs).argmax())] if theirs.any() else None
