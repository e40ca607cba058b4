"""What is expected of a skater before his results are seen: from his role, and from last season."""

from typing import NamedTuple

import numpy as np

from models.ratings.stints import Stints
from models.season import FIVE_ON_FIVE, POWER_PLAY
from models.season.positions import group_numbers

# Goals per 60 for each standard deviation of ice time. Kept small, since a lucky run also earns minutes.
_ROLE_SD = 0.02
_GROUP_SPREAD = np.array([1, 2 / 3, 1])  # defencemen differ less than forwards
_CARRY = 0.7  # the share of last season's rating that is expected to last
_CARRY_SD = 0.15


class Skaters(NamedTuple):
    """Arrays over all P players; goalies simply have no hours."""

    hours: np.ndarray
    group: np.ndarray  # index into `positions.GROUPS`

    @classmethod
    def of(cls, stints: Stints) -> "Skaters":
        on_ice = stints.on_ice
        return cls(on_ice.players @ stints.unit_hours, group_numbers(on_ice.season.players["position"]))

    @property
    def members(self) -> np.ndarray:
        """(P, 3) 1 in the column of each player's group."""
        return np.eye(3)[self.group]

    @property
    def averaging(self) -> np.ndarray:
        """(3, P) weights that give each group's mean over its ice time."""
        hours = self.members.T * self.hours
        return hours / np.maximum(hours.sum(axis=1, keepdims=True), 1e-12)

    def centred(self, values: np.ndarray) -> np.ndarray:
        """(P, ...) less the mean of each player's group."""
        return values - (self.averaging @ values)[self.group]


class Expectation(NamedTuple):
    """A player's effect is traits·α plus a part of his own, with J coefficients α learned from the season."""

    traits: np.ndarray  # (P, J)
    mean: np.ndarray  # (J,) of α
    sd: np.ndarray  # (J,) of α
    own_sd: np.ndarray  # (P,) as a multiple of the validated spread


def role_traits(stints: Stints, skaters: Skaters) -> np.ndarray:
    """(P, 3) minutes a game at 5v5 and on the power play, standardised within each group.

    Coaches see more than the feed records. One empty game is added, as a call-up is seldom a regular's equal.
    """
    season = stints.on_ice.season
    on_ice = stints.on_ice
    attacking = np.isin(season.sides.strength, [FIVE_ON_FIVE, POWER_PLAY])
    seconds = on_ice.players @ on_ice.unit_seconds(attacking)
    timed = np.isin(season.appearances["game"], stints.game)
    games = np.bincount(season.appearances["player"][timed], minlength=len(seconds))
    role = skaters.centred(seconds / (games + 1))
    # The floor of a minute keeps equal ice times from being blown up into differences.
    return skaters.members * role[:, None] / np.maximum(np.sqrt(skaters.averaging @ role**2), 60)


def expectation(
    skaters: Skaters, roles: np.ndarray, last_effect: np.ndarray, last_certainty: np.ndarray
) -> Expectation:
    """`last_certainty` (P,) is the share of a player's variance that last season settled; 0 for newcomers."""
    return Expectation(
        traits=np.column_stack([roles, last_effect]),
        mean=np.append(np.zeros(roles.shape[1]), _CARRY),
        sd=np.append(np.full(roles.shape[1], _ROLE_SD), _CARRY_SD),
        own_sd=_GROUP_SPREAD[skaters.group] * np.sqrt(1 - _CARRY**2 * last_certainty),
    )
