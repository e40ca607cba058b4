"""Weights that take score and venue out of a team's shares, after McCurdy (2014).

A team that trails shoots more, and so does one at home. In a state (venue, lead) the league's teams took
`own` attempts and their opponents `other`. Each attempt taken in that state counts

    weight = (own + other) / (2 · own)

so that an average team has a share of 50% in every state.
"""

import numpy as np

from models.season import FIVE_ON_FIVE, Season

_LARGEST_LEAD = 3  # larger leads count as this
_LEADS = 2 * _LARGEST_LEAD + 1
_EVEN_ATTEMPTS = 200  # given to each side of every state, so that a few games teach weights near 1


def score_and_venue_weights(season: Season, values: np.ndarray) -> np.ndarray:
    """(E,) each event's weight, learned from `values` (E,), such as attempts or expected goals.

    Only 5v5 is adjusted: any other event has the weight 1. All are unknown if no event is known to be 5v5.
    """
    even = season.is_action & (season.event_strength == FIVE_ON_FIVE) & (values > 0)
    if not even.any():
        return np.full(len(values), np.nan)
    sign = season.actor_sign[even]
    lead = np.clip(season.events["home_lead"].to_numpy(int)[even] * sign, -_LARGEST_LEAD, _LARGEST_LEAD)
    state = (sign > 0) * _LEADS + lead + _LARGEST_LEAD
    own = np.bincount(state, values[even], 2 * _LEADS) + _EVEN_ATTEMPTS * values[even].mean()
    other = own[::-1]  # the opponent has the other venue and the opposite lead
    weights = np.ones(len(values))
    weights[even] = ((own + other) / (2 * own))[state]
    return weights
