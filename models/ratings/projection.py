"""Next season's ratings and value: a year's drift and ageing, in the same role."""

import numpy as np
import pandas as pd

from models.ratings.estimate import Estimates
from models.ratings.memory import Memory, ages
from models.ratings.parts import PARTS
from models.ratings.priors import expectation
from models.ratings.rates import EXPOSURE, UncertainRates, rates_in_goals
from models.ratings.value import part_values, rating_columns, value_columns

# The share of next season's games that a player dresses for, if for any: usual + lasting · (his - usual).
_USUAL_AVAILABILITY = 0.7
_LASTING_AVAILABILITY = 0.7
_AVAILABILITY_SD = 0.25
# The column of the totals by which each part is averaged.
_WEIGHTS = {
    "volume": "even_hours",
    "pace": "even_hours",
    "conversion": "even_hours",
    "pp": "pp_hours",
    "pk": "pk_hours",
    "drawing": "hours",
    "discipline": "hours",
    "shooting": "xg",
    "saving": "xg_faced",
}


def project(estimates: Estimates, memory: Memory, replacement: pd.DataFrame) -> pd.DataFrame:
    """A row for each player: next season's age, games, ratings and value. `memory` includes this season."""
    roster = estimates.roster
    league = estimates.league
    players = estimates.observed.on_ice.season.players
    year = estimates.observed.year + 1
    recalled = memory.recall(players, year)
    parts = {}
    for name in PARTS:
        expected = expectation(name, roster, recalled, memory)
        effect = expected.own + expected.roles @ expected.slopes
        weight = estimates.totals[_WEIGHTS[name]].to_numpy()
        parts[name] = UncertainRates(roster.centred(effect, weight), expected.whole_variance())
    rates = rates_in_goals(parts, league)

    season_games = memory.league["season_games"]
    surplus = recalled["availability"].to_numpy() - _USUAL_AVAILABILITY
    games = season_games * (_USUAL_AVAILABILITY + _LASTING_AVAILABILITY * surplus)
    one_game = roster.usage.assign(xg_faced=roster.usage["starts"] * league.per_game["guarded_xg"])
    per_game = part_values(rates, replacement, one_game, roster)
    values = {name: per_game[name] * games for name in EXPOSURE}
    total = per_game["total"]
    from_games = (total.mean**2 + total.variance) * (_AVAILABILITY_SD * season_games) ** 2
    values["total"] = total * games + UncertainRates(0, from_games)
    return pd.DataFrame(
        {
            "age": np.floor(ages(players["birth_date"], year)),
            "projected_games": games,
            **rating_columns(rates, estimates.totals, roster, league),
            **value_columns(values, estimates.totals, roster, league),
        }
    )
