"""`--table backtest`."""

from hockeytui.queries.backtest import backtest_table
from hockeytui.tables import Table

TABLE = Table(
    "Fair test",
    "Odd-even reliability, and how well the first half predicts the second half's 5v5 goal difference",
    backtest_table,
    shown=(
        "unit",
        "group",
        "metric",
        "figure",
        "r",
        "r_low",
        "r_high",
        "vs_corsi",
        "reliability",
        "slope",
        "n",
        "note",
    ),
    needs=("backtest",),
    filters=("kind",),
)
