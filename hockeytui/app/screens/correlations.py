"""Screen 3: which metric deserves trust?"""

from collections.abc import Sequence
from functools import partial
from typing import Any, ClassVar

import pandas as pd
from textual.binding import BindingType

from hockeytui.analysis.research.backtest_table import backtest_table
from hockeytui.analysis.research.correlations_table import correlations_table
from hockeytui.analysis.research.metric_values import MEASURES, metric_labels
from hockeytui.analysis.research.rounds_table import ROUND_MEASURES, rounds_table
from hockeytui.analysis.research.top_fifty_table import top_fifty_table
from hockeytui.app import plots
from hockeytui.app.explorer import Explorer
from hockeytui.app.navigation import Link, key
from hockeytui.app.sheet import SCOPE, SEASON, Query, Sheet, signed_shades, table_sheet
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term, term
from hockeytui.core.library import Library
from models.metrics import get_metric, metric_names

_REGULAR_MINUTES, _GAMES_FOR_REGULARS = 300.0, 200


def _labelled(query: Query) -> Query:
    def load(library: Library, filters: Filters) -> pd.DataFrame:
        table = query(library, filters)
        return table.assign(metric=table["metric"].map(metric_labels()))

    return load


def _matrix(library: Library, filters: Filters) -> pd.DataFrame:
    """The paper's layout: a row for each group and metric, a column for each measure."""
    cells = correlations_table(library, filters)
    rows = cells.drop_duplicates(["group", "basis", "metric"])[["metric", "group", "basis"]].reset_index(
        drop=True
    )
    values = pd.DataFrame(cells["r"].to_numpy(float).reshape(-1, len(MEASURES)), columns=list(MEASURES))
    players = cells["n"].to_numpy(int).reshape(-1, len(MEASURES)).max(axis=1)
    return pd.concat([rows, values], axis=1).assign(
        metric_label=rows["metric"].map(metric_labels()), n=players
    )


def _matrix_terms(_: pd.DataFrame) -> dict[str, Term]:
    return {"metric_label": term("metric")} | {
        name: Term(term(name).heading, ".2f", f"Correlation with: {term(name).meaning}") for name in MEASURES
    }


def _scatter_link(row: pd.Series, column: str) -> Link:
    return Link(
        "scatter", (row["group"], row["basis"], row["metric"], column if column in MEASURES else "points")
    )


def _rounds(measure: str) -> Sheet:
    def load(library: Library, filters: Filters) -> pd.DataFrame:
        table = _labelled(rounds_table)(library, filters)
        latest = table[(table["measure"] == measure) & (table["season"] == table["season"].max())]
        return latest[latest["group"] == next(iter(latest["group"]), "")]

    return table_sheet(
        "rounds",
        f"By round: {measure}" if measure == ROUND_MEASURES[0] else measure,
        load=load,
        columns=("metric", "group", "round", "r", "r_low", "r_high", "n"),
        plot=partial(plots.rounds, measure=measure),
        exported=rounds_table,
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
        games = sum(entry.games_with_ice_time for entry in self.standing.entries)
        least = {"totals": 0.0, "per60": _REGULAR_MINUTES if games >= _GAMES_FOR_REGULARS else 0.0}
        if changes.get("basis") in least and self.filters.min_toi in least.values():
            changes.setdefault("min_toi", least[changes["basis"]])
        super().change(**changes)

    def action_fit_all(self) -> None:
        self.fit([name for name in metric_names() if not get_metric(name).slow])


def create() -> Explorer:
    matrix = table_sheet(
        "correlations",
        "Tables",
        load=_matrix,
        columns=("metric_label", "group", *MEASURES, "n"),
        link=_scatter_link,
        terms=_matrix_terms,
        shades=lambda frame: signed_shades(frame, list(MEASURES), full=1),
        exported=correlations_table,
        note="Enter: scatter and interval. b: per 60. R: by rank. Mere counts score well.",
    )
    top = table_sheet(
        "top-fifty",
        load=lambda library, filters: _labelled(top_fifty_table)(library, filters).query("n > 0"),
        columns=("metric", "defencemen", "n", "leaders"),
        filters=(*SCOPE, "min_toi", "basis"),
    )
    fair = table_sheet(
        "backtest",
        load=_labelled(backtest_table),
        columns=(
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
        filters=(SEASON[0], "kind"),
        shades=lambda frame: signed_shades(frame, ["r"]) | signed_shades(frame, ["reliability"], full=1),
        exported=backtest_table,
        empty="There are too few games with ice time to split in half. Press 7 to add more.",
        needs_ice_time=True,
    )
    sheets = [
        matrix,
        fair,
        top,
        *map(_rounds, ROUND_MEASURES),
        table_sheet("xg-calibration", "xG", filters=SEASON[:1], plot=plots.calibration),
    ]
    return CorrelationsScreen(sheets, "correlations", {"basis": "totals"})
