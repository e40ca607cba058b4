"""`--table top-pairs`."""

from hockeytui.queries.pair_figures import top_pairs_table
from hockeytui.tables import OF_SKATERS, Table

TABLE = Table(
    "Top pairs",
    "The best pairs of each kind by total impact, as in the pairs paper",
    top_pairs_table,
    shown=(
        "kind",
        "player1",
        "player1_goals",
        "player1_assists",
        "player1_plus_minus",
        "player2",
        "player2_goals",
        "player2_assists",
        "player2_plus_minus",
        "team",
        "impact_total",
        "toi_seconds",
        "impact_net",
        "net_place",
    ),
    filters=(*OF_SKATERS, "min_share", "without", "watched"),
)
