"""Who is in the box after each play, and until when, worked out from the penalties and goals so far."""

from dataclasses import dataclass, field

import numpy as np

from models.season import Season
from models.win_probability.clock import elapsed_seconds

_MINOR, _DOUBLE_MINOR, _MAJOR = 2, 4, 5  # minutes; a misconduct leaves nobody short
_SEATS = 2  # a third penalty waits for one of the first two to end
_TYPICAL_TIME_LEFT = 60  # seconds


@dataclass
class _Penalty:
    called: float
    minutes: int
    ends: float


@dataclass
class _Box:
    """The penalties that each side, the visitor and then the home team, is serving or waiting to serve."""

    sides: tuple[list[_Penalty], list[_Penalty]] = field(default_factory=lambda: ([], []))

    def release(self, now: float) -> None:
        for penalties in self.sides:
            penalties[:] = [penalty for penalty in penalties if penalty.ends > now]

    def call(self, side: int, minutes: int, now: float) -> None:
        """Equal penalties to both sides at one whistle cancel out. A double minor counts as two minors."""
        opposing = self.sides[1 - side]
        for other in opposing:
            if other.called == now and other.minutes == minutes:
                opposing.remove(other)
                return
        for other in opposing:
            if other.called == now and {other.minutes, minutes} == {_MINOR, _DOUBLE_MINOR}:
                opposing.remove(other)
                self.call(side if minutes == _DOUBLE_MINOR else 1 - side, _MINOR, now)
                return
        ends = sorted(penalty.ends for penalty in self.sides[side])
        start = ends[-_SEATS] if len(ends) >= _SEATS else now
        self.sides[side].append(_Penalty(now, minutes, start + 60 * minutes))

    def concede(self, side: int, now: float) -> None:
        """A goal against a short-handed side ends its first minor."""
        minors = [penalty for penalty in self.sides[side] if penalty.minutes != _MAJOR]
        if not minors or len(self.sides[side]) <= len(self.sides[1 - side]):
            return
        first = min(minors, key=lambda penalty: penalty.ends)
        second_half_to_come = first.minutes == _DOUBLE_MINOR and first.ends - now > 60 * _MINOR
        first.ends = now + 60 * _MINOR if second_half_to_come else now

    def last_ends(self) -> list[list[float]]:
        return [([0.0] * _SEATS + sorted(one.ends for one in side))[-_SEATS:] for side in self.sides]


def penalty_ends(season: Season) -> np.ndarray:
    """(E, 2, 2) after each play, for the visitor and the home team: when each seat in the box empties.

    Times are seconds since the opening faceoff, and one in the past means an empty seat.
    """
    events = season.events
    game = events["game"].to_numpy()
    minutes = events["minutes"].to_numpy()
    called = season.is_type("penalty") & np.isin(minutes, (_MINOR, _DOUBLE_MINOR, _MAJOR))
    if not called.any():
        return _ends_from_manpower(season)
    scored = season.is_type("goal") & ~events["penalty_shot"].to_numpy()
    changes = (called | scored) & season.is_action
    rows = np.flatnonzero(changes)
    columns = game, elapsed_seconds(season), events["home"].to_numpy(), minutes, called
    boxes: dict[int, _Box] = {}
    ends = [_Box().last_ends()]
    for number, now, side, length, is_penalty in zip(*(one[rows].tolist() for one in columns), strict=True):
        box = boxes.setdefault(number, _Box())
        box.release(now)
        if is_penalty:
            box.call(side, length, now)
        else:
            box.concede(1 - side, now)
        ends.append(box.last_ends())
    latest = np.cumsum(changes)
    same_game = np.append(-1, game[rows])[latest] == game
    return np.array(ends)[latest * same_game]


def _ends_from_manpower(season: Season) -> np.ndarray:
    """For a feed that has manpower but not the length of penalties: each has half of a minor left."""
    men_short = np.outer(season.home_advantage * ~season.is_type("goal"), [1, -1])
    taken = men_short[:, :, None] > np.arange(_SEATS)
    return taken * (elapsed_seconds(season) + _TYPICAL_TIME_LEFT)[:, None, None]
