"""The table `xg-calibration`: expected goals against how often shots scored."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from hockeytui.analysis.shots.chances import required_xg
from hockeytui.core.charts import Chart, Curve, charts_from, curves_chart
from hockeytui.core.filters import SCOPE_FILTERS, Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.seasons import labelled, rows_by_season
from hockeytui.core.table import CHOSEN_MODEL, Table
from models.evaluation.calibration import calibration_bins

_CALIBRATION_BINS = 10


def calibration_table(library: Library, filters: Filters) -> pd.DataFrame:
    """Each season's unblocked attempts in tenths by expected goals, beside how often they scored."""
    from models.metrics.eg.expected_goals import accuracy

    parts = []
    for view in library.views(filters):
        xg = np.where(filters.scope.events(view.season), required_xg(view), np.nan)
        table = calibration_bins(xg, view.season.is_type("goal"), _CALIBRATION_BINS)
        auc = accuracy(view.season, xg)["auc"]
        table = table.rename_axis("tenth").reset_index().assign(auc=auc)
        parts.append(labelled(table.astype({"auc": float}), [view.entry], strength=filters.strength))
    return pd.concat(parts, ignore_index=True)


_TERMS = {
    "tenth": Term(
        "Tenth",
        "count",
        "Unblocked attempts in ten equal groups, from the least likely to score to the most.",
    ),
    "expected_rate": Term("Expected", ".3f", "Mean expected goals per attempt."),
    "scored_rate": Term("Scored rate", ".3f", "Goals per attempt."),
    "auc": Term(
        "AUC",
        ".3f",
        "The chance that a goal is rated above an attempt that did not score, over the whole season, held"
        " out. 0.5 is a guess.",
    ),
}


@charts_from("expected_rate", "scored_rate")
def _charts(frame: pd.DataFrame) -> Iterator[Chart]:
    scored = [
        Curve(season or "scored", rows["expected_rate"], rows["scored_rate"], joined=False)
        for season, rows in rows_by_season(frame).items()
    ]
    return curves_chart(
        "Scored against expected",
        "Each point is a tenth of the unblocked attempts. A calibrated model puts them on the line.",
        [*scored, Curve("calibrated", frame["expected_rate"], frame["expected_rate"])],
        x_title="Expected goals per attempt",
        y_title="Goals per attempt",
    )


TABLE = Table(
    "Calibration of expected goals",
    "Expected against actual scoring rates, on games that the model did not learn from",
    calibration_table,
    shown=("season", "tenth", "n", "expected_rate", "scored_rate", "auc"),
    needs=(CHOSEN_MODEL, "xg"),
    filters=SCOPE_FILTERS,
    terms=_TERMS,
    charts=_charts,
)
