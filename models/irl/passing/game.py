"""The game between choices: how often each is made, how often it comes off, and who chooses next.

Shapes: C contexts, R regions, S = C·R states, A choices, and I incidents. The game is zero-sum and the same
for both teams, so a state in which the opponent has the puck is worth minus that state's value.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from models.irl.passing import regions
from models.irl.passing.plays import CHOICES, NOBODY, SHOOT, Plays
from models.irl.passing.states import PassingStates

# How many plays of its own an estimate needs before they weigh as much as the broader one behind it.
_PLAYS_TO_TRUST = 20
# Goals are rare, so a context needs many more shots before it is given a scoring rate of its own.
_SHOTS_TO_TRUST = 200
_N_CHOICES = len(CHOICES)
_NEVER = np.array([1, 0])  # shares of failure and success


def tally(plays: Plays, space: PassingStates, use: np.ndarray) -> np.ndarray:
    """(C, R, A + I, 2, 2R + 1) the plays where `use` (N,) holds, by state, action, success and sequel."""
    shape = space.n_contexts, regions.COUNT, _N_CHOICES + len(plays.incidents), 2, NOBODY + 1
    parts = space.contexts(plays), plays.region, plays.action, plays.success, plays.next_region
    cell = np.ravel_multi_index([part[use] for part in parts], shape)
    return np.bincount(cell, minlength=np.prod(shape)).reshape(shape)


def shrunk(counts: np.ndarray, prior: np.ndarray, weight: float | np.ndarray) -> np.ndarray:
    """Shares along the last axis, (n + κ·prior) / (Σn + κ), with κ = `weight`."""
    return (counts + weight * prior) / (counts.sum(axis=-1, keepdims=True) + weight)


@dataclass(frozen=True, eq=False)
class PassingGame:
    """Each share is drawn towards that of all contexts; and a pass's, towards all passes to its target."""

    space: PassingStates
    counts: np.ndarray  # a `tally`

    @cached_property
    def choices(self) -> np.ndarray:
        """(S, A) n(s, a)."""
        return self.counts[:, :, :_N_CHOICES].sum(axis=(3, 4)).reshape(-1, _N_CHOICES)

    @cached_property
    def available(self) -> np.ndarray:
        """(S, A) all that the feed records, except for a shot from outside the offensive zone."""
        available = np.ones((regions.COUNT, _N_CHOICES), bool)
        available[:, SHOOT + 1 :] = self.choices[:, SHOOT + 1 :].any(axis=0)
        available[: regions.POINT, SHOOT] = False
        return np.tile(available, (self.space.n_contexts, 1))

    @cached_property
    def observed_policy(self) -> np.ndarray:
        """(S, A) how often players make each choice."""
        made = self.choices.reshape(-1, regions.COUNT, _N_CHOICES)
        available = self.available[: regions.COUNT]
        by_region = shrunk(made.sum(axis=0), available / available.sum(axis=1, keepdims=True), 1)
        return shrunk(made, by_region, _PLAYS_TO_TRUST).reshape(-1, _N_CHOICES)

    @cached_property
    def success(self) -> np.ndarray:
        """(S, A) the chance that a pass arrives, or that a shot goes in; 0 for a dump or a carry."""
        tries = self.counts[:, :, :_N_CHOICES].sum(axis=4)
        own = tries.sum(axis=0)
        alike = np.tile(own.sum(axis=0), (regions.COUNT, 1, 1))
        # Goals from the slot must not flatter the few shots from the wall or from behind the net.
        alike[np.arange(regions.COUNT) != regions.SLOT, SHOOT] -= own[regions.SLOT, SHOOT]
        by_region = shrunk(own, shrunk(alike, _NEVER, 1), _PLAYS_TO_TRUST)
        weight = np.where(np.arange(_N_CHOICES) == SHOOT, _SHOTS_TO_TRUST, _PLAYS_TO_TRUST)
        return shrunk(tries, by_region, weight[:, None])[..., 1].reshape(-1, _N_CHOICES)

    @cached_property
    def goal_chance(self) -> np.ndarray:
        """(S, A) the chance of scoring at once."""
        return self.success * (np.arange(_N_CHOICES) == SHOOT)

    @cached_property
    def sequels(self) -> np.ndarray:
        """(C, R, A + I, 2, 2R + 1) who chooses next, and where, after a failure and a success."""
        nobody = np.arange(NOBODY + 1) == NOBODY
        by_region = shrunk(self.counts.sum(axis=0), nobody, 1)
        passes = self.counts[:, :, :SHOOT].sum(axis=0)
        by_region[:, :SHOOT] = shrunk(passes, shrunk(passes.sum(axis=0), nobody, 1), _PLAYS_TO_TRUST)
        return shrunk(self.counts, by_region, _PLAYS_TO_TRUST)

    @cached_property
    def next_choice(self) -> np.ndarray:
        """(S, A, 2R + 1) `sequels` before it is known whether the choice came off."""
        sequels = self.sequels[:, :, :_N_CHOICES].reshape(self.space.size, _N_CHOICES, 2, -1)
        success = self.success[:, :, None]
        return (1 - success) * sequels[:, :, 0] + success * sequels[:, :, 1]

    def sequel_values(self, value: np.ndarray) -> np.ndarray:
        """(C, 2R + 1) what each sequel is worth to the team, given V (S,). The context stays as it is."""
        own = value.reshape(-1, regions.COUNT)
        return np.column_stack([own, -own[self.space.opposite], np.zeros(len(own))])

    def ahead(self, value: np.ndarray) -> np.ndarray:
        """(S, A) T·V, where T(s, a, s′) = P(the team chooses next, in s′) - P(its opponent does)."""
        return (self._by_context @ self.sequel_values(value)[:, :, None]).reshape(-1, _N_CHOICES)

    def arrivals(self, choices: np.ndarray) -> np.ndarray:
        """(S,) Tᵀ·e, for an amount e (S, A) of each choice."""
        flow = (choices.reshape(self.space.n_contexts, 1, -1) @ self._by_context)[:, 0]
        return (flow[:, : regions.COUNT] - flow[self.space.opposite, regions.COUNT : NOBODY]).ravel()

    def solve(
        self, policy: np.ndarray, gamma: float, known: np.ndarray, transposed: bool = False
    ) -> np.ndarray:
        """(S,) the x with (I - γ·P)·x = `known`, where P(s, s′) = Σₐ π(a | s)·T(s, a, s′).

        A context leads only to itself and its opposite, so this is a small system for each context.
        """
        opposite = self.space.opposite
        steps = (policy[:, None] @ self.next_choice).reshape(len(opposite), regions.COUNT, -1)
        kept = steps[:, :, : regions.COUNT]
        lost = steps[:, :, regions.COUNT : NOBODY]
        systems = np.eye(NOBODY) - gamma * np.block([[kept, -lost], [-lost[opposite], kept[opposite]]])
        own = known.reshape(-1, regions.COUNT)
        both = np.hstack([own, own[opposite]])[:, :, None]
        solved = np.linalg.solve(systems.swapaxes(1, 2) if transposed else systems, both)
        return solved[:, : regions.COUNT].ravel()

    @property
    def _by_context(self) -> np.ndarray:
        """(C, R·A, 2R + 1) `next_choice`."""
        return self.next_choice.reshape(self.space.n_contexts, -1, NOBODY + 1)
