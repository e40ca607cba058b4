"""What a chart shows, apart from how it is drawn. A report draws it as SVG, and the app in the terminal."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import wraps
from typing import Any, ClassVar, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

# Charts join these into labels, so they get them as plain text without gaps.
_TEXT = ("label", "short", "player1", "player2", "pair", "team", "group", "kind", "action", "reward")
_SPAN_FOR_POWERS_ALONE = 300  # the ratio of a logarithmic axis's ends
_MOST_TICKS = 8


@dataclass(frozen=True, eq=False)
class Chart:
    title: str
    caption: str


@dataclass(frozen=True, eq=False)
class Ranking(Chart):
    """Bars. With `low` and `high`, dots within their intervals."""

    rows: pd.DataFrame  # label, value, text, tip; optionally low and high


@dataclass(frozen=True, eq=False)
class Scatter(Chart):
    points: pd.DataFrame  # x, y, tip, square (a second kind of point) and label (empty for most)
    x_title: str
    y_title: str
    y_down: bool = False  # so that up is better where less is

    def x_axis(self, values: ArrayLike, left: float, right: float) -> "Axis":
        return Axis(values, left, right)

    def y_axis(self, values: ArrayLike, bottom: float, top: float) -> "Axis":
        return Axis(values, top, bottom) if self.y_down else Axis(values, bottom, top)


@dataclass(frozen=True, eq=False)
class HeatMap(Chart):
    rows: list[str]
    columns: list[str]
    # row and column (positions), shade (-1 to 1), text, tip, plain (neither good nor bad)
    cells: pd.DataFrame


class Curve(NamedTuple):
    label: str
    x: pd.Series
    y: pd.Series
    joined: bool = True  # False for points alone


@dataclass(frozen=True, eq=False)
class Curves(Chart):
    """The first curve is the one that no other may hide."""

    curves: list[Curve]
    x_title: str
    y_title: str
    whole_x: bool = False  # x counts something, so only whole numbers are marked
    log_x: bool = False  # on a logarithmic axis, so every x is positive
    log_y: bool = False

    def x_axis(self, values: ArrayLike, left: float, right: float) -> "Axis":
        return LogAxis(values, left, right) if self.log_x else Axis(values, left, right, self.whole_x)

    def y_axis(self, values: ArrayLike, bottom: float, top: float) -> "Axis":
        return LogAxis(values, bottom, top) if self.log_y else Axis(values, bottom, top)


class Period(NamedTuple):
    name: str
    start: float  # seconds since the opening faceoff
    end: float

    @property
    def title(self) -> str:
        return f"Period {self.name}" if self.name.isdigit() else self.name


@dataclass(frozen=True, eq=False)
class GameChart(Chart):
    """Times are seconds since the opening faceoff. A side is 0 for the visitor and 1 for the home team."""

    teams: list[str]  # by side
    periods: list[Period]
    goals: pd.DataFrame  # time, side, label, tip
    power_plays: pd.DataFrame  # start, end, side


@dataclass(frozen=True, eq=False)
class WinChance(GameChart):
    steps: pd.DataFrame  # time, and value: the home team's chance from then on


@dataclass(frozen=True, eq=False)
class RunningTotals(GameChart):
    steps: list[pd.DataFrame]  # by side: time, and the value from then on
    number_format: str


@dataclass(frozen=True, eq=False)
class ShiftChart(GameChart):
    skaters: pd.DataFrame  # side, slot (such as F1, or empty), label, seconds; in the order to draw
    shifts: pd.DataFrame  # skater (a position among `skaters`), start, end


@dataclass(frozen=True, eq=False)
class ShotMap(Chart):
    """The visitor shoots at the left net, and the home team at the right."""

    ends: list[str]  # by side, what to write at its end
    shots: pd.DataFrame  # x and y in feet from centre ice, side, play (goal, shot or missed shot), xg, tip


class HalfRink(NamedTuple):
    title: str
    figures: str
    # Of places x (n,) and y (m,) in feet: (n, m), above 0 where there is more than usual.
    excess: Callable[[np.ndarray, np.ndarray], np.ndarray]
    more_is_good: bool


@dataclass(frozen=True, eq=False)
class HalfRinks(Chart):
    LEVELS: ClassVar[tuple[float, ...]] = (0.035, 0.09, 0.2)  # of excess, at which the shades begin

    rinks: list[HalfRink]
    across: int  # how many belong in a row


def value_at(steps: pd.DataFrame, times: ArrayLike) -> np.ndarray:
    """Of a frame with `time` and `value`, whose first time is 0."""
    latest = np.searchsorted(steps["time"].to_numpy(), np.asarray(times), side="right") - 1
    return steps["value"].to_numpy()[latest]


ChartMaker = Callable[[pd.DataFrame], Iterable[Chart]]


def charts_from(*columns: str, unless: tuple[str, ...] = ()) -> Callable[[ChartMaker], ChartMaker]:
    """A view gets the decorated charts only if it has all of `columns`, and none of `unless`."""

    def decorate(make: ChartMaker) -> ChartMaker:
        @wraps(make)
        def charts(frame: pd.DataFrame) -> list[Chart]:
            present = set(frame.columns)
            fits = present.issuperset(columns) and present.isdisjoint(unless)
            if not fits or len(frame) < 2 or not frame.columns.is_unique:
                return []
            frame = frame.reset_index(drop=True)
            text = {name: frame[name].astype("str").fillna("") for name in _TEXT if name in present}
            return list(make(frame.assign(**text)))

        return charts

    return decorate


def has_values(frame: pd.DataFrame, *columns: str) -> bool:
    return all(column in frame and frame[column].notna().any() for column in columns)


def curves_chart(
    title: str,
    caption: str,
    curves: Iterable[Curve],
    x_title: str,
    y_title: str,
    whole_x: bool = False,
    log_x: bool = False,
    log_y: bool = False,
) -> Iterator[Curves]:
    """A chart of the curves' known points, from left to right; none if there are no such points."""
    drawn = []
    for curve in curves:
        points = pd.DataFrame({"x": curve.x, "y": curve.y}).astype(float)
        points = points.replace([np.inf, -np.inf], np.nan).dropna().sort_values("x", kind="stable")
        if log_x:
            points = points[points["x"] > 0]
        if log_y:
            points = points[points["y"] > 0]
        if len(points):
            drawn.append(curve._replace(x=points["x"], y=points["y"]))
    if drawn:
        yield Curves(title, caption, drawn, x_title, y_title, whole_x, log_x, log_y)


