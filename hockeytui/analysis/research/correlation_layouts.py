"""The research tables in the shapes in which the paper prints them."""

import numpy as np
import pandas as pd

from hockeytui.analysis.research.correlations_table import correlations_table
from hockeytui.analysis.research.metric_values import MEASURES, metric_labels
from hockeytui.analysis.research.rounds_table import rounds_table
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library


def with_metric_labels(table: pd.DataFrame) -> pd.DataFrame:
    return table.assign(metric=table["metric"].map(metric_labels()))


def correlation_matrix(library: Library, filters: Filters) -> pd.DataFrame:
    """A row for each group and metric, and a column for each measure.

    A measure that fewer than the row's `n` players have, such as faceoffs won, also has its own `MEASURE_n`.
    """
    cells = correlations_table(library, filters)
    rows = cells[["metric", "group", "basis"]].drop_duplicates(ignore_index=True)
    # The cells of one row are consecutive, in the order of MEASURES.
    correlations = cells["r"].to_numpy(float).reshape(-1, len(MEASURES))
    players = cells["n"].to_numpy(int).reshape(-1, len(MEASURES))
    matrix = pd.concat([rows, pd.DataFrame(correlations, columns=list(MEASURES))], axis=1)
    most = players.max(axis=1, initial=0)
    fewer = (players < most[:, None]) & ~np.isnan(correlations)
    own_counts = {f"{name}_n": players[:, at] for at, name in enumerate(MEASURES) if fewer[:, at].any()}
    return matrix.assign(metric_label=rows["metric"].map(metric_labels()), n=most, **own_counts)


def latest_rounds(library: Library, filters: Filters, measure: str) -> pd.DataFrame:
    """One panel of the paper's Figure 1: a measure, in the latest season, for the first group of players."""
    table = rounds_table(library, filters)
    latest = table[(table["measure"] == measure) & table["season"].isin(table["season"].tail(1))]
    first_group = next(iter(latest["group"]), "")
    return latest[latest["group"] == first_group]
