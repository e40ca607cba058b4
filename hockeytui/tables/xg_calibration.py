"""`--table xg-calibration`."""

from hockeytui.filters import SCOPE_FILTERS
from hockeytui.queries.goalies import calibration_table
from hockeytui.tables import CHOSEN_MODEL, Table

TABLE = Table(
    "Calibration of expected goals",
    "Expected against actual scoring rates, on games that the model did not learn from",
    calibration_table,
    shown=("season", "tenth", "n", "expected_rate", "scored_rate", "auc"),
    needs=(CHOSEN_MODEL, "xg"),
    filters=SCOPE_FILTERS,
)
