"""`--table fit`."""

from hockeytui.queries.model import fit_table
from hockeytui.tables import Table

TABLE = Table(
    "Held-out fit",
    "How well each reward and reference policy imitates games that it was not fitted to",
    fit_table,
    shown=("reward", "nll", "mhd", "mhd_floor", "beta", "iterations", "converged", "unseen", "decisions"),
    needs=("policies",),
)
