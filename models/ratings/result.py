"""A season's ratings as they are stored, and what follows from them for any set of players."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from models.learning.triangles import lower_triangle, symmetric_matrix

Z90 = 1.6448536269514722
BETTER = "better together"
WORSE = "worse together"
UNCLEAR = "no clear evidence"
FRAMES = ("players", "pairs", "units", "packed_covariance")


def with_bounds(name: str, mean: Any, variance: Any, stem: str | None = None) -> dict[str, Any]:
    """`name`, STEM_low and STEM_high: a normal estimate and its 90% interval."""
    margin = Z90 * np.sqrt(np.maximum(variance, 0))
    return {name: mean, f"{stem or name}_low": mean - margin, f"{stem or name}_high": mean + margin}


def verdicts(low: np.ndarray, high: np.ndarray) -> pd.Categorical:
    """Whether a 90% interval leaves out zero; missing where the interval is."""
    codes = np.select([low > 0, high < 0, low <= 0], [0, 2, 1], -1)
    return pd.Categorical.from_codes(codes, pd.Index([BETTER, UNCLEAR, WORSE], dtype="str"))


def pack(covariance: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame({"covariance": lower_triangle(covariance).astype("f4")})


@dataclass(frozen=True, eq=False)
class Ratings:
    """Goals per 60 at 5v5. Whoever has no time at 5v5 has NaN.

    players   a row for each player: hours at 5v5, and see `fit.Players`
    pairs     the rows of `OnIce.pair_table`: hours, chemistry, forecasts and quality of company
    units     see `forecast.unit_forecasts`
    summary   the spreads that were learned, and a few figures about the fit
    """

    players: pd.DataFrame
    pairs: pd.DataFrame
    units: pd.DataFrame
    packed_covariance: pd.DataFrame
    summary: dict[str, Any]

    def frames(self) -> dict[str, pd.DataFrame]:
        return {f"rating_{name}": getattr(self, name) for name in FRAMES}

    @classmethod
    def from_frames(cls, frame: Callable[[str], Any], summary: dict[str, Any]) -> "Ratings":
        players, pairs, units, covariance = (frame(f"rating_{name}") for name in FRAMES)
        if "goaltending" not in units:  # stored by an earlier release, and shown until it is fitted again
            units = units.assign(goaltending=0.0)
        return cls(players, pairs, units, covariance, summary)

    @cached_property
    def net(self) -> np.ndarray:
        return self.players["rating_net"].to_numpy()

    @cached_property
    def covariance(self) -> np.ndarray:
        """(P, P) of the net ratings. Linemates' errors are opposed: what one is given, the other is not."""
        return symmetric_matrix(self.packed_covariance["covariance"].to_numpy())

    @cached_property
    def _pair_rows(self) -> np.ndarray:
        """(P, P) a pair's row, or -1. Two who were teammates twice get the team where they played most."""
        longest = self.pairs.sort_values("hours", kind="stable").drop_duplicates(
            ["first", "second"], keep="last"
        )
        longest = longest[longest["hours"] > 0]
        rows = np.full((len(self.players),) * 2, -1, "i4")
        rows[longest["first"], longest["second"]] = rows[longest["second"], longest["first"]] = longest.index
        return rows

    def of_pairs(self, column: str, first: Any, second: Any, otherwise: float = np.nan) -> np.ndarray:
        """A numeric column of `pairs` for players given as arrays that broadcast."""
        return np.append(self.pairs[column].to_numpy(), [otherwise])[self._pair_rows[first, second]]

    @cached_property
    def _chemistry(self) -> np.ndarray:
        """(2, Q + 1) each pair's mean and variance, and last the prior's, which answers for the row -1."""
        sd = np.append(self.pairs["chemistry_sd"], [self.summary.get("unseen_chemistry_sd", np.nan)])
        return np.stack([np.append(self.pairs["chemistry"], [0]), sd**2])

    def chemistry_of(self, first: Any, second: Any) -> tuple[np.ndarray, np.ndarray]:
        """Mean and variance. Two who never played together get the prior."""
        mean, variance = self._chemistry.take(self._pair_rows[first, second], axis=1)
        return mean, variance

    def chemistry_within(self, groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Mean and variance (n,) of the sum over the pairs within each group (n, size)."""
        mean, variance = np.zeros((2, len(groups)))
        for first, second in combinations(groups.T, 2):
            pair_mean, pair_variance = self.chemistry_of(first, second)
            mean = mean + pair_mean
            variance = variance + pair_variance
        return mean, variance

    def in_average_company(self, groups: np.ndarray) -> dict[str, np.ndarray]:
        """What each group (n, size) is expected to do with and against average skaters, with bounds."""
        mean, variance = self.chemistry_within(groups)
        variance += self.covariance[groups[:, :, None], groups[:, None, :]].sum(axis=(1, 2))
        return with_bounds("neutral_net_per60", mean + self.net[groups].sum(axis=1), variance, "neutral")
