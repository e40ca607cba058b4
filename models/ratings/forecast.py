"""The goal difference to expect with a group on the ice: the mean over the units that it plays in."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from models.ratings.groups import Groups
from models.ratings.result import Ratings, verdicts, with_bounds
from models.ratings.stints import Stints
from models.season.on_ice import OnIce

_HALF_LIFE = 15  # team games; recent linemates are the likelier future ones
_SETTLED_HOURS = 1.5  # the time together at which a group's linemates and usage so far count by half
_LASTING = 0.9  # over the rest of a season, in which form, health and roles change
_GOALTENDING_SD = 0.1  # between teams, in goals per 60: about 0.0035 of save percentage
SKATERS = 5


def unit_forecasts(
    stints: Stints, net: np.ndarray, chemistry: np.ndarray, goaltending: np.ndarray, zone_value: float
) -> pd.DataFrame:
    """A row for each of the U units, from `net` ratings (P,), `chemistry` (U,) and teams' `goaltending` (T,).

    hours       at 5v5
    weight      hours, discounted by age
    projected   goals per 60 with the opponents and zone starts that it has had, as far as those last
    opponents   the mean rating of the skaters that it faced
    goaltending its team's
    """
    on_ice = stints.on_ice
    hours = stints.hours
    strength = on_ice.players.T @ net
    faced = strength[stints.unit[::-1]]
    starts = np.outer([1, -1], stints.zone * zone_value)
    circumstances = persistence(stints, starts) * starts - persistence(stints, faced) * faced
    recent = hours * 0.5 ** (_games_ago(stints) / _HALF_LIFE)
    weight = stints.by_unit(*recent)
    in_goal = goaltending[on_ice.unit_team]
    return pd.DataFrame(
        {
            "hours": stints.unit_hours,
            "weight": weight,
            "projected": strength
            + chemistry
            + in_goal
            + _ratio(stints.by_unit(*recent * circumstances), weight),
            "goaltending": in_goal,
            "opponents": _ratio(stints.by_unit(*hours * faced), stints.unit_hours) / SKATERS,
        },
        dtype="f4",  # a season has 100,000 units, and this halves their room on disk
    )


def persistence(stints: Stints, values: np.ndarray) -> float:
    """The share, from 0 to 1, of a pair's mean of `values` (2, N) that can be expected to recur.

    It is cov(early games, late games) / var(all games) over pairs, counting most those who played in both.
    """
    hours = []
    means = []
    for half in (stints.early, ~stints.early):
        time = np.tile(stints.hours * half, (2, 1))
        hours.append(stints.on_ice.pairs @ stints.by_unit(*time))
        means.append(_ratio(stints.on_ice.pairs @ stints.by_unit(*time * values), hours[-1]))
    weight = hours[0] * hours[1]
    whole = _ratio(hours[0] * means[0] + hours[1] * means[1], np.add(*hours))
    if np.count_nonzero(weight) < 2:
        return 0.0
    moments = np.cov([*means, whole], aweights=weight, ddof=0)
    return float(np.clip(moments[0, 1] / max(moments[2, 2], 1e-12), 0, 1))


def _games_ago(stints: Stints) -> np.ndarray:
    """(2, N) how many games each side's team has played since."""
    teams = pd.Series(stints.on_ice.season.games[["home", "away"]].to_numpy().ravel())
    return teams.groupby(teams).cumcount(ascending=False).to_numpy().reshape(-1, 2)[stints.game].T


def _ratio(total: np.ndarray, weight: np.ndarray) -> np.ndarray:
    return total / np.where(weight > 0, weight, 1)


