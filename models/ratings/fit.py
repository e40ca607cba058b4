"""From a season to its ratings, chemistry and forecasts."""

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from models.ratings.chemistry import Chemistry, fit_chemistry, unseen_sd
from models.ratings.components import COMPONENTS, USUAL_SPREAD, ZONE, Observations
from models.ratings.forecast import group_figures, unit_forecasts
from models.ratings.groups import Groups
from models.ratings.priors import Skaters, expectation, role_traits
from models.ratings.regression import Component, Regression
from models.ratings.result import Ratings, pack, with_bounds
from models.ratings.stints import Stints
from models.season.on_ice import OnIce

_THREADS = 2  # the parts are independent, and their products release the interpreter
_PRIOR_DECIMALS = 5
_PRIOR_COLUMNS = [*COMPONENTS, *(f"{name}_certainty" for name in COMPONENTS)]


def season_as_prior(on_ice: OnIce) -> pd.DataFrame:
    """player_id, and each component's effect and certainty, from these games alone.

    With a prior of its own, a season's ratings would depend on the order in which seasons are fitted.
    """
    stints = Stints.of(on_ice)
    skaters = Skaters.of(stints)
    if not len(stints.hours):
        return _as_prior(stints, skaters, [])
    roles = role_traits(stints, skaters)
    with ThreadPoolExecutor(_THREADS) as pool:
        parts = pool.map(lambda name: _alone(Observations(stints, name, False), skaters, roles), COMPONENTS)
        return _as_prior(stints, skaters, parts)


def _alone(seen: Observations, skaters: Skaters, roles: np.ndarray) -> dict[str, np.ndarray]:
    """The usual spreads serve, which saves time."""
    expected = expectation(skaters, roles, *np.zeros((2, len(roles))))
    part = Regression(seen, skaters, expected, USUAL_SPREAD[seen.name]).result()
    return {seen.name: part.effect, f"{seen.name}_certainty": part.certainty}


def _as_prior(stints: Stints, skaters: Skaters, parts: Iterable[dict[str, np.ndarray]]) -> pd.DataFrame:
    """Rounded, so that it is the same whether or not the games were summed in folds."""
    columns = {name: values.round(_PRIOR_DECIMALS) for part in parts for name, values in part.items()}
    return stints.on_ice.season.players[["player_id"]].assign(**columns)[skaters.hours > 0]


def fit_ratings(
    on_ice: OnIce,
    last_season: pd.DataFrame | None = None,
    spreads: Mapping[str, float] | None = None,
    stage: Callable[[str, int, int], None] = lambda *_: None,
) -> Ratings:
    """`last_season` comes from `season_as_prior`. Given `spreads`, validation is skipped."""
    stints = Stints.of(on_ice)
    spreads = spreads or {}
    skaters = Skaters.of(stints)
    if not len(stints.hours):
        return _unrated(stints, skaters)
    last = pd.DataFrame() if last_season is None else last_season.set_index("player_id")
    last = last.reindex(index=on_ice.season.players["player_id"], columns=_PRIOR_COLUMNS).astype(float)
    roles = role_traits(stints, skaters)
    for_next_season = {}

    def regress(name: str) -> Regression:
        seen = Observations(stints, name, in_folds=name not in spreads)
        for_next_season[name] = _alone(seen, skaters, roles)
        carried = last[[name, f"{name}_certainty"]].fillna(0).to_numpy().T
        return Regression(seen, skaters, expectation(skaters, roles, *carried), spreads.get(name))

    stage("Rating the skaters", 0, 0)
    with ThreadPoolExecutor(1) as beside:  # volume, with its chemistry, takes as long as the other two
        others = beside.map(lambda name: regress(name).result(), COMPONENTS[1:])
        by_volume = regress("volume")
        chemistry = fit_chemistry(stints, by_volume, spreads.get("chemistry"))
        unit_chemistry = on_ice.pairs.T @ chemistry.mean
        by_volume.discount(unit_chemistry)
        parts = dict(zip(COMPONENTS, [by_volume.result(), *others], strict=True))
    volume = parts["volume"]
    finishing = parts["finishing"]
    leakiness = finishing.context[-len(on_ice.teams) :]
    # A faceoff's finishing term counts twice: for the side at the attacking end, and against the other.
    zone_value = volume.context[ZONE] + 2 * finishing.context[ZONE]
    extra = unit_chemistry - leakiness[on_ice.unit_team]
    units = unit_forecasts(stints, volume.effect + finishing.effect, extra, zone_value)
    summary = {
        "spreads": {name: part.spread for name, part in parts.items()} | {"chemistry": chemistry.spread},
        "unseen_chemistry_sd": unseen_sd(chemistry.spread),
        "goals_per_attempt": stints.goals_per_attempt,
        "skaters": int((skaters.hours > 0).sum()),
        "skaters_with_prior": int((last["volume"].notna().to_numpy() & (skaters.hours > 0)).sum()),
    }
    covariance = volume.covariance + finishing.covariance
    as_prior = _as_prior(stints, skaters, [for_next_season[name] for name in COMPONENTS])
    return _with_pairs(stints, _players(skaters, parts), chemistry, units, covariance, as_prior, summary)


