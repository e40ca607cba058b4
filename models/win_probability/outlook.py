"""The home team's chance of winning from any state, if goals come at given rates.

The lead is a Markov chain. With h and a the two teams' chances of a goal in one step,

    V(t, d) = h·V(t + 1, d + 1) + a·V(t + 1, d - 1) + (1 - h - a)·V(t + 1, d)

which is solved backwards from the horn. A home team's `edge` multiplies its rates by exp(edge), and divides
the visitor's by it.
"""

import numpy as np
from scipy.ndimage import map_coordinates

from models.win_probability.clock import REGULATION, Overtime
from models.win_probability.rates import ADVANTAGES, PHASE_STARTS, Rates, lead_index
from models.win_probability.states import States

_STEP = 5  # seconds
_WIDEST_LEAD = 10
_EDGES = np.linspace(-1, 1, 41)


class Outlook:
    def __init__(self, rates: Rates, overtime: Overtime) -> None:
        self._rates = rates
        self._overtime = overtime
        self._table = self._solve()  # (step, lead, edge)

    def edge_for(self, pregame: np.ndarray) -> np.ndarray:
        """The edges that give the home team these chances at the opening faceoff."""
        return np.interp(pregame, self._table[0, _WIDEST_LEAD], _EDGES)

    def chance(self, states: States, edge: np.ndarray) -> np.ndarray:
        """(N,) for states with these (N,) edges."""
        chance = self._usual(states.elapsed, states.lead, edge)
        special = states.pulled | (states.penalty_ends.max(axis=(1, 2)) > states.elapsed)
        special &= (states.elapsed < REGULATION) | (states.lead == 0)
        chance[special] = self._with_manpower(states.take(special), edge[special])
        return chance

    def _solve(self) -> np.ndarray:
        leads = np.arange(-_WIDEST_LEAD, _WIDEST_LEAD + 1)
        home = _STEP * self._rates.usual[:, lead_index(leads), None] * np.exp(_EDGES)
        away = _STEP * self._rates.usual[:, lead_index(-leads), None] * np.exp(-_EDGES)
        one_more = np.minimum(np.arange(len(leads)) + 1, len(leads) - 1)
        one_fewer = np.maximum(np.arange(len(leads)) - 1, 0)
        phases = np.searchsorted(PHASE_STARTS, np.arange(0, REGULATION, _STEP), side="right") - 1
        value = self._in_overtime(np.array(REGULATION), leads[:, None], _EDGES)
        table = [value]
        for phase in phases[::-1]:
            value = value + home[phase] * (value[one_more] - value) + away[phase] * (value[one_fewer] - value)
            table.append(value)
        return np.array(table[::-1])

    def _in_overtime(self, elapsed: np.ndarray, lead: np.ndarray, edge: np.ndarray) -> np.ndarray:
        left = np.maximum(REGULATION + self._overtime.seconds - elapsed, 0)
        decided = -np.expm1(-2 * self._rates.overtime * np.cosh(edge) * left)
        return np.where(lead == 0, (1 + decided * np.tanh(edge)) / 2, lead > 0)

    def _usual(self, elapsed: np.ndarray, lead: np.ndarray, edge: np.ndarray) -> np.ndarray:
        """Without regard to who is in the box or in goal."""
        place = [elapsed / _STEP, lead + _WIDEST_LEAD, np.interp(edge, _EDGES, np.arange(len(_EDGES)))]
        in_regulation = map_coordinates(self._table, place, order=1, mode="nearest")
        return np.where(elapsed < REGULATION, in_regulation, self._in_overtime(elapsed, lead, edge))

    def _with_manpower(self, states: States, edge: np.ndarray) -> np.ndarray:
        """Follow the manpower as the box empties, up to the first goal; from there on it is as usual."""
        end_of_game = np.where(states.lead == 0, REGULATION + self._overtime.seconds, REGULATION)
        changes = np.column_stack([states.penalty_ends.reshape(-1, 4), states.pulled * REGULATION])
        last = np.maximum(end_of_game, states.elapsed)
        changes = np.sort(changes.clip(states.elapsed[:, None], last[:, None]))
        chance = np.zeros(len(edge))
        goalless = np.ones(len(edge))
        start = states.elapsed
        for end in changes.T:
            rows = np.flatnonzero(end > start)
            now = states.take(rows)
            middle = (start[rows] + end[rows]) / 2
            home, away = self._scoring_rates(now, middle)
            home = home * np.exp(edge[rows])
            away = away * np.exp(-edge[rows])
            after_a_goal = home * self._usual(middle, now.lead + 1, edge[rows])
            after_a_goal += away * self._usual(middle, now.lead - 1, edge[rows])
            goal = -np.expm1(-(home + away) * (end - start)[rows])
            chance[rows] += goalless[rows] * goal * after_a_goal / (home + away)
            goalless[rows] *= 1 - goal
            start = end
        return chance + goalless * self._usual(start, states.lead, edge)

    def _scoring_rates(self, states: States, elapsed: np.ndarray) -> list[np.ndarray]:
        """The home team's and the visitor's, at these (N,) moments."""
        rates = self._rates
        phase = np.searchsorted(PHASE_STARTS, elapsed, side="right") - 1
        home_advantage = states.advantage_at(elapsed)
        trailing_advantage = -np.sign(states.lead) * home_advantage
        level = rates.usual[0, lead_index(np.array(0))]
        both = []
        for sign in (1, -1):
            lead = sign * states.lead
            advantage = sign * home_advantage
            usual = np.where(elapsed < REGULATION, rates.usual[phase, lead_index(lead)], rates.overtime)
            # Open ice or a late gamble lifts scoring on a power play too.
            lift = np.maximum(usual - level, 0) * np.where(advantage < 0, 0.5, 1)
            special = rates.by_advantage[advantage - ADVANTAGES[0]] + lift
            pulled = rates.pulled[trailing_advantage - ADVANTAGES[0], (lead > 0).astype(int)]
            both.append(np.select([states.pulled, advantage != 0], [pulled, special], usual))
        return both
