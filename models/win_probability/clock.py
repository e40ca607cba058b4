"""The game's clock, and how a level game is settled."""

from typing import NamedTuple

import numpy as np

from models.season import PERIOD, REGULATION_PERIODS

REGULATION = REGULATION_PERIODS * PERIOD
_SHORT_OVERTIME = 300
_FIRST_THREE_ON_THREE_SEASON = 2015


class Overtime(NamedTuple):
    """Sudden death. If it runs out, the chance is a half: a shootout is a toss-up."""

    seconds: float
    pace: float  # goals an hour, over those of regulation; only a first guess, which the games correct


def overtime_rules(nhl: bool, start_year: int | None, playoffs: bool) -> Overtime:
    """Playoffs go on until someone scores. Other games get five minutes: in the NHL at 4v4, then at 3v3."""
    if playoffs:
        return Overtime(np.inf, 1.0)
    four_on_four = nhl and start_year is not None and start_year < _FIRST_THREE_ON_THREE_SEASON
    return Overtime(_SHORT_OVERTIME, 1.3 if four_on_four else 2.3)
