"""`--table pairs`."""

from hockeytui.queries.pairs import pairs_table
from hockeytui.tables import CHOSEN_MODEL, OF_SKATERS, Table

TABLE = Table(
    "Pairs",
    "A row for every two skaters who shared the ice for one team",
    pairs_table,
    shown=(
        "player1",
        "player2",
        "team",
        "kind",
        "toi_seconds",
        "impact_net",
        "impact_net_per60",
        "projected_net_per60",
        "chemistry",
        "cf_pct",
        "xgf_pct",
        "gf_pct",
    ),
    needs=(CHOSEN_MODEL, "xg", "ratings"),
    filters=(*OF_SKATERS, "min_share", "without", "watched"),
)
