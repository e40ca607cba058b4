"""`--table partners`."""

from hockeytui.queries.partners import partners_table
from hockeytui.tables import CHOSEN_MODEL, Table

TABLE = Table(
    "Partners",
    "Each skater with each teammate in average company; with --player, one skater with the whole league",
    partners_table,
    shown=(
        "label",
        "partner",
        "partner_team",
        "partner_position",
        "together_seconds",
        "neutral_net_per60",
        "lift_received",
        "lift_given",
        "chemistry",
    ),
    needs=(CHOSEN_MODEL, "ratings"),
    filters=("team", "player", "kind", "min_toi"),
)
