"""`--table coverage`."""

from hockeytui.queries.coverage import coverage_table
from hockeytui.tables import Table

TABLE = Table(
    "Coverage",
    "What each game has, and what was repaired or left out",
    coverage_table,
    shown=(
        "game_id",
        "date",
        "away",
        "home",
        "status",
        "events",
        "toi_source",
        "manpower_agreement_pct",
        "reason",
        "repairs",
        "sources",
    ),
    needs=(),
    filters=("team", "search"),
)
