"""Next season's ratings, value and scoring: a year's drift and ageing, in the same role."""

import numpy as np
import pandas as pd
from scipy.special import betaincinv, ndtri

from models.ratings.estimate import Estimates
from models.ratings.memory import PEAK_AGE, Memory, ages
from models.ratings.parts import PARTS
from models.ratings.priors import ROLE_CHANGE, expectation
from models.ratings.rates import EXPOSURE, UncertainRates, rates_in_goals
from models.ratings.usage import GOALIES
from models.ratings.value import part_values, rating_columns, value_columns

# The share of next season's games that a player dresses for, if for any: usual + lasting · (his - usual).
# It has a beta distribution, which is widest for those in and out of the line-up.
_USUAL_AVAILABILITY = 0.7
_LASTING_AVAILABILITY = 0.7
_CONCENTRATION = 2.5
_SCORING_BY_AGE = 0.015  # the share more for each year before the peak, as the young are given more to do
_LUCK_OF_A_POINT = 0.25  # the variance of a skater's value by chance, for each point expected of him
_QUANTILES = (np.arange(40) + 0.5) / 40


def project(
    estimates: Estimates, memory: Memory, replacement: pd.DataFrame, scorers_share: float
) -> pd.DataFrame:
    """A row for each player: next season's age, games, scoring, ratings and value.

    `memory` includes this season.
    """
    roster = estimates.roster
    league = estimates.league
    players = estimates.observed.on_ice.season.players
    year = estimates.observed.year + 1
    age = ages(players["birth_date"], year)
    recalled = memory.recall(players, year)
    parts = {}
    for name, part in PARTS.items():
        expected = expectation(name, roster, recalled, memory)
        effect = expected.effect(expected.own, expected.roles @ expected.slopes)
        weight = estimates.totals[part.exposure].to_numpy()
        parts[name] = UncertainRates(roster.centred(effect, weight), expected.whole_variance())
    rates = rates_in_goals(parts, league)

    possible_games = memory.league["season_games"] * _availability(recalled["availability"].to_numpy())
    games = possible_games.mean(axis=1)
    scoring = _scoring_a_game(estimates, parts, age)

    one_game = roster.usage.assign(xg_faced=roster.usage["starts"] * league.per_game["guarded_xg"])
    credited = rates | {"finishing": rates["finishing"] * scorers_share}
    per_game = part_values(credited, replacement, one_game, roster)
    values = {name: per_game[name] * games for name in EXPOSURE}
    total = per_game["total"]
    from_games = (total.mean**2 + total.variance) * possible_games.var(axis=1)
    luck = np.where(roster.group == GOALIES, one_game["xg_faced"], _LUCK_OF_A_POINT * scoring["points"].mean)
    values["total"] = total * games + UncertainRates(0, from_games + luck * games)

    columns = {"age": np.floor(age), "projected_games": games}
    for name, rate in scoring.items():
        is_known = (roster.group != GOALIES) & (name == "goals" or estimates.totals["assists"].any())
        for bound, counts in _season_counts(rate, possible_games).items():
            columns[f"projected_{name}{bound}"] = np.where(is_known, counts, np.nan)
    columns |= rating_columns(rates, estimates.totals, roster, league)
    return pd.DataFrame(columns | value_columns(values, estimates.totals, roster, league))


def _availability(remembered: np.ndarray) -> np.ndarray:
    """(P, Q) equally likely shares of next season's games, from the `remembered` share (P,)."""
    mean = _USUAL_AVAILABILITY + _LASTING_AVAILABILITY * (remembered[:, None] - _USUAL_AVAILABILITY)
    return betaincinv(_CONCENTRATION * mean, _CONCENTRATION * (1 - mean), _QUANTILES)


def _scoring_a_game(
    estimates: Estimates, parts: dict[str, UncertainRates], age: np.ndarray
) -> dict[str, UncertainRates]:
    """(P,) goals, assists and points."""
    roster = estimates.roster
    hours = estimates.totals["hours"].to_numpy()
    youth = np.exp(_SCORING_BY_AGE * np.nan_to_num(PEAK_AGE - np.floor(age)))

    def a_game(part: str, count: str) -> UncertainRates:
        usual = roster.group_mean(estimates.totals[count].to_numpy() / np.maximum(hours, 1e-9), hours)
        per60 = UncertainRates(np.maximum(usual + parts[part].mean, 0), parts[part].variance)
        return per60 * (youth * roster.usage["hours"].to_numpy())

    goals = a_game("scoring", "timed_goals")
    assists = a_game("assisting", "assists")
    scoring = {"goals": goals, "assists": assists, "points": goals + assists}
    return {name: rate + UncertainRates(0, (ROLE_CHANGE * rate.mean) ** 2) for name, rate in scoring.items()}


def _season_counts(rate: UncertainRates, games: np.ndarray) -> dict[str, np.ndarray]:
    """(P,) the mean and the 90% interval, by the columns' endings, over equally likely `games` (P, Q).

    In n games, count ~ N(n · rate, n² · its variance + n · rate), and is not below 0.
    """
    mean = games * rate.mean[:, None]
    sd = np.sqrt(games**2 * rate.variance[:, None] + mean)
    counts = mean[:, :, None] + sd[:, :, None] * ndtri(_QUANTILES)
    low, high = np.maximum(np.quantile(counts, [0.05, 0.95], axis=(1, 2)), 0)
    return {"": mean.mean(axis=1), "_low": np.floor(low), "_high": np.ceil(high)}
