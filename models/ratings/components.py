"""The five regressions behind the on-ice ratings. Each explains a rate, in goals per 60, by the skaters.

    volume      shots for - shots against at 5v5, valued in goals by `League.shot_worth`
    pace        shots for + shots against, likewise
    conversion  a side's goals at 5v5 beyond what its shots were worth, against the other team's goaltending
    pp, pk      shots for - shots against on the power play, and short-handed

Goals at 5v5 are volume plus conversion, so their sum needs no calibration. Their noises are nearly
independent and very unequal, so each is shrunk by its own penalty.
"""

import numpy as np

from models.ratings.design import Observations, Term
from models.ratings.stints import SCORE_STATES, Stints

ZONE = 0  # the first column of every context
LEAKINESS_SD = 0.07  # between teams, in goals per 60 that neither the shots nor the goalies explain
_FREE = 10.0  # a prior so wide that it only keeps the equations solvable
_SITUATION_SD = 1.0
_RINK_SD = 0.3
_SPECIAL_TEAM_SD = 0.7
_SKATERS = 5


def at_even_strength(stints: Stints) -> dict[str, Observations]:
    home, away = stints.unit
    zone = stints.zone
    ahead = np.sign(stints.lead)
    n_teams = len(stints.on_ice.teams)

    def score(sign: np.ndarray) -> Term:
        return Term(sign, _SITUATION_SD, np.resize(stints.score_state, len(sign)), SCORE_STATES)

    # Some rinks' scorers count more attempts than others, for both teams alike.
    rink = Term(1, _RINK_SD, stints.team[0], n_teams)
    leakiness = Term(1, LEAKINESS_SD, stints.team[::-1].ravel(), n_teams)
    return {
        "volume": Observations(
            stints,
            [(home, 1), (away, -1)],
            [Term(zone, _FREE), Term(1, _SITUATION_SD), score(ahead)],
            stints.counts[0] - stints.counts[1],
        ),
        "pace": Observations(
            stints,
            [(home, 1), (away, 1)],
            [Term(np.abs(zone), _FREE), Term(1, _FREE), score(np.abs(ahead)), rink],
            stints.counts[0] + stints.counts[1],
        ),
        "conversion": Observations(
            stints,
            [(stints.unit.ravel(), 1)],
            [
                Term(np.append(zone, -zone), _SITUATION_SD),
                Term(1, _SITUATION_SD),
                score(np.append(ahead, -ahead)),
                leakiness,
            ],
            np.concatenate(stints.counts),
        ),
    }


def on_special_teams(stints: Stints) -> dict[str, Observations]:
    """Opponents are allowed for by their team, and by how much they were used that night.

    A unit meets every team in turn, but first units mostly meet first units.
    """
    skaters = stints.on_ice.players.sum(axis=0)[stints.unit]
    situation = [
        Term(stints.zone, _FREE),
        Term(1, _FREE),
        Term(stints.home, _SITUATION_SD),
        Term(skaters[0] - skaters[1] > 1, _FREE),
        Term(skaters[0] < _SKATERS, _FREE),
    ]

    def for_side(own: int, other: int) -> Observations:
        opponent = Term(1, _SPECIAL_TEAM_SD, stints.team[other], len(stints.on_ice.teams))
        their_usage = Term(stints.usage(other), _FREE)
        net = stints.counts[own] - stints.counts[other]
        return Observations(stints, [(stints.unit[own], 1)], [*situation, their_usage, opponent], net)

    return {"pp": for_side(0, 1), "pk": for_side(1, 0)}
