"""What a chart shows, apart from how it is drawn. A report draws it as SVG, and the app in the terminal."""

from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd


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


@dataclass(frozen=True, eq=False)
class HeatMap(Chart):
    rows: list[str]
    columns: list[str]
    cells: (
        pd.DataFrame
    )  # row and column (positions), shade (-1 to 1), text, tip, plain (neither good nor bad)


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
