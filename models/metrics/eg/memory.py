"""What a league's earlier games have taught about its shots, in a form that later seasons can start from."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from models.learning.logistic import Gaussian
from models.learning.terms import Design
from models.metrics.eg.scorers import NO_TALLIES

_YEARLY_DRIFT = 0.3  # of a weight, as a share of its spread before any data
_TALLIES_KEPT = 0.5  # from one year to the next, since scorers come and go


@dataclass(frozen=True, eq=False)
class ShotMemory:
    """Everything goes by name, as seasons differ in their teams and kinds of play. By default it is blank."""

    mean: pd.Series = field(default_factory=lambda: pd.Series(dtype=float))  # (F,) of the weights
    covariance: np.ndarray = field(default_factory=lambda: np.zeros((0, 0)))  # (F, F)
    tallies: pd.DataFrame = field(default_factory=NO_TALLIES.copy)  # see `rink_tallies`

    def weights_after(self, years: int, design: Design) -> Gaussian:
        """The prior for a design's weights: each has taken a random walk, and a new one starts afresh."""
        position = self.mean.index.get_indexer(design.names)
        known = position >= 0
        mean = design.mean.copy()
        mean[known] = self.mean.to_numpy()[position[known]]
        covariance = np.diag(design.spread**2 * np.where(known, years * _YEARLY_DRIFT**2, 1))
        covariance[np.ix_(known, known)] += self.covariance[np.ix_(position[known], position[known])]
        return Gaussian(mean, np.linalg.inv(covariance))

    def tallies_after(self, years: int) -> pd.DataFrame:
        return self.tallies * _TALLIES_KEPT**years

    def to_frame(self) -> pd.DataFrame:
        """A row for each number: its `part`, the name of its `row`, and its `value`, in row order."""
        names = self.mean.index
        tables = {"mean": self.mean.to_frame(), "covariance": pd.DataFrame(self.covariance, names)}
        tables |= {str(venue): rows.droplevel("venue") for venue, rows in self.tallies.groupby(level="venue")}
        # Labels are made categories before they are repeated, since the covariance has 100,000 numbers.
        labels = pd.concat(
            [pd.DataFrame({"part": part, "row": table.index}) for part, table in tables.items()]
        )
        widths = np.concatenate([np.full(len(table), table.shape[1]) for table in tables.values()])
        frame = labels.astype("category").iloc[np.repeat(np.arange(len(labels)), widths)]
        values = np.concatenate([np.ravel(table) for table in tables.values()])
        return frame.reset_index(drop=True).assign(value=values)

    @classmethod
    def from_frame(cls, frame: pd.DataFrame) -> "ShotMemory":
        weights = frame[frame["part"] == "mean"]
        mean = pd.Series(weights["value"].to_numpy(), weights["row"].astype("str").to_numpy())
        covariance = frame.loc[frame["part"] == "covariance", "value"].to_numpy()
        counts = frame[frame["part"].isin(["home", "away"])]
        width = NO_TALLIES.shape[1]
        labels = counts[["part", "row"]].iloc[::width].astype("str")
        index = pd.MultiIndex.from_frame(labels, names=NO_TALLIES.index.names)
        tallies = pd.DataFrame(counts["value"].to_numpy().reshape(-1, width), index)
        return cls(mean, covariance.reshape(len(mean), len(mean)), tallies)
