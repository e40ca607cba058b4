"""The Markov game, with transitions as observed frequencies.

Shapes: S states of play, then three absorbing ones; A actions; K choices, the (state, action) pairs
that were seen, sorted by state.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from models.irl.states import Decisions

# The home team's reward in the absorbing states: its goal, the visitor's goal, the end of the game.
FINAL_REWARD = np.array([1.0, -1.0, 0.0])


class _Pattern(NamedTuple):
    """The M entries that I + P can have under any policy, in column order."""

    identity: sparse.csc_array  # (S, S), stored over all M entries
    from_policy: sparse.csr_array  # (M, K) times a policy gives P's entries


@dataclass(frozen=True, eq=False)
class MarkovGame:
    n_actions: int
    state: np.ndarray  # (K,)
    action: np.ndarray  # (K,)
    outcomes: sparse.csr_array  # (K, S + 3) how often each choice led to each state

    @classmethod
    def observed(cls, decisions: Decisions, n_states: int, use: np.ndarray) -> "MarkovGame":
        """The game as played in the decisions where `use` (N,) holds."""
        n_actions = len(decisions.actions)
        cell = decisions.state[use] * n_actions + decisions.action[use]
        seen = np.bincount(cell, minlength=n_states * n_actions) > 0
        choice = (np.cumsum(seen) - 1)[cell]
        shape = seen.sum(), n_states + len(FINAL_REWARD)
        outcomes = sparse.csr_array((np.ones(len(cell)), (choice, decisions.next_state[use])), shape)
        state, action = np.divmod(np.flatnonzero(seen), n_actions)
        return cls(n_actions, state, action, outcomes)

    @property
    def n_states(self) -> int:
        return int(self.outcomes.shape[1]) - len(FINAL_REWARD)

    @cached_property
    def count(self) -> np.ndarray:
        """(K,) n(s, a)."""
        return self.outcomes.sum(axis=1)

    @cached_property
    def visits(self) -> np.ndarray:
        """(S,) n(s)."""
        return self.sum_by_state(self.count)

    @cached_property
    def observed_policy(self) -> np.ndarray:
        """(K,) n(s, a) / n(s)."""
        return self.count / self.visits[self.state]

    @cached_property
    def transitions(self) -> sparse.csr_array:
        """(K, S + 3) T(s, a, s′) = n(s, a, s′) / n(s, a)."""
        return (sparse.diags_array(1 / self.count) @ self.outcomes).tocsr()

    @cached_property
    def play_on(self) -> sparse.csr_array:
        """(K, S) the part of T that stays within the episode."""
        return self.transitions[:, : self.n_states]

    @cached_property
    def goal_chance(self) -> np.ndarray:
        """(K,) P(the home team scores now) - P(the visitor does)."""
        return self.transitions[:, self.n_states :] @ FINAL_REWARD

    @cached_property
    def actor_sign(self) -> np.ndarray:
        """(S,) +1 where the home team acts, -1 where the visitor does."""
        return 1.0 - 2 * (np.arange(self.n_states) % 2)

    def sum_by_state(self, values: np.ndarray) -> np.ndarray:
        """(K,) -> (S,)."""
        return np.bincount(self.state, values, self.n_states)

    @cached_property
    def _pattern(self) -> _Pattern:
        steps = self.play_on.tocoo()
        size = self.n_states
        # A cell of an (S, S) matrix is numbered column·S + row.
        step_cells = steps.col * size + self.state[steps.row]
        diagonal_cells = np.arange(size) * (size + 1)
        cells, entry = np.unique(np.append(step_cells, diagonal_cells), return_inverse=True)
        column, row = np.divmod(cells, size)
        starts = np.searchsorted(column, np.arange(size + 1))
        on_diagonal = (row == column).astype(float)
        identity = sparse.csc_array((on_diagonal, row.astype("i4"), starts.astype("i4")), (size, size))
        shape = len(cells), len(self.state)
        from_policy = sparse.csr_array((steps.data, (entry[: steps.nnz], steps.row)), shape)
        return _Pattern(identity, from_policy)

    def state_transitions(
        self, policy: np.ndarray, scale: float = 1.0, diagonal: float = 0.0
    ) -> sparse.csc_array:
        """(S, S) diagonal·I + scale·P, with P(s, s′) = Σₐ π(a | s)·T(s, a, s′) for a policy of shape (K,).

        The solvers ask for this thousands of times, so its pattern is worked out once.
        """
        identity, from_policy = self._pattern
        data = diagonal * identity.data + scale * (from_policy @ policy)
        return sparse.csc_array((data, identity.indices, identity.indptr), identity.shape)

    def as_table(self, values: np.ndarray, fill: float = 0.0) -> np.ndarray:
        """(K,) -> (S, A), with `fill` for the choices never seen."""
        table = np.full((self.n_states, self.n_actions), fill)
        table[self.state, self.action] = values
        return table

    def home_reward(self, weights: np.ndarray) -> np.ndarray:
        """(S/2,) -> (S,). Zero-sum: the actor earns a situation's weight and the other side loses it."""
        return np.repeat(weights, 2) * self.actor_sign
