"""`--table correlations`."""

from hockeytui.filters import SCOPE_FILTERS
from hockeytui.queries.correlations import correlations_table
from hockeytui.tables import CHOSEN_MODEL, Table

TABLE = Table(
    "Correlations",
    "Each metric and null baseline against the standard success measures",
    correlations_table,
    shown=("group", "basis", "metric", "measure", "r", "r_low", "r_high", "n"),
    needs=(CHOSEN_MODEL, "irl-dk", "si"),
    compares_models=True,
    filters=(*SCOPE_FILTERS, "team", "kind", "min_toi", "basis", "method"),
)
