"""`--table actions`."""

from hockeytui.filters import SCOPE_FILTERS
from hockeytui.queries.model import actions_table
from hockeytui.tables import Table

TABLE = Table(
    "Actions",
    "The mean impact of each of the model's actions",
    actions_table,
    shown=("action", "count", "mean_impact"),
    filters=SCOPE_FILTERS,
)
