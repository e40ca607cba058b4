"""What a state knows besides the puck's region. Home and away are pooled, so both teams share the states."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd

from models.irl.passing import regions
from models.irl.passing.plays import Plays


class PassingStates(NamedTuple):
    """A context is (period, lead, manpower) from the actor's side. State c·R + r is region r in context c."""

    name: str
    max_manpower: int = 0
    max_lead: int = 0
    periods: int = 1

    @property
    def shape(self) -> tuple[int, int, int]:
        return self.periods, 2 * self.max_lead + 1, 2 * self.max_manpower + 1

    @property
    def n_contexts(self) -> int:
        return math.prod(self.shape)

    @property
    def size(self) -> int:
        return self.n_contexts * regions.COUNT

    @property
    def opposite(self) -> np.ndarray:
        """(C,) each context as the opponent sees it."""
        return np.arange(self.n_contexts).reshape(self.shape)[:, ::-1, ::-1].ravel()

    def contexts(self, plays: Plays) -> np.ndarray:
        """(N,) the context of each play."""
        parts = plays.period - 1, plays.lead + self.max_lead, plays.manpower + self.max_manpower
        return np.ravel_multi_index(parts, self.shape, mode="clip")

    def states(self, plays: Plays) -> np.ndarray:
        """(N,) the state of each play."""
        return self.contexts(plays) * regions.COUNT + plays.region

    def table(self) -> pd.DataFrame:
        """A row for each state. What the states do not know is missing."""
        period, lead, manpower, region = np.unravel_index(np.arange(self.size), (*self.shape, regions.COUNT))
        parts = {
            "home": None,
            "lead": lead - self.max_lead if self.max_lead else None,
            "manpower": manpower - self.max_manpower if self.max_manpower else None,
            "period": period + 1 if self.periods > 1 else None,
        }
        table = pd.DataFrame(parts, index=pd.RangeIndex(self.size, name="state"), dtype="Int64")
        return table.assign(region=np.array(regions.NAMES)[region], label="play").reset_index()


# From the fewest states to the paper's.
SPACES = (
    PassingStates("region"),
    PassingStates("region and manpower", max_manpower=1),
    PassingStates("region, manpower and who leads", max_manpower=1, max_lead=1),
    PassingStates("region, manpower, lead and period", max_manpower=1, max_lead=3, periods=3),
)
