"""`--table rounds`."""

from hockeytui.filters import SCOPE_FILTERS
from hockeytui.queries.rounds import rounds_table
from hockeytui.tables import CHOSEN_MODEL, Table

TABLE = Table(
    "Round by round",
    "Each metric's running total against season assists, goals and points, and against its own",
    rounds_table,
    shown=("season", "group", "metric", "measure", "round", "r", "n"),
    needs=(CHOSEN_MODEL, "irl-dk", "si"),
    compares_models=True,
    filters=(*SCOPE_FILTERS, "team", "kind", "min_toi", "method"),
)
