"""How fast a team scores, by the score, the clock and the manpower, as the league's own games show it.

Each rate is (goals + k) / (expected goals + k) times a first guess, so that a few games change it little.
"""

from typing import NamedTuple

import numpy as np

from models.win_probability.clock import REGULATION, Overtime
from models.win_probability.states import States

# A trailing team presses and then pulls its goalie, so the last minutes have phases of their own.
PHASE_STARTS = np.array([0, 1200, 2400, 3000, 3300, 3420, 3480, 3540])
LEADS = np.arange(-3, 4)  # a team's own; a wider one counts as three
ADVANTAGES = np.arange(-2, 3)
_PRIOR_GOALS = 30  # k

# First guesses, in goals an hour for one team.
_LEVEL = 2.7
_BY_ADVANTAGE = np.array([0.4, 0.9, _LEVEL, 6.8, 18.0])
_PULLED = np.array([7.0, 18.0])  # the team without its goalie, and its opponent
_PULLED_SHARE = np.array([0, 0, 0, 0, 0.05, 0.3, 0.6, 0.85])  # of each phase, when one or two goals down


class Rates(NamedTuple):
    """Goals a second for one of two equal teams."""

    usual: np.ndarray  # (phase, lead) over all the manpower that may come
    by_advantage: np.ndarray  # (advantage,) with both goalies in
    pulled: (
        np.ndarray
    )  # (advantage, 2) for the team without its goalie, whose advantage it is, and against it
    overtime: float


class Spells(NamedTuple):
    """The time from one play to the next, twice: as the visitor spent it, and the home team. All (2N,)."""

    game: np.ndarray
    phase: np.ndarray  # index into PHASE_STARTS; one more is overtime
    lead: np.ndarray  # index into LEADS
    advantage: np.ndarray  # index into ADVANTAGES
    pulled: np.ndarray
    seconds: np.ndarray  # weighted by the team's strength
    goals: np.ndarray


def spells_between(before: States, after: States, edge: np.ndarray) -> Spells:
    """`edge` (G,) multiplies the home team's rates by exp(edge), and divides the visitor's by it."""
    rows = np.flatnonzero(before.game[1:] == after.game[:-1])
    start = after.take(rows)
    seconds = before.elapsed[rows + 1] - start.elapsed
    middle = start.elapsed + seconds / 2
    phase = np.searchsorted([*PHASE_STARTS, REGULATION], middle, side="right") - 1
    change = (after.lead - before.lead)[rows + 1]
    sign = np.array([[-1], [1]])
    return Spells(
        game=np.tile(start.game, 2),
        phase=np.tile(phase, 2),
        lead=lead_index(sign * start.lead).ravel(),
        advantage=(sign * start.advantage_at(middle) - ADVANTAGES[0]).ravel(),
        # A goalie usually leaves between plays, so the play that ends a spell knows best.
        pulled=np.tile(before.pulled[rows + 1], 2),
        seconds=(seconds * np.exp(sign * edge[start.game])).ravel(),
        goals=(sign * change > 0).ravel(),
    )


def lead_index(lead: np.ndarray) -> np.ndarray:
    return np.clip(lead, LEADS[0], LEADS[-1]) - LEADS[0]


def fit_rates(spells: Spells, chosen: np.ndarray, overtime: Overtime) -> Rates:
    """From the `chosen` (2N,) spells."""
    in_regulation = chosen & (spells.phase < len(PHASE_STARTS))

    def corrected(guess: np.ndarray, cell: np.ndarray, rows: np.ndarray) -> np.ndarray:
        goals = np.bincount(cell[rows], spells.goals[rows], guess.size).reshape(guess.shape)
        seconds = np.bincount(cell[rows], spells.seconds[rows], guess.size).reshape(guess.shape)
        return guess * (goals + _PRIOR_GOALS) / (guess * seconds + _PRIOR_GOALS)

    one_cell = np.zeros(len(chosen), int)
    level = corrected(np.array([_LEVEL / 3600]), one_cell, in_regulation)
    scale = level / _LEVEL
    ahead = LEADS[spells.lead] > 0
    pulled = corrected(scale * _PULLED, ahead.astype(int), in_regulation & spells.pulled)
    trailing_advantage = np.where(ahead, len(ADVANTAGES) - 1 - spells.advantage, spells.advantage)
    # With a man more, the team without its goalie scores more and concedes less.
    pulled_guess = pulled * 1.5 ** np.outer(ADVANTAGES, [1, -1])
    return Rates(
        usual=corrected(scale * _usual_guess(), spells.phase * len(LEADS) + spells.lead, in_regulation),
        by_advantage=corrected(scale * _BY_ADVANTAGE, spells.advantage, in_regulation & ~spells.pulled),
        pulled=corrected(pulled_guess, 2 * trailing_advantage + ahead, in_regulation & spells.pulled),
        overtime=corrected(level * overtime.pace, one_cell, chosen & ~in_regulation).item(),
    )


def _usual_guess() -> np.ndarray:
    close = np.isin(np.abs(LEADS), (1, 2))
    with_goalie_pulled = _PULLED[(LEADS > 0).astype(int)]
    return _LEVEL + np.outer(_PULLED_SHARE, close * (with_goalie_pulled - _LEVEL))
