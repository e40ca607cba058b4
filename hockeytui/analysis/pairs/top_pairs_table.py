"""The table `top-pairs`: the pairs paper's Tables 3 and 4."""

import pandas as pd

from hockeytui.analysis.pairs.pairs_table import all_pairs
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.selection import select_rows
from hockeytui.core.table import OF_SKATERS, Table

KINDS = ("forwards", "defence", "mixed")
_OF_PLAYER = ("_id", "", "_position", "_goals", "_assists", "_plus_minus")
_TOP_COLUMNS = [
    *("season", "model", "strength", "kind", "place", "team"),
    *(f"player{number}{part}" for number in (1, 2) for part in _OF_PLAYER),
    *("impact_total", "toi_seconds", "toi_source", "impact_net", "net_place", "direct_impact"),
    *("league", "playoffs"),
]


def top_pairs_table(library: Library, filters: Filters, each: int = 5) -> pd.DataFrame:
    """Tables 3 and 4: the best of each kind by total impact, with their place in the league by net impact."""
    pairs = all_pairs(library, filters).dropna(subset="impact_total")
    places = (
        pairs.groupby("kind")[["impact_total", "impact_net"]].rank(method="min", ascending=False).astype(int)
    )
    pairs = select_rows(
        library, pairs.assign(place=places["impact_total"], net_place=places["impact_net"]), filters
    )
    pairs = pairs.assign(order=pd.Index(KINDS).get_indexer(pd.Index(pairs["kind"]))).sort_values(
        ["order", "place"]
    )
    return pairs.groupby("kind").head(each)[_TOP_COLUMNS].reset_index(drop=True)


_TERMS = {
    "place": Term("Place", "count", "Place by total impact among pairs of this kind."),
    "net_place": Term("Net place", "count", "Place by net impact among pairs of this kind."),
}

TABLE = Table(
    "Top pairs",
    "The best pairs of each kind by total impact, as in the pairs paper",
    top_pairs_table,
    shown=(
        "kind", "player1", "player1_goals", "player1_assists", "player1_plus_minus", "player2",
        "player2_goals", "player2_assists", "player2_plus_minus", "team", "impact_total", "toi_seconds",
        "impact_net", "net_place",
    ),
    filters=(*OF_SKATERS, "min_share", "without", "watched"),
    terms=_TERMS,
)  # fmt: skip
