"""The rows of an on-ice regression, and the sums over them that are all it needs of any set of games."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from models.ratings.stints import HOURS, Stints

# Ordinary hockey, which counts as this many hours more, so that a few plays give a sane noise.
_USUAL_HOURS = 2
_USUAL_SQUARES = np.array([[0, 0, 0, 0], [0, 100, 4.5, 4.5], [0, 4.5, 0.6, 0.6], [0, 4.5, 0.6, 4.5]])


@dataclass(frozen=True, eq=False)
class Evidence:
    """What some games say in one regression, for each of the four `stints.COUNTS`. Games add up."""

    gram: np.ndarray  # (K, K) Xᵀ·diag(hours)·X
    moments: np.ndarray  # (K, 4) Xᵀ·counts
    totals: np.ndarray  # (4,)
    squares: np.ndarray  # (4, 4) Σ c·cᵀ over each skater's counts c in each game, per skater on the ice

    def __add__(self, other: "Evidence") -> "Evidence":
        return Evidence(**{name: value + getattr(other, name) for name, value in vars(self).items()})

    def noise(self, worth: np.ndarray) -> float:
        """The variance per hour of counts·worth.

        Shots come in flurries, so it is measured on each skater's whole game rather than on stints.
        """
        surplus = worth.copy()
        surplus[HOURS] = -self.totals @ worth / max(self.totals[HOURS], 1e-9)
        squares = surplus @ (self.squares + _USUAL_HOURS * _USUAL_SQUARES) @ surplus
        return float(squares / (self.totals[HOURS] + _USUAL_HOURS))


class Term(NamedTuple):
    """`width` columns of the context, of which each row has one."""

    value: np.ndarray | float  # (R,)
    sd: float  # of the prior
    column: np.ndarray | int = 0  # (R,)
    width: int = 1


class Observations:
    """R rows, whose K coefficients are the P players' and then the C of the context.

    X = [units·membersᵀ, context]. Rows name one or two units rather than ten skaters, which is far cheaper.
    """

    def __init__(
        self, stints: Stints, units: list[tuple[np.ndarray, int]], context: list[Term], counts: np.ndarray
    ) -> None:
        """`units` holds the units (R,) of each side that is rated, with its sign. `counts` is (R, 4)."""
        self._members = stints.on_ice.players
        self._members_by_row = stints.members_by_row
        self._n_games = len(stints.on_ice.season.games)
        self._first_unit = units[0][0]
        self.game = np.resize(stints.game, len(counts))
        self.hours = np.resize(stints.hours, len(counts))
        self.counts = counts.copy()
        self.counts[:, HOURS] = self.hours
        self.context_sd = np.concatenate([np.full(term.width, term.sd) for term in context])
        self.units = _matrix(units, (len(counts), self._members.shape[1]))
        starts = np.cumsum([0, *(term.width for term in context)])
        entries = [(start + term.column, term.value) for start, term in zip(starts, context, strict=False)]
        self.context = _matrix(entries, (len(counts), starts[-1]))

    def predict(self, effects: np.ndarray, context: np.ndarray) -> np.ndarray:
        """(R,) the rates that the players' `effects` (P,) and the `context` (C,) give."""
        return self.units @ (self._members.T @ effects) + self.context @ context

    def moment(self, totals: np.ndarray) -> np.ndarray:
        """(K,) Xᵀ·totals."""
        return np.append(self._members @ (self.units.T @ totals), self.context.T @ totals)

    def evidence(self, games: np.ndarray, players_gram: np.ndarray) -> Evidence:
        """Of the games where `games` (G,) holds, given the players' corner (P, P) of their gram."""
        rows = np.flatnonzero(games[self.game])
        units = self.units[rows].T
        context = self.context[rows]
        counts = self.counts[rows]
        weighted = context.copy()
        weighted.data *= np.repeat(self.hours[rows], np.diff(context.indptr))
        cross = (self._members_by_row @ (units.tocsr() @ weighted)).toarray()
        gram = np.block([[players_gram, cross], [cross.T, (context.T.tocsr() @ weighted).toarray()]])
        moments = np.vstack([self._members @ (units @ counts), context.T @ counts])
        return Evidence(gram, moments, counts.sum(axis=0), self._squares[games].sum(axis=0))

    @cached_property
    def _squares(self) -> np.ndarray:
        """(G, 4, 4) each game's `Evidence.squares`."""
        n_players = self._members.shape[0]
        on_ice = self._members[:, self._first_unit]
        cell = np.repeat(self.game * n_players, np.diff(on_ice.indptr)) + on_ice.indices
        shape = self._n_games * n_players, len(self.game)
        by_skater = sparse.csc_array((on_ice.data, cell, on_ice.indptr), shape) @ self.counts
        by_skater = by_skater.reshape(self._n_games, n_players, self.counts.shape[1])
        hours = np.bincount(self.game, self.hours, self._n_games)
        share = hours / np.maximum(by_skater[:, :, HOURS].sum(axis=1), 1e-9)
        return by_skater.transpose(0, 2, 1) @ by_skater * share[:, None, None]


def _matrix(entries: Sequence[tuple[ArrayLike, ArrayLike]], shape: tuple[int, int]) -> sparse.csr_array:
    """Each row has one value for each of the `entries`: its column (R,), and the value (R,)."""
    columns = np.empty((shape[0], len(entries)), "i4")
    values = np.empty((shape[0], len(entries)))
    for place, (column, value) in enumerate(entries):
        columns[:, place] = column
        values[:, place] = value
    rows = np.arange(shape[0] + 1, dtype="i4") * len(entries)
    return sparse.csr_array((values.ravel(), columns.ravel(), rows), shape)
