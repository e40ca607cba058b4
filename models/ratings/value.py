"""A player's ratings against the average at his position, and his value above a replacement.

A part's value is (his rate - a replacement's) · his exposure to it.
"""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from models.ratings.league import League
from models.ratings.rates import EXPOSURE, UncertainRates
from models.ratings.result import with_bounds
from models.ratings.usage import GOALIES, Roster

REPLACEMENT_SHARE = 0.1  # of the ice time at each position, and of the expected goals that goalies face


def replacement_players(work: np.ndarray, group: np.ndarray) -> np.ndarray:
    """(P,) the least-used players of each group, who together have a tenth of its `work`."""
    order = np.argsort(work, kind="stable")
    by_group = pd.Series(work[order], order).groupby(group[order])
    below = (by_group.cumsum() <= REPLACEMENT_SHARE * by_group.transform("sum")).sort_index()
    return below.to_numpy() & (work > 0)


def replacement_rates(
    rates: Mapping[str, UncertainRates], totals: pd.DataFrame, roster: Roster
) -> pd.DataFrame:
    """A row for each player: the mean of each rate over the replacement players of his group."""
    work = np.where(roster.group == GOALIES, totals["xg_faced"], totals["hours"])
    spare = replacement_players(work, roster.group)
    means = {
        name: roster.group_mean(rates[name].mean, spare * totals[exposure].to_numpy())
        for name, exposure in EXPOSURE.items()
    }
    return pd.DataFrame(means)


def part_values(
    rates: Mapping[str, UncertainRates], replacement: pd.DataFrame, exposures: pd.DataFrame, roster: Roster
) -> dict[str, UncertainRates]:
    """Goals above replacement in each part, and their `total`."""
    goalie = roster.group == GOALIES
    amount = {
        name: exposures[column].to_numpy() * (goalie == (name == "goalie"))
        for name, column in EXPOSURE.items()
    }
    values = {
        name: (rates[name] - UncertainRates(replacement[name].to_numpy())) * amount[name] for name in EXPOSURE
    }
    at_even = UncertainRates(
        values["offence"].mean + values["defence"].mean, (rates["even"] * amount["offence"]).variance
    )
    others = [value for name, value in values.items() if name not in ("offence", "defence")]
    return values | {"total": sum(others, at_even)}


def rating_columns(
    rates: Mapping[str, UncertainRates], totals: pd.DataFrame, roster: Roster, league: League
) -> dict[str, np.ndarray]:
    """rating_NAME with bounds, in goals per 60; unknown for a player who had no part in NAME."""
    skater = roster.group != GOALIES

    def centred(rate: UncertainRates, hours: str) -> UncertainRates:
        return UncertainRates(roster.centred(rate.mean, totals[hours].to_numpy()), rate.variance)

    shooting = centred(rates["finishing"] * roster.even_xg_per60, "even_hours")
    power_play = centred(rates["pp"] + rates["finishing"] * roster.pp_xg_per60, "pp_hours")
    ratings = {
        "offence": (rates["offence"] + shooting, "even_hours"),
        "defence": (rates["defence"], "even_hours"),
        "net": (rates["even"] + shooting, "even_hours"),
        "pp": (power_play, "pp_hours"),
        "pk": (centred(rates["pk"], "pk_hours"), "pk_hours"),
        "drawn": (rates["drawn"], "hours"),
        "taken": (rates["taken"], "hours"),
        "penalties": (rates["penalties"], "hours"),
        "finishing": (rates["finishing"] * roster.xg_per60, "hours"),
        "goalie": (rates["goalie"] * (league.per_game["guarded_xg"] / league.per_game["hours"]), "xg_faced"),
    }
    columns: dict[str, np.ndarray] = {}
    for name, (rating, exposure) in ratings.items():
        rated = (totals[exposure].to_numpy() > 0) & (skater != (name == "goalie"))
        columns |= _bounded(f"rating_{name}", rating, rated)
    return columns


def value_columns(
    values: Mapping[str, UncertainRates], totals: pd.DataFrame, roster: Roster, league: League
) -> dict[str, np.ndarray]:
    """value_goals and value_wins with bounds, and value_NAME for each part. Unknown without ice time."""
    rated = np.where(roster.group == GOALIES, totals["xg_faced"], totals["hours"]) > 0
    return {
        **_bounded("value_goals", values["total"], rated),
        **_bounded("value_wins", values["total"] * (1 / league.goals_per_win), rated),
        **{f"value_{name}": np.where(rated, values[name].mean, np.nan) for name in EXPOSURE},
    }


def _bounded(name: str, estimate: UncertainRates, known: np.ndarray) -> dict[str, np.ndarray]:
    return with_bounds(name, np.where(known, estimate.mean, np.nan), estimate.variance)
