"""How a column's figures are to be judged: which are good, and what ice time stands behind them."""

from typing import NamedTuple


class Scale(NamedTuple):
    middle: float | None = None  # above it a figure is good; None where more is not simply better
    full: float | None = None  # the distance from it that gets the deepest shade; by default a large one
    rests_on: str | None = None  # of a rate: the column of the seconds behind it
    set_by_manpower: bool = False  # every power play is above the middle, and every penalty kill below


UNJUDGED = Scale()
SIGNED = Scale(middle=0)
NET = Scale(middle=0, set_by_manpower=True)
RATE = Scale(rests_on="toi_seconds")
RELATIVE_RATE = RATE._replace(middle=0)
NET_RATE = RATE._replace(middle=0, set_by_manpower=True)
SHARE = RATE._replace(middle=50, full=12, set_by_manpower=True)