def _players(skaters: Skaters, parts: Mapping[str, Component]) -> pd.DataFrame:
    """Volume is offence + defence and pace is offence - defence, with independent errors."""
    volume, pace, finishing = (parts[name].effect for name in COMPONENTS)
    of_volume, of_pace, of_finishing = (parts[name].covariance.diagonal() for name in COMPONENTS)
    of_half = (of_volume + of_pace) / 4
    columns = {
        **with_bounds("rating_offence", (volume + pace) / 2 + finishing, of_half + of_finishing),
        **with_bounds("rating_defence", (volume - pace) / 2, of_half),
        **with_bounds("rating_net", volume + finishing, of_volume + of_finishing),
    }
    known = {name: np.where(skaters.hours > 0, values, np.nan) for name, values in columns.items()}
    return pd.DataFrame({"hours": skaters.hours} | known)


def _with_pairs(
    stints: Stints,
    players: pd.DataFrame,
    chemistry: Chemistry,
    units: pd.DataFrame,
    covariance: np.ndarray,
    as_prior: pd.DataFrame,
    summary: dict[str, Any],
) -> Ratings:
    on_ice = stints.on_ice
    table = stints.on_ice.pair_table
    pairs = table.assign(
        hours=on_ice.pairs @ stints.unit_hours,
        chemistry=chemistry.mean,
        chemistry_low=chemistry.low,
        chemistry_high=chemistry.high,
        chemistry_sd=chemistry.sd,
    )
    ratings = Ratings(players, pairs, units, pack(covariance), as_prior, summary)
    groups = Groups(on_ice.pair_team, on_ice.pair_members, on_ice.pairs.tocsr())
    return replace(ratings, pairs=pairs.assign(**group_figures(ratings, on_ice, groups)))


def _unrated(stints: Stints, skaters: Skaters) -> Ratings:
    """The usual frames with nothing known, for games without any 5v5 time on record."""
    nothing = np.zeros(len(skaters.hours))
    unknown = np.full(len(stints.on_ice.pair_table), np.nan)
    covariance = np.zeros((len(nothing), len(nothing)))
    part = Component(nothing, covariance, np.zeros(0), 0, nothing)
    players = _players(skaters, dict.fromkeys(COMPONENTS, part))
    units = pd.DataFrame(dict.fromkeys(("hours", "weight", "projected", "opponents"), stints.unit_hours))
    chemistry = Chemistry(unknown, unknown, unknown, unknown, 0)
    return _with_pairs(
        stints, players, chemistry, units, covariance, _as_prior(stints, skaters, []), {"skaters": 0}
    )


def first_half_forecast(on_ice: OnIce) -> pd.DataFrame:
    """team, first, second and projected_net_per60, as a default fit of these games alone gives them."""
    return fit_ratings(on_ice).pairs[["team", "first", "second", "projected_net_per60"]]
