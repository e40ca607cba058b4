"""The parts that need no regression on teammates: what a player does himself.

Each is a surplus over an average player of his group with the same exposure:

    surplus ~ N(exposure · effect, exposure · noise)
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from models.ratings.priors import Component, Expectation
from models.ratings.ridge import likeliest_spread
from models.ratings.usage import GOALIES, Roster

# A few games give no rate, so the usual one counts for some exposure.
_USUAL_MINORS_PER_HOUR = 0.6
_USUAL_ASSISTS_PER_HOUR = 0.5
_USUAL_XG_PER_HOUR = 0.5
_USUAL_BLOCKS_PER_HOUR = 2.5
_USUAL_EXPOSURE = 10
XG_DISPERSION = 0.15  # Σ xg² / Σ xg: expected goals come in small pieces, and so vary less than a count


class Surplus(NamedTuple):
    """Arrays of shape (P,)."""

    surplus: np.ndarray
    exposure: np.ndarray
    noise: np.ndarray


def surpluses(totals: pd.DataFrame, roster: Roster) -> dict[str, Surplus]:
    """From each player's sums of `player_games`. More is better in each."""
    skater = roster.group != GOALIES

    def over_average(
        count: str, exposure: np.ndarray, usual_rate: float, sign: int, dispersion: float = 1
    ) -> Surplus:
        """`dispersion` is a count's variance over its mean."""
        counted = totals[count].to_numpy() * (exposure > 0)
        pooled = roster.members.T @ counted + usual_rate * _USUAL_EXPOSURE
        rate = (pooled / (roster.members.T @ exposure + _USUAL_EXPOSURE))[roster.group]
        return Surplus(sign * (counted - rate * exposure), exposure, rate * dispersion)

    hours = totals["hours"].to_numpy() * skater
    even_hours = totals["even_hours"].to_numpy() * skater
    attack_hours = totals["attack_hours"].to_numpy() * skater
    # A shot scores once at most, so goals vary less than a Poisson count.
    of_goals = (totals["xg_variance"].sum() + 1) / (totals["xg"].sum() + 1)
    return {
        "drawing": over_average("drawn", hours, _USUAL_MINORS_PER_HOUR, 1),
        "discipline": over_average("taken", hours, _USUAL_MINORS_PER_HOUR, -1),
        "shooting": over_average("goals", totals["xg"].to_numpy() * skater, 1, 1, of_goals),
        "saving": over_average("goals_against", totals["xg_faced"].to_numpy() * ~skater, 1, -1, of_goals),
        "playmaking": over_average("primary_assists", attack_hours, _USUAL_ASSISTS_PER_HOUR, 1),
        "chances": over_average("even_xg", even_hours, _USUAL_XG_PER_HOUR, 1, XG_DISPERSION),
        "blocking": over_average("even_blocks", even_hours, _USUAL_BLOCKS_PER_HOUR, 1),
        "scoring": over_average("timed_goals", hours, _USUAL_XG_PER_HOUR, 1),
        "assisting": over_average("assists", hours, _USUAL_ASSISTS_PER_HOUR, 1),
    }


def shrink(seen: Surplus, expected: Expectation, roster: Roster, learn_spread: bool) -> Component:
    """The exact posterior. The slopes on role come first, with each player's own share integrated out."""
    roles = roster.centred(expected.roles, seen.exposure)
    precision = seen.exposure / seen.noise
    beyond_role = seen.surplus / seen.noise - precision * (roles @ expected.slopes)
    score = beyond_role - precision * expected.own

    def log_evidence(spread: float) -> float:
        variance = expected.of_strangers().own_variance(spread)
        return float((beyond_role**2 / (precision + 1 / variance) - np.log1p(variance * precision)).sum() / 2)

    spread = likeliest_spread(log_evidence, expected.spread) if learn_spread else expected.spread
    prior_variance = expected.own_variance(spread)
    unsettled = 1 / (1 + prior_variance * precision)
    # A player has a role in one group only, so the slopes are independent.
    slope_variance = 1 / (roles.T**2 @ (precision * unsettled) + 1 / expected.slope_sd**2)
    shift = slope_variance * (roles.T @ (score * unsettled))
    own_variance = prior_variance * unsettled
    own = expected.own + own_variance * (score - precision * (roles @ shift))
    slopes = expected.slopes + shift
    effect = expected.effect(own, expected.roles @ slopes)
    return Component(
        effect=roster.centred(effect, seen.exposure),
        variance=own_variance + unsettled**2 * (roles**2 @ slope_variance),
        own=own,
        certainty=expected.certainty_of(own_variance, spread),
        slopes=slopes,
        levels=roster.levels(effect, seen.exposure),
        spread=spread,
    )
