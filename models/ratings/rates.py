"""From the parts as they are estimated to the parts as hockey speaks of them, all in goals."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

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


def rates_in_goals(parts: Mapping[str, UncertainRates], league: League) -> dict[str, UncertainRates]:
    """The rates of EXPOSURE from the `parts.PARTS`, and besides them `even`, `drawn` and `taken`.

    Volume is offence + defence and pace is offence - defence. Their sum `even` is better known than either.
    """
    drawn = parts["drawing"] * league.goals_per_minor
    taken = parts["discipline"] * league.goals_per_minor
    return {
        "offence": (parts["volume"] + parts["pace"]) * 0.5 + parts["conversion"],
        "defence": (parts["volume"] - parts["pace"]) * 0.5,
        "even": parts["volume"] + parts["conversion"],
        "pp": parts["pp"],
        "pk": parts["pk"],
        "drawn": drawn,
        "taken": taken,
        "penalties": drawn + taken,
        "finishing": parts["shooting"],
        "goalie": parts["saving"],
    }
