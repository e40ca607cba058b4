"""Who plays with whom at one strength, and the first and second units that this makes."""

from itertools import combinations
from typing import NamedTuple, Self

import numpy as np

from models.season.on_ice import OnIce

_UNSEEN_SHARE = 0.25  # of all the time, so that a few games as a stand-in make no regular
_CANDIDATES = 12  # for one unit
_LARGEST_UNIT = 5
_LEAST_UNIT_SECONDS = 20  # less is a line change


class Company(NamedTuple):
    """n skaters, in N stints of their team."""

    players: np.ndarray  # (n,)
    on: np.ndarray  # (n, N) whether each was on the ice
    dressed: np.ndarray  # (n, N) whether he dressed for that game
    seconds: np.ndarray  # (N,)

    @classmethod
    def of(cls, on_ice: OnIce, sides: np.ndarray, players: np.ndarray | None = None) -> Self:
        """In these rows of `season.sides`. By default it has everyone who was on."""
        members = on_ice.players[:, on_ice.season.sides.unit[sides]]
        players = np.unique(members.indices) if players is None else players
        on = members[players].toarray() > 0
        dressed = on_ice.player_games[players].toarray()[:, on_ice.team_game[sides]] > 0
        return cls(players, on, dressed, on_ice.season.sides.seconds[sides])

    def during(self, stints: np.ndarray) -> Self:
        """Only where `stints` (N,) holds."""
        return self._replace(seconds=self.seconds * stints)

    def commonest_count(self, skaters: np.ndarray) -> int:
        """How many of those for whom `skaters` (n,) holds are on the ice for most of the time."""
        return int(np.bincount(self.on[skaters].sum(axis=0), self.seconds, minlength=1).argmax())

    def shares(self) -> np.ndarray:
        """(n, n) the share of the time that two were on together, in the games for which both dressed.

        Each one's own share is on the diagonal.
        """
        together = (self.on * self.seconds) @ self.on.T
        possible = (self.dressed * self.seconds) @ self.dressed.T
        return together / np.maximum(possible + _UNSEEN_SHARE * self.seconds.sum(), 1e-9)


def is_out(present: np.ndarray, size: int) -> np.ndarray:
    """Whether a unit of this size is on the ice, where so many of it are `present`. One may be replaced."""
    return present >= size - 1


def first_and_second(company: Company, defends: np.ndarray, eligible: np.ndarray) -> np.ndarray:
    """(up to 2, size) units of the team's commonest size. Whether each `defends` or is `eligible` is (n,).

    The second unit comes from the time when most of the first is off. A star may stay out with both.
    """
    size = min(company.commonest_count(np.ones(len(eligible), bool)), _LARGEST_UNIT)
    units: list[np.ndarray] = []
    first = np.zeros(len(eligible), bool)
    while size and len(units) < 2:
        rest = company.during(company.on[first].sum(axis=0) < size / 2)
        shares = rest.shares()
        options = _options(shares.diagonal() * eligible, size)
        options = options[first[options].sum(axis=1) < size / 2]
        if not len(options):
            break
        off_formation = np.abs(defends[options].sum(axis=1) - rest.commonest_count(defends))
        worth = np.triu(shares)[options[:, :, None], options[:, None]].sum(axis=(1, 2))
        unit = options[np.lexsort((-worth, off_formation))[0]]
        if company.seconds @ is_out(company.on[unit].sum(axis=0), size) < _LEAST_UNIT_SECONDS:
            break
        units.append(company.players[unit])
        first[unit] = True
    return np.array(units, int).reshape(len(units), size)


def _options(share: np.ndarray, size: int) -> np.ndarray:
    """(m, size) every unit of the skaters who have the largest `share` (n,), and have any."""
    busiest = np.argsort(-share, kind="stable")[:_CANDIDATES]
    return np.array(list(combinations(busiest[share[busiest] > 0], size)), int).reshape(-1, size)


def with_usual_linemates(guessed: np.ndarray, shares: np.ndarray, seconds: np.ndarray) -> np.ndarray:
    """(lines, size) who is in each place, where skater i of n began in the place i, counted line by line.

    Each who is `guessed` (lines, size) joins the linemates with whom he has the largest `shares` (n, n).
    He displaces only a stand-in, who has played less with them, and usually plays fewer `seconds` (n,).
    The middle one of three is a centre, and changes places only with another.
    """
    lines = np.arange(guessed.size).reshape(guessed.shape)
    size = guessed.shape[1]
    others = 1 - np.eye(size)
    is_centre = 2 * (lines % size) == size - 1
    for skater in sorted(lines[guessed], key=lambda skater: -seconds[skater]):
        own = lines == skater
        fit = np.where(own, 0, shares[skater, lines]) @ others  # with the rest of the line, in each place
        holders_fit = (shares[lines[:, :, None], lines[:, None]] * others).sum(axis=2)
        is_stand_in = (holders_fit < fit) & (seconds[lines] < seconds[skater])
        gain = (fit - fit[own]) * is_stand_in * (is_centre == is_centre[own])
        if gain.max() > 0:
            lines[own] = lines.flat[gain.argmax()]
            lines.flat[gain.argmax()] = skater
    return lines
