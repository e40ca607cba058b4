"""What earlier seasons say of each player and of the league.

A player's talent in a part is his role's share plus a part of his own, which drifts from year to year:

    own′ = carry · own + ageing + N(0, (1 - carry²) · spread²)

So over a gap he fades towards a newcomer with the same role, and his uncertainty grows to a newcomer's.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from models.metrics.eg.memory import ShotMemory
from models.ratings import usage
from models.ratings.calibration import WEIGHTS
from models.ratings.league import ORDINARY
from models.ratings.parts import PARTS

CARRY = 0.9
PEAK_AGE = 26
_AGEING = 0.02  # spreads gained in a year, for each year before the peak; lost for each year after it
_USUAL_MIX = 0.25
_COLUMNS = ["year", *PARTS, *(f"{name}_certainty" for name in PARTS), *usage.COLUMNS, "availability"]


def _no_players() -> pd.DataFrame:
    return pd.DataFrame(columns=_COLUMNS, index=pd.Index([], dtype="str", name="player_id"), dtype=float)


def _usual_league() -> pd.Series:
    spreads = {f"{name}_spread": part.spread for name, part in PARTS.items()}
    learned = spreads | {"mix": _USUAL_MIX, "season_games": 0.0}
    for (name, part), group in product(PARTS.items(), range(usage.GOALIES + 1)):
        learned[f"{name}_role_{group}"] = part.role
        # Everyone is a newcomer.
        learned[f"{name}_level_{group}"] = 0 if part.beyond_role else part.role * (usage.NEWCOMER - 1)
    return pd.concat([ORDINARY, pd.Series(WEIGHTS["usual"].to_dict() | learned)])


@dataclass(frozen=True, eq=False)
class Memory:
    """By default, that of a league before its first season.

    players   by player_id, as each stood in the last `year` that he played: for each part his own share
              and its certainty (0 for a newcomer, 1 if it were known exactly), his usage, and the share of
              his team's games that he dressed for
    league    its rates, calibration and mix, each part's spread, slopes on role and levels, and its longest
              season
    shots     what expected goals have learned
    """

    players: pd.DataFrame = field(default_factory=_no_players)
    league: pd.Series = field(default_factory=_usual_league)
    shots: ShotMemory = field(default_factory=ShotMemory)

    def frames(self, prefix: str) -> dict[str, pd.DataFrame]:
        return {
            f"{prefix}_players": self.players.reset_index(),
            f"{prefix}_league": self.league.to_frame().T,
            f"{prefix}_shots": self.shots.to_frame(),
        }

    @classmethod
    def from_frames(cls, frame: Callable[[str], Any], prefix: str) -> "Memory":
        return cls(
            frame(f"{prefix}_players").set_index("player_id"),
            frame(f"{prefix}_league").iloc[0].rename(None),
            ShotMemory.from_frame(frame(f"{prefix}_shots")),
        )

    def years_before(self, year: int) -> int:
        """How long before `year` the last remembered season started; 0 without one."""
        return int(year - self.players["year"].max()) if len(self.players) else 0

    def spread(self, part: str) -> float:
        return float(self.league[f"{part}_spread"])

    def by_group(self, name: str) -> np.ndarray:
        """(4,) a figure that the league has for each group, such as volume_role."""
        return np.array([self.league[f"{name}_{group}"] for group in range(usage.GOALIES + 1)])

    def recall(self, players: pd.DataFrame, year: int) -> pd.DataFrame:
        """A row for each of a season's `players`, as expected in the season that starts in `year`."""
        known = self.players.reindex(players["player_id"]).reset_index(drop=True)
        years = np.maximum(year - known["year"].fillna(year).to_numpy(), 0)
        lasting = CARRY**years
        matured = _ageing(ages(players["birth_date"], year), years)
        for name in PARTS:
            known[name] = lasting * known[name].fillna(0) + self.spread(name) * matured
            known[f"{name}_certainty"] = lasting**2 * known[f"{name}_certainty"].fillna(0)
        return known


def ages(birth_dates: pd.Series, year: int) -> np.ndarray:
    """(P,) in years, on 1 February of the season that starts in `year`. NaN where unknown."""
    born = pd.to_datetime(birth_dates, format="%Y-%m-%d", errors="coerce")
    return (year + 1 - born.dt.year + (32 - born.dt.day_of_year) / 366).to_numpy(float)


def _ageing(age: np.ndarray, years: np.ndarray) -> np.ndarray:
    """(P,) the change, in spreads, over the `years` that led up to `age`. Each year's fades like the rest."""
    change = np.zeros(len(age))
    for back in range(int(years.max(initial=0))):
        change += (back < years) * CARRY**back * _AGEING * (PEAK_AGE - (age - back - 0.5))
    return np.nan_to_num(change)
