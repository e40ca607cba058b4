"""A ledger's sums within a scope. Those of a recent scope are corrected, where that reads fewer cells.

Summing every cell afresh makes a filter of the pairs a third slower, from the key to the frame.
No sum of a ledger is ever rounded (see `exactly_summable`), so the scopes that came before leave no trace.
"""

from __future__ import annotations

from collections import defaultdict, deque
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy.sparse

from models.season.cells import Cells

_SCOPES_KEPT = 12  # enough to go round every strength, venue and score
_SMALL_STEP = 0.1  # as a share of a scope's cells


@dataclass(frozen=True, eq=False)
class _Known:
    situations: np.ndarray  # (24G,) those chosen
    sums: np.ndarray  # (n, K)


class _Change(NamedTuple):
    """What some situations add to, or take from, the T units that played in them."""

    signs: np.ndarray  # (24G,) +1 for a situation that joins the scope, -1 for one that leaves it, else 0
    units: np.ndarray  # (T,)
    sums: np.ndarray  # (T, K)


class ScopedSums:
    """Of a `ledger` (C, K) with a row for each of the `cells`."""

    def __init__(self, cells: Cells, ledger: np.ndarray, n_situations: int) -> None:
        self._cells = cells
        self._ledger = ledger
        self._cells_in = np.bincount(cells.situation, minlength=n_situations).astype("f4")  # for BLAS
        self._recent: dict[str, deque[_Known]] = defaultdict(lambda: deque(maxlen=_SCOPES_KEPT))
        self._latest_change: _Change | None = None  # players and pairs usually ask for the same one

    def within(
        self, situations: np.ndarray, units: scipy.sparse.sparray, kept_as: str | None = None
    ) -> np.ndarray:
        """(n, K) for the players or groups in `units` (n, U), over the chosen (24G,) `situations`.

        Calls that give the same `kept_as` must give the same `units`. The result is read-only.
        """
        nothing = _Known(np.zeros_like(situations), np.zeros((1, 1)))
        recent = self._recent[kept_as] if kept_as else deque()
        nearest = min([nothing, *recent], key=lambda known: self._cells_between(known.situations, situations))
        change = self._change(situations.astype("i1") - nearest.situations)
        sums: np.ndarray = units[:, change.units] @ change.sums
        sums += nearest.sums
        sums.flags.writeable = False
        # A small step takes its neighbour's place, or typing a date would push out every other scope.
        moved = self._cells_between(nearest.situations, situations)
        if moved < _SMALL_STEP * self._cells_between(nothing.situations, situations):
            recent.remove(nearest)
        if situations.any():
            recent.append(_Known(situations, sums))
        return sums

    def _cells_between(self, one: np.ndarray, other: np.ndarray) -> int:
        return int(self._cells_in @ (one != other))

    def _change(self, signs: np.ndarray) -> _Change:
        change = self._latest_change
        if change is None or not np.array_equal(change.signs, signs):
            change = self._latest_change = _change_of(self._cells, self._ledger, signs)
        return change


def _change_of(cells: Cells, ledger: np.ndarray, signs: np.ndarray) -> _Change:
    sign = signs.take(cells.situation)
    moved = np.flatnonzero(sign != 0)
    unit = cells.unit[moved]
    # The cells are in order of unit, so each unit's are one run.
    starts = np.flatnonzero(np.diff(unit, prepend=-1) != 0)
    runs = sign[moved].astype(float), moved, np.append(starts, [len(moved)])
    return _Change(signs, unit[starts], scipy.sparse.csr_array(runs, (len(starts), len(sign))) @ ledger)
