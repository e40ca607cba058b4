"""`--table shared-time`."""

from hockeytui.queries.pair_figures import shared_time_table
from hockeytui.tables import OF_SKATERS, Table

TABLE = Table(
    "Shared ice time",
    "The distribution of pairs' time together: the pairs paper's Figure 1",
    shared_time_table,
    shown=("season", "toi_seconds", "cdf", "ccdf", "n"),
    filters=OF_SKATERS,
)
