"""Screen 3: which metric deserves trust?"""

from collections.abc import Sequence
from functools import partial
from typing import Any, ClassVar

import pandas as pd
from textual.binding import BindingType

from hockeytui.analysis.research.backtest_table import backtest_table
from hockeytui.analysis.research.correlation_layouts import (
    correlation_matrix,
    latest_rounds,
    with_metric_labels,
)
from hockeytui.analysis.research.correlations_table import correlations_table
from hockeytui.analysis.research.metric_values import MEASURES
from hockeytui.analysis.research.rounds_table import ROUND_MEASURES, rounds_table
from hockeytui.analysis.research.top_fifty_table import top_fifty_table
from hockeytui.app.explorer import Explorer
from hockeytui.app.navigation import key
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term, term
from hockeytui.core.library import Library
from hockeytui.core.shading import signed_shades
from hockeytui.questions.links import Link
from hockeytui.questions.part import Part, of_season, table_part
from hockeytui.questions.question import Question
from hockeytui.questions.scatter_question import Correlation
from models.metrics import get_metric, metric_names

_REGULAR_MINUTES = 300.0
_GAMES_FOR_REGULARS = 200


def _top_fifty(library: Library, filters: Filters) -> pd.DataFrame:
    return with_metric_labels(top_fifty_table(library, filters)).query("n > 0")


def _matrix_terms(_: pd.DataFrame) -> dict[str, Term]:
    terms = {"metric_label": term("metric")}
    for name in MEASURES:
        terms[name] = Term(term(name).heading, ".2f", f"Correlation with: {term(name).meaning}")
        terms[f"{name}_n"] = Term("of", "count", f"The players behind {term(name).heading}.")
    return terms


def _matrix_columns(matrix: pd.DataFrame) -> list[str]:
    cells = [column for name in MEASURES if matrix[name].notna().any() for column in (name, f"{name}_n")]
    return ["metric_label", "group", "n", *(column for column in cells if column in matrix)]


def _scatter_link(asked: Question[None], row: pd.Series, column: str) -> Link:
    """With the same players as in the cell."""
    measure = column if column in MEASURES else "points"
    return Link(
        "scatter", Correlation(row["group"], row["basis"], row["metric"], measure), asked.filters.given()
    )


def _rounds(measure: str) -> Part:
    return table_part(
        "rounds",
        f"By round: {measure}" if measure == ROUND_MEASURES[0] else measure,
        query=of_season(partial(latest_rounds, measure=measure)),
        shown=("metric", "group", "round", "r", "r_low", "r_high", "n"),
        exported=of_season(rounds_table),
        note="Running totals against the end of the latest season. K: defence.",
    )


class CorrelationsScreen(Explorer):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("A", "fit_all", "Fit every metric but the slow ones", "all metrics")
    ]

    def choices(self, name: str) -> Sequence[str]:
        fewer = {"basis": ("totals", "per60"), "kind": ("all", "forwards", "defence")}
        return fewer.get(name) or super().choices(name)

    def change(self, **changes: Any) -> None:
        """Rates of players who hardly played are noise, so per 60 starts with a least ice time."""
        games = sum(entry.games_with_ice_time for entry in self.status.entries)
        least = {"totals": 0.0, "per60": _REGULAR_MINUTES if games >= _GAMES_FOR_REGULARS else 0.0}
        if changes.get("basis") in least and self.filters.min_toi in least.values():
            changes.setdefault("min_toi", least[changes["basis"]])
        super().change(**changes)

    def action_fit_all(self) -> None:
        self.fit([name for name in metric_names() if not get_metric(name).slow])


def create() -> Explorer:
    matrix = table_part(
        "correlations",
        "Tables",
        query=of_season(correlation_matrix),
        shown=_matrix_columns,
        link=_scatter_link,
        terms=_matrix_terms,
        shades=lambda frame: signed_shades(frame, list(MEASURES), full=1),
        exported=of_season(correlations_table),
        note="Enter: scatter and interval. b: per 60. R: by rank. Mere counts score well.",
    )
    top = table_part(
        "top-fifty",
        query=of_season(_top_fifty),
        shown=("metric", "defencemen", "n", "leaders"),
        ignoring=("team", "kind"),
    )
    fair = table_part(
        "backtest",
        query=of_season(lambda library, filters: with_metric_labels(backtest_table(library, filters))),
        shown=(
            "metric",
            "unit",
            "group",
            "figure",
            "r",
            "vs_corsi",
            "reliability",
            "r_low",
            "r_high",
            "slope",
            "n",
            "note",
        ),
        shades=lambda frame: signed_shades(frame, ["r"]) | signed_shades(frame, ["reliability"], full=1),
        exported=of_season(backtest_table),
        empty="There are too few games with ice time to split in half. Press 7 to add more.",
        needs_ice_time=True,
    )
    parts = [
        matrix,
        fair,
        table_part("prediction-test", "Game forecasts", needs_ice_time=True),
        table_part("prediction-bins", "Their calibration", needs_ice_time=True),
        top,
        *map(_rounds, ROUND_MEASURES),
        table_part("xg-calibration", "xG"),
    ]
    return CorrelationsScreen(parts, "correlations", {"basis": "totals"})
