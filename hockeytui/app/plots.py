"""The terminal plots. Series differ in their marker as well as their colour."""

from __future__ import annotations

from itertools import cycle
from typing import TYPE_CHECKING, Any, cast

import numpy as np
import pandas as pd

from hockeytui.core.text import printable, surname

if TYPE_CHECKING:
    from textual_plotext import Plot

# These read on light and dark backgrounds.
_BLUE, _ORANGE = (60, 140, 230), (230, 130, 30)
_COLOURS = (
    _BLUE,
    _ORANGE,
    (40, 165, 100),
    (200, 80, 170),
    (215, 70, 70),
    (130, 110, 225),
    (20, 165, 175),
    (140, 140, 140),
)
_MARKERS = "•+x*o#=~^%@&"
_MOST_POINTS, _LEGEND_SHARE = 400, 0.3


def _line(plot: Plot, x: pd.Series, y: pd.Series, **style: Any) -> None:
    known = np.flatnonzero(np.isfinite(x.to_numpy(float)) & np.isfinite(y.to_numpy(float)))
    if len(known):
        known = known[np.unique(np.linspace(0, len(known) - 1, _MOST_POINTS).round().astype(int))]
        style = {"marker": "braille", "color": _BLUE} | style
        plot.plot(x.iloc[known].tolist(), y.iloc[known].tolist(), **style)


def _lines(plot: Plot, series: dict[str, tuple[pd.Series, pd.Series]]) -> None:
    """The first is drawn last, so that nothing hides it."""
    styled = zip(series.items(), cycle(_COLOURS), cycle(("braille", *_MARKERS)))
    for (label, (x, y)), colour, marker in reversed(list(styled)):
        _line(plot, x, y, color=colour, marker=marker, label=printable(label))


def _two_panels(plot: Plot) -> list[Plot]:
    plot.subplots(1, 2)
    return [cast("Plot", plot.subplot(1, column)) for column in (1, 2)]


def _whole_number_ticks(plot: Plot, last: int) -> None:
    ticks = np.unique(np.linspace(1, max(last, 1), 5).round().astype(int)).tolist()
    plot.xticks(ticks, [str(tick) for tick in ticks])


def objective(plot: Plot, curve: list[float], title: str) -> None:
    plot.title(
        printable(f"{title}: objective by iteration") if curve else "The objective appears here during a fit"
    )
    _line(plot, pd.Series(range(1, len(curve) + 1)), pd.Series(curve))
    if curve:
        _whole_number_ticks(plot, len(curve))


def running_total(plot: Plot, games: pd.DataFrame) -> None:
    number, on_ice = pd.Series(range(1, len(games) + 1)), games["running_net"].notna().any()
    plot.title(f"{'Net' if on_ice else 'Direct'} impact so far, by game")
    _line(plot, number, games["running_net"] if on_ice else games["direct_impact"].cumsum())
    _whole_number_ticks(plot, len(games))


def scatter(plot: Plot, points: pd.DataFrame, x_title: str, y_title: str) -> None:
    x, ends = points["metric_value"], points.sort_values("metric_value").iloc[[0, -1]]
    _line(plot, ends["metric_value"], ends["on_line"], color=_COLOURS[-1])
    plot.scatter(x.tolist(), points["measure_value"].tolist(), marker="braille", color=_BLUE)
    for point in points[points["outlier"]].itertuples():
        name, on_left = printable(surname(point.label)), point.metric_value < (x.min() + x.max()) / 2
        label = f"◆{name}" if on_left else f"{name}◆"
        plot.text(
            label,
            point.metric_value,
            point.measure_value,
            color=_ORANGE,
            background="default",
            alignment="left" if on_left else "right",
        )
    plot.title(f"{y_title} (up) against {x_title} (across)")


def rounds(plot: Plot, table: pd.DataFrame, measure: str) -> None:
    target = "its own season total" if measure == "auto" else f"season {measure}"
    plot.title(f"Correlation with {target}, by round")
    _lines(plot, {metric: (rows["round"], rows["r"]) for metric, rows in table.groupby("metric", sort=False)})
    last = int(table["round"].max())
    _whole_number_ticks(plot, last)
    plot.xlim(1 - _LEGEND_SHARE * last, last)  # the legend would hide the early rounds, where metrics differ


def calibration(plot: Plot, table: pd.DataFrame) -> None:
    plot.title("Scored (up) against expected (across)")
    _line(plot, table["expected_rate"], table["expected_rate"], color=_COLOURS[-1])
    plot.scatter(table["expected_rate"].tolist(), table["scored_rate"].tolist(), marker="•", color=_BLUE)


def shared_time(plot: Plot, table: pd.DataFrame) -> None:
    seasons = dict(list(table.groupby("season")))
    left, right = _two_panels(plot)
    left.title("CDF, by log₁₀ minutes")
    _lines(left, {name: (np.log10(rows["toi_seconds"] / 60), rows["cdf"]) for name, rows in seasons.items()})
    right.title("log₁₀ CCDF, by minutes")
    tails = {name: rows[rows["ccdf"] > 0] for name, rows in seasons.items()}
    _lines(right, {name: (rows["toi_seconds"] / 60, np.log10(rows["ccdf"])) for name, rows in tails.items()})


def time_bins(plot: Plot, table: pd.DataFrame) -> None:
    rows = table[(table["season"] == table["season"].max()) & (table["figure"] == "total")]
    kinds = dict(list(rows.groupby("kind")))
    first = next(iter(kinds.values()), rows)
    left, right = _two_panels(plot)
    left.title("Impact/min, by log₂ minutes")
    _lines(left, {name: (np.log2(first["from_minutes"]), first[name]) for name in ("median", "p75", "p90")})
    right.title("Median, by kind")
    _lines(right, {kind: (np.log2(part["from_minutes"]), part["median"]) for kind, part in kinds.items()})


def time_together(plot: Plot, table: pd.DataFrame) -> None:
    titles = {"total_per_minute_ewma": "Impact/min, by fraction", "together_ratio_ewma": "Together ÷ apart"}
    for panel, (column, title) in zip(_two_panels(plot), titles.items(), strict=True):
        panel.title(title)
        _lines(
            panel, {name: (rows["fraction_together"], rows[column]) for name, rows in table.groupby("season")}
        )
