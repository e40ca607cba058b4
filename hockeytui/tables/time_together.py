"""`--table time-together`."""

from hockeytui.queries.pair_figures import time_together_table
from hockeytui.tables import OF_SKATERS, Table

TABLE = Table(
    "Impact by fraction together",
    "Together against apart in the same games: the pairs paper's Figure 3",
    time_together_table,
    shown=(
        "player1",
        "player2",
        "team",
        "fraction_together",
        "total_per_minute",
        "total_per_minute_ewma",
        "together_ratio",
        "together_ratio_ewma",
    ),
    filters=OF_SKATERS,
)
