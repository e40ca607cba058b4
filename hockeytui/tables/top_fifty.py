"""`--table top-fifty`."""

from hockeytui.filters import SCOPE_FILTERS
from hockeytui.queries.correlations import top_fifty_table
from hockeytui.tables import CHOSEN_MODEL, Table

TABLE = Table(
    "Top 50",
    "The defencemen among each metric's best 50 skaters",
    top_fifty_table,
    shown=("basis", "metric", "defencemen", "n", "leaders"),
    needs=(CHOSEN_MODEL, "irl-dk", "si"),
    compares_models=True,
    filters=(*SCOPE_FILTERS, "team", "kind", "min_toi", "basis"),
)
