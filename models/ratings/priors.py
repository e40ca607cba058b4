"""What is expected of a player in one part before this season's results are seen, and after."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from models.ratings.memory import Memory
from models.ratings.parts import PARTS
from models.ratings.usage import Roster
from models.season.positions import DEFENCE, GROUPS

# How far a season may move a slope on role, in spreads. Kept small, since a lucky run also earns minutes.
_ROLE_DOUBT = 0.4
ROLE_CHANGE = 0.15  # the standard deviation of a year's change in a player's role
# Teammates are more alike on the ice than chance would make them, since they share a coach and a manager.
# This is the standard deviation of what they have in common in a season, in spreads.
TEAM_SHARE = 0.25


class Expectation(NamedTuple):
    """A player's effect is roles·slopes plus a share of his own. J slopes, one for each group."""

    roles: np.ndarray  # (P, J)
    slopes: np.ndarray  # (J,)
    slope_sd: float
    own: np.ndarray  # (P,)
    certainty: np.ndarray  # (P,) of `own`
    scale: np.ndarray  # (P,) his group's spread, as a multiple of the part's
    spread: float
    beyond_role: bool = False  # as in `parts.RatedPart`

    def effect(self, own: np.ndarray, from_role: np.ndarray) -> np.ndarray:
        return own if self.beyond_role else own + from_role

    def own_variance(self, spread: float) -> np.ndarray:
        return (spread * self.scale) ** 2 * (1 - self.certainty)

    def whole_variance(self) -> np.ndarray:
        """(P,) of the effect in a season to come, whose team and role are not yet known."""
        from_slopes = (self.roles**2).sum(axis=1) * self.slope_sd**2
        from_role = ((self.roles != 0) @ self.slopes * ROLE_CHANGE) ** 2
        return self.own_variance(self.spread) + from_slopes + from_role + (TEAM_SHARE * self.spread) ** 2

    def of_strangers(self) -> "Expectation":
        """With nobody remembered. Spreads are measured so, or they would measure only a year's drift."""
        return self._replace(own=np.zeros_like(self.own), certainty=np.zeros_like(self.certainty))

    def certainty_of(self, own_variance: np.ndarray, spread: float) -> np.ndarray:
        return np.clip(1 - own_variance / (spread * self.scale) ** 2, 0, 0.99)


class Component(NamedTuple):
    """One part after the season's results. Arrays of shape (P,), but for the groups' slopes and levels."""

    effect: np.ndarray  # against the average of the player's group
    variance: np.ndarray
    own: np.ndarray
    certainty: np.ndarray
    slopes: np.ndarray
    levels: np.ndarray  # the groups' averages, which `effect` is without
    spread: float


def expectation(name: str, roster: Roster, recalled: pd.DataFrame, memory: Memory) -> Expectation:
    part = PARTS[name]
    return Expectation(
        roles=roster.members * roster.role(part.usage)[:, None],
        slopes=memory.by_group(f"{name}_role"),
        slope_sd=_ROLE_DOUBT * part.spread,
        own=recalled[name].to_numpy(),
        certainty=recalled[f"{name}_certainty"].to_numpy(),
        scale=np.where(roster.group == GROUPS.index(DEFENCE), part.defence, 1),
        spread=memory.spread(name),
        beyond_role=part.beyond_role,
    )
