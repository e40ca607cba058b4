"""`--table players`."""

from hockeytui.queries.players import players_table
from hockeytui.tables import CHOSEN_MODEL, OF_SKATERS, Table

TABLE = Table(
    "Players",
    "A row for each skater, all his teams together",
    players_table,
    shown=(
        "label",
        "team",
        "position",
        "games",
        "toi_seconds",
        "rating_net",
        "rating_offence",
        "rating_defence",
        "direct_impact",
        "impact_net_per60",
        "goals",
        "assists",
        "points",
        "cf_pct",
        "xgf_pct",
        "gf_pct",
        "pdo",
    ),
    needs=(CHOSEN_MODEL, "xg", "ratings"),
    filters=(*OF_SKATERS, "watched", "salaries"),
)