def group_figures(ratings: Ratings, on_ice: OnIce, groups: Groups) -> dict[str, Any]:
    """Chemistry, both forecasts and the quality of company, as columns of shape (n,)."""
    as_used, variance = _projections(groups.units, on_ice, ratings.units, ratings.covariance)
    mean, chemistry_variance = ratings.chemistry_within(groups.members)
    hours = groups.units @ ratings.units["hours"].to_numpy()
    # Linemates, opponents and zone starts change, and the sooner the less time a group has had.
    usage = (
        (as_used - mean - _in_team_company(ratings, on_ice, groups))
        * _SETTLED_HOURS
        / (hours + _SETTLED_HOURS)
    )
    projected = _LASTING * (as_used - usage)
    chemistry = with_bounds("chemistry", mean, chemistry_variance)
    if groups.members.shape[1] == 2:
        # A pair's own interval is known exactly, and need not be symmetric.
        chemistry = {name: ratings.of_pairs(name, *groups.members.T) for name in chemistry}
    chemistry = {name: np.where(np.isnan(projected), np.nan, values) for name, values in chemistry.items()}
    variance += chemistry_variance + _GOALTENDING_SD**2 + usage**2
    return {
        **chemistry,
        "chemistry_verdict": verdicts(chemistry["chemistry_low"], chemistry["chemistry_high"]),
        **with_bounds("projected_net_per60", projected, variance, "projected"),
        **ratings.in_average_company(groups.members),
        **_company(groups.units, groups.members, on_ice, ratings.units, ratings.net),
    }


def _in_team_company(ratings: Ratings, on_ice: OnIce, groups: Groups) -> np.ndarray:
    """(n,) each group's ratings, with its team's average skaters beside it and its team's goaltending."""
    net = np.nan_to_num(ratings.net)
    weight = ratings.units["weight"].to_numpy()

    def team_mean(of_units: np.ndarray) -> np.ndarray:
        total = np.bincount(on_ice.unit_team, weight * of_units, len(on_ice.teams))
        return _ratio(total, np.bincount(on_ice.unit_team, weight, len(on_ice.teams)))[groups.team]

    others = (SKATERS - groups.members.shape[1]) * team_mean(on_ice.players.T @ net) / SKATERS
    return net[groups.members].sum(axis=1) + others + team_mean(ratings.units["goaltending"].to_numpy())


def _projections(
    groups: sparse.sparray, on_ice: OnIce, units: pd.DataFrame, covariance: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Mean and variance (n,) for groups given as an (n, U) incidence matrix; NaN without time at 5v5.

    The variance is zᵀ·Σ·z, z being the share of the group's time that each of its team's skaters is on,
    less each opponent's share of the team's time.
    """
    weighted = sparse.csr_array(groups * units["weight"].to_numpy())
    weighted.eliminate_zeros()
    total = weighted.sum(axis=1)
    played = np.flatnonzero(total > 0)
    mean, variance = np.full((2, len(total)), np.nan)
    mean[played] = (weighted @ units["projected"].to_numpy())[played] / total[played]
    shares = (weighted @ on_ice.players.T).tocsr()
    team = on_ice.unit_team[weighted.indices[weighted.indptr[played]]]
    faced = on_ice.opponent_shares
    for number in np.unique(team):
        rows = played[team == number]
        block = shares[rows]
        with_opponents = covariance @ faced[:, number]
        players = np.unique(block.indices)
        z = block[:, players].toarray() / total[rows, None]
        variance[rows] = ((z @ covariance[np.ix_(players, players)]) * z).sum(axis=1)
        variance[rows] += faced[:, number] @ with_opponents - 2 * z @ with_opponents[players]
    return mean, variance


def _company(
    groups: sparse.sparray, members: np.ndarray, on_ice: OnIce, units: pd.DataFrame, net: np.ndarray
) -> dict[str, np.ndarray]:
    """The mean rating of the other skaters, on either side, while each group (n, size) was on at 5v5."""
    hours = units["hours"].to_numpy()
    net = np.nan_to_num(net)
    together = groups @ hours
    together = np.where(together > 0, together, np.nan)
    others = groups @ (hours * (on_ice.players.T @ net)) / together - net[members].sum(axis=1)
    return {
        "teammate_quality": others / (SKATERS - members.shape[1] or np.nan),
        "opponent_quality": groups @ (hours * units["opponents"].to_numpy()) / together,
    }