def log_ticks(values: ArrayLike) -> np.ndarray:
    """Round values to mark on a logarithmic axis that spans these positive values."""
    numbers = np.asarray(values, float)
    low = numbers.min()
    high = numbers.max()
    powers = 10.0 ** np.arange(np.floor(np.log10(low)), np.ceil(np.log10(high)) + 1)
    ticks = powers if high / low >= _SPAN_FOR_POWERS_ALONE else np.outer(powers, [1, 2, 5]).ravel()
    return ticks[(low <= ticks) & (ticks <= high)]


class Axis:
    """Spreads values between the positions `start` and `end`. `ticks` are round values to mark."""

    def __init__(self, values: ArrayLike, start: float, end: float, whole: bool = False) -> None:
        numbers = np.asarray(values, float)
        low = float(np.nanmin(numbers))
        high = float(np.nanmax(numbers))
        if high - low < 1e-9:
            low -= 1
            high += 1
        least_step = max((high - low) / _MOST_TICKS, 1 if whole else 0)
        power = 10.0 ** math.floor(math.log10(least_step))
        step = next(power * size for size in (1, 2, 5, 10, 20) if power * size >= least_step)
        self.ticks = np.arange(math.ceil(low / step), math.floor(high / step) + 1) * step
        self._low = low
        self._start = start
        self._scale = (end - start) / (high - low)

    def at(self, value: Any) -> Any:
        """The position of a number, or those of an array."""
        return self._start + (value - self._low) * self._scale


class LogAxis(Axis):
    """For positive values, where equal ratios take equal room."""

    def __init__(self, values: ArrayLike, start: float, end: float) -> None:
        super().__init__(np.log10(values), start, end)
        self.ticks = log_ticks(values)

    def at(self, value: Any) -> Any:
        return super().at(np.log10(value))


@dataclass(frozen=True, eq=False, kw_only=True)
class FittedScatter(Scatter):
    line: Curve  # of least squares
