"""The game's clock, and how a level game is settled."""

from typing import NamedTuple

from models.season import PERIOD, REGULATION_PERIODS

REGULATION = REGULATION_PERIODS * PERIOD
_SHORT_OVERTIME = 300
_PACE_BY_SKATERS = {5: 1.0, 4: 1.3, 3: 2.3}


class Overtime(NamedTuple):
    """Sudden death. If it runs out, the chance is a half: a shootout is a toss-up."""

    seconds: float
    pace: float  # goals an hour, over those of regulation; only a first guess, which the games correct


def sudden_death(seconds: float | None, skaters: int) -> Overtime:
    """An overtime of unknown length is taken to last five minutes."""
    return Overtime(seconds or _SHORT_OVERTIME, _PACE_BY_SKATERS[skaters])
