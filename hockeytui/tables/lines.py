"""`--table lines`."""

from hockeytui.queries.lines import lines_table
from hockeytui.tables import CHOSEN_MODEL, OF_SKATERS, Table

TABLE = Table(
    "Lines",
    "A row for every three skaters who shared the ice for one team",
    lines_table,
    shown=(
        "player1",
        "player2",
        "player3",
        "team",
        "kind",
        "toi_seconds",
        "impact_net_per60",
        "projected_net_per60",
        "chemistry",
        "cf_pct",
        "xgf_pct",
        "gf_pct",
    ),
    needs=(CHOSEN_MODEL, "xg", "ratings"),
    filters=OF_SKATERS,
)
