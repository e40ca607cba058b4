"""`--table time-bins`."""

from hockeytui.queries.pair_figures import time_bins_table
from hockeytui.tables import OF_SKATERS, Table

TABLE = Table(
    "Impact by time together",
    "Impact per minute by powers of two of shared time: the pairs paper's Figure 2",
    time_bins_table,
    shown=("season", "figure", "kind", "from_minutes", "to_minutes", "n", "median", "p75", "p90"),
    filters=OF_SKATERS,
)
