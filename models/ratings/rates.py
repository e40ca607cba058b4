"""From the parts as they are estimated to the parts as hockey speaks of them, all in goals."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from models.ratings.league import League

# The parts that add up to a player's value, each with the column of `player_games` that it is a rate of.
EXPOSURE = {
    "offence": "even_hours",  # without his own finishing
    "defence": "even_hours",
    "pp": "pp_hours",
    "pk": "pk_hours",
    "penalties": "hours",
    "finishing": "xg",
    "goalie": "xg_faced",
}

# What one part says of later goals, beside the others. docs/forecasts.md has their test.
_PRIMARY_ASSIST = 0.4
_OWN_CHANCE = 0.25  # at both ends: a skater who goes for chances also gives them up
_BLOCK = 0.035  # a blocked attempt has counted against him as if it had got through
_PREVENTED_SHOT = 1.25  # those who allow few shots also allow worse ones
_KILL_LASTING = 0.6  # much of a unit's result is its coach's system
_DEFENCE_ON_THE_KILL = 1.25


@dataclass(frozen=True, eq=False)
class UncertainRates:
    """Means and variances of one shape. Sums take the errors to be independent."""

    mean: Any
    variance: Any = 0.0

    def __add__(self, other: "UncertainRates") -> "UncertainRates":
        return UncertainRates(self.mean + other.mean, self.variance + other.variance)

    def __sub__(self, other: "UncertainRates") -> "UncertainRates":
        return self + other * -1

    def __mul__(self, factor: float | np.ndarray) -> "UncertainRates":
        return UncertainRates(self.mean * factor, self.variance * factor**2)

    def counted_at(self, weight: float) -> "UncertainRates":
        """With the mean corrected by a weight that held-out games gave. That leaves the doubt as it was."""
        return UncertainRates(self.mean * weight, self.variance)


class Shots(NamedTuple):
    """At 5v5, in goals per 60."""

    made: UncertainRates
    prevented: UncertainRates


def shots_at_each_end(parts: Mapping[str, UncertainRates]) -> Shots:
    """Volume is made + prevented, and pace is made - prevented."""
    return Shots((parts["volume"] + parts["pace"]) * 0.5, (parts["volume"] - parts["pace"]) * 0.5)


def rates_in_goals(parts: Mapping[str, UncertainRates], league: League) -> dict[str, UncertainRates]:
    """The rates of EXPOSURE from the `parts.PARTS`, and besides them `even`, `drawn` and `taken`.

    `even` is the sum of offence and defence, and is better known than either.
    """
    passing = parts["playmaking"] * _PRIMARY_ASSIST
    blocking = parts["blocking"] * _BLOCK
    pressing = parts["chances"] * _OWN_CHANCE
    shots = shots_at_each_end(parts)
    offence = shots.made + parts["conversion"] + passing + pressing
    defence = shots.prevented * _PREVENTED_SHOT + blocking - pressing
    even_variance = (parts["volume"] + parts["conversion"] + own_play(parts)).variance
    drawn = parts["drawing"] * league.goals_per_minor
    taken = parts["discipline"] * league.goals_per_minor
    return {
        "offence": offence,
        "defence": defence,
        "even": UncertainRates(offence.mean + defence.mean, even_variance),
        "pp": parts["pp"] + offence,
        "pk": parts["pk"].counted_at(_KILL_LASTING) + defence.counted_at(_DEFENCE_ON_THE_KILL),
        "drawn": drawn,
        "taken": taken,
        "penalties": drawn + taken,
        "finishing": parts["shooting"],
        "goalie": parts["saving"],
    }


def own_play(parts: Mapping[str, UncertainRates]) -> UncertainRates:
    """What a skater's own counts add to `even`."""
    return parts["playmaking"] * _PRIMARY_ASSIST + parts["blocking"] * _BLOCK
