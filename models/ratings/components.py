"""The five regressions behind the on-ice ratings. Each explains a rate, in goals per 60, by the skaters.

    volume      shots for - shots against at 5v5, valued in goals by `League.shot_worth`
    pace        shots for + shots against, likewise
    conversion  a side's goals at 5v5 beyond what its shots were worth, against the other team's goaltending
    pp, pk      shots for - shots against on the power play, and short-handed

Goals at 5v5 are volume plus conversion, so their sum needs no calibration. Their noises are nearly
independent and very unequal, so each is shrunk by its own penalty.
"""

import numpy as np

from models.ratings.design import ContextColumn, Observations, SideSkaters, TeamTerm
from models.ratings.stints import COUNTS, SCORE_STATES, Stints
from models.season.on_ice import OnIce

ZONE = 0  # the first column of every context
LEAKINESS_SD = 0.07  # between teams, in goals per 60 that neither the shots nor the goalies explain
_FREE = 10.0  # a prior so wide that it only keeps the equations solvable
_SITUATION_SD = 1.0
_RINK_SD = 0.3
_SPECIAL_TEAM_SD = 0.7
_SKATERS = 5


def at_even_strength(stints: Stints) -> dict[str, Observations]:
    on_ice = stints.on_ice
    home = stints.skaters(0)
    away = stints.skaters(1)
    zone = stints.zone
    ahead = np.sign(stints.lead)

    def score(sign: np.ndarray) -> list[ContextColumn]:
        state = np.resize(stints.score_state, len(sign))
        return [ContextColumn(sign * (state == number), _SITUATION_SD) for number in range(SCORE_STATES)]

    # Some rinks' scorers count more attempts than others, for both teams alike.
    rink = TeamTerm(np.repeat(on_ice.team_of_team_game[1::2], 2), _RINK_SD)
    return {
        "volume": Observations(
            on_ice,
            [SideSkaters(home), SideSkaters(away, sign=-1)],
            stints.combined_counts(0, -1),
            [ContextColumn(zone, _FREE), ContextColumn(1, _SITUATION_SD), *score(ahead)],
        ),
        "pace": Observations(
            on_ice,
            [SideSkaters(home), SideSkaters(away)],
            stints.combined_counts(0, 1),
            [ContextColumn(np.abs(zone), _FREE), ContextColumn(1, _FREE), *score(np.abs(ahead))],
            rink,
        ),
        "conversion": Observations(
            on_ice,
            [SideSkaters(home.followed_by(away))],
            stints.counts.reshape(-1, len(COUNTS)),
            [
                ContextColumn(np.append(zone, -zone), _SITUATION_SD),
                ContextColumn(1, _SITUATION_SD),
                *score(np.append(ahead, -ahead)),
            ],
            _opponent(on_ice, LEAKINESS_SD),
        ),
    }


def on_special_teams(stints: Stints) -> dict[str, Observations]:
    """Opponents are allowed for by their team, and by how much they were used that night.

    A unit meets every team in turn, but first units mostly meet first units.
    """
    on_ice = stints.on_ice
    skaters = [stints.skaters(0), stints.skaters(1)]
    number = on_ice.players.sum(axis=0)[stints.unit]
    situation = [
        ContextColumn(stints.zone, _FREE),
        ContextColumn(1, _FREE),
        ContextColumn(stints.home, _SITUATION_SD),
        ContextColumn(number[0] - number[1] > 1, _FREE),
        ContextColumn(number[0] < _SKATERS, _FREE),
    ]

    def for_side(own: int, other: int) -> Observations:
        return Observations(
            on_ice,
            [SideSkaters(skaters[own])],
            stints.combined_counts(own, -1),
            [*situation, ContextColumn(stints.usage(skaters[other]), _FREE)],
            _opponent(on_ice, _SPECIAL_TEAM_SD),
        )

    return {"pp": for_side(0, 1), "pk": for_side(1, 0)}


def _opponent(on_ice: OnIce, sd: float) -> TeamTerm:
    return TeamTerm(on_ice.team_of_team_game.reshape(-1, 2)[:, ::-1].ravel(), sd)
