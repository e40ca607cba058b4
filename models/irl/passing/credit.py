"""Credit for what happened, split into the part due to the choice and the part due to its execution."""

from typing import NamedTuple

import numpy as np

from models.irl.passing import regions
from models.irl.passing.plays import CHOICES, SHOOT, Plays
from models.irl.passing.states import StateSpace
from models.irl.passing.values import Values


class Credit(NamedTuple):
    """From the actor's side. Arrays have shape (N,)."""

    impact: np.ndarray
    choice: np.ndarray  # the paper's impact; the remainder is execution


def credit(plays: Plays, space: StateSpace, values: Values, weights: np.ndarray, gamma: float) -> Credit:
    """With V′ the value that a play leaves its team:

    a pass, dump or carry    w(s) + γ·V′ - V(s), of which Q(s, a) - V(s) is the choice
    a shot                   Q(s, a) - V(s), whether or not it went in
    an incident              V′ less what the play before it left: winning the puck is all execution
    a faceoff                nothing: only its winner acts, so any credit would pay for taking many draws
    """
    state = space.states(plays)
    is_choice = plays.is_choice
    q = values.q[state, np.minimum(plays.action, len(CHOICES) - 1)]
    choice = np.where(is_choice, q - values.v[state], 0)

    left = _value_left(plays, state, values)
    found = np.roll(np.where(plays.ends_episode, 0, left * plays.sign), 1) * plays.sign
    moved = weights[state] + gamma * left - values.v[state]
    cases = [plays.action == SHOOT, is_choice, plays.is_incident("faceoff")]
    return Credit(np.select(cases, [choice, moved, 0], left - found), choice)


def _value_left(plays: Plays, state: np.ndarray, values: Values) -> np.ndarray:
    """(N,) V′: the value of the next choice, where the team kept the puck until then.

    Otherwise it is the usual value of this outcome. So a passer is not blamed when his receiver is
    stripped, and the player who takes or recovers the puck earns the difference.
    """
    usual = values.after[state, plays.action, plays.success.astype("i1")]
    gave_it_up = (plays.action == SHOOT) | ((plays.action < regions.COUNT) & ~plays.success)
    kept = ~gave_it_up & np.roll(plays.is_choice, -1) & (plays.next_region < regions.COUNT)
    return np.where(kept, values.v[np.roll(state, -1)], usual)
