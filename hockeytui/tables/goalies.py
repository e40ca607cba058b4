"""`--table goalies`."""

from hockeytui.filters import SCOPE_FILTERS
from hockeytui.queries.goalies import goalies_table
from hockeytui.tables import BY_NAME, CHOSEN_MODEL, Table

TABLE = Table(
    "Goalies",
    "Goals saved above expected",
    goalies_table,
    shown=(
        "label",
        "team",
        "games",
        "shots_against",
        "goals_against",
        "xg_against",
        "save_pct",
        "gsax",
        "gsax_per100",
    ),
    needs=(CHOSEN_MODEL, "xg"),
    filters=(*SCOPE_FILTERS, *BY_NAME, "watched"),
)
