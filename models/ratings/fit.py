"""From a season to its ratings, chemistry and forecasts."""

from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd

from models.ratings.chemistry import Chemistry, fit_chemistry, unseen_sd
from models.ratings.components import COMPONENTS, ZONE, Component, Regression
from models.ratings.forecast import group_company, group_forecasts, unit_forecasts
from models.ratings.priors import Skaters, expectation, position_groups, role_traits
from models.ratings.result import Ratings, pack, verdicts, with_bounds
from models.ratings.stints import Stints
from models.season import Season

PRIOR_COLUMNS = [*COMPONENTS, *(f"{name}_certainty" for name in COMPONENTS)]


def fit_ratings(
    season: Season,
    last_season: pd.DataFrame | None = None,
    spreads: Mapping[str, float] | None = None,
    stage: Callable[[str, int, int], None] = lambda *_: None,
) -> Ratings:
    """`last_season` is that season's `Ratings.players`. Given `spreads`, validation is skipped."""
    stints, spreads = Stints.of(season), spreads or {}
    lineups = stints.lineups
    skaters = Skaters(lineups.players @ stints.unit_hours, position_groups(season.players["position"]))
    if not len(stints.hours):
        return _unrated(stints, skaters)
    last = pd.DataFrame(columns=["player_id", *PRIOR_COLUMNS]) if last_season is None else last_season
    last = last.set_index("player_id")[PRIOR_COLUMNS].reindex(season.players["player_id"]).astype(float)
    roles, parts = role_traits(stints, skaters), {}
    for done, name in enumerate(COMPONENTS):
        stage(f"rating {name}", done, len(COMPONENTS))
        carried = last[[name, f"{name}_certainty"]].fillna(0).to_numpy().T
        regression = Regression(stints, name, skaters, expectation(roles, *carried), spreads.get(name))
        if name == "volume":
            chemistry = fit_chemistry(stints, regression, spreads.get("chemistry"))
            unit_chemistry = lineups.pairs.T @ chemistry.mean
            regression.discount(unit_chemistry)
        parts[name] = regression.result()

    volume, finishing = parts["volume"], parts["finishing"]
    leakiness = finishing.context[-len(lineups.teams) :]
    # A faceoff's finishing term counts twice: for the side at the attacking end, and against the other.
    zone_value = volume.context[ZONE] + 2 * finishing.context[ZONE]
    extra = unit_chemistry - leakiness[lineups.unit_team]
    units = unit_forecasts(stints, volume.effect + finishing.effect, extra, zone_value)
    covariance = volume.covariance + finishing.covariance
    players = _players(season, skaters, parts)
    summary = {
        "spreads": {name: part.spread for name, part in parts.items()} | {"chemistry": chemistry.spread},
        "unseen_chemistry_sd": unseen_sd(chemistry.spread),
        "goals_per_attempt": stints.goals_per_attempt,
        "skaters": int((skaters.hours > 0).sum()),
        "skaters_with_prior": int((last["volume"].notna().to_numpy() & (skaters.hours > 0)).sum()),
    }
    pairs = _pairs(stints, players["rating_net"].to_numpy(), covariance, chemistry, units, finishing.spread)
    return Ratings(players, pairs, units, pack(covariance), summary)


def _players(season: Season, skaters: Skaters, parts: Mapping[str, Component]) -> pd.DataFrame:
    """Volume is offence + defence and pace is offence - defence, with independent errors."""
    volume, pace, finishing = (parts[name].effect for name in COMPONENTS)
    of_volume, of_pace, of_finishing = (parts[name].covariance.diagonal() for name in COMPONENTS)
    of_half = (of_volume + of_pace) / 4
    columns = {
        **with_bounds("rating_offence", (volume + pace) / 2 + finishing, of_half + of_finishing),
        **with_bounds("rating_defence", (volume - pace) / 2, of_half),
        **with_bounds("rating_net", volume + finishing, of_volume + of_finishing),
        **{name: part.effect for name, part in parts.items()},
        **{f"{name}_certainty": part.certainty for name, part in parts.items()},
    }
    known = {name: np.where(skaters.hours > 0, values, np.nan) for name, values in columns.items()}
    return pd.DataFrame({"player_id": season.players["player_id"], "hours": skaters.hours} | known)


def _pairs(
    stints: Stints,
    net: np.ndarray,
    covariance: np.ndarray,
    chemistry: Chemistry,
    units: pd.DataFrame,
    goaltending_sd: float,
) -> pd.DataFrame:
    lineups = stints.lineups
    members = lineups.pair_table[["first", "second"]].to_numpy(int)
    first, second = members.T
    hours = lineups.pairs @ stints.unit_hours
    projected, variance = group_forecasts(lineups.pairs, lineups, units, covariance)
    seen = {
        "chemistry": chemistry.mean,
        "chemistry_low": chemistry.low,
        "chemistry_high": chemistry.high,
        "chemistry_sd": chemistry.sd,
    }
    seen = {name: np.where(hours > 0, values, np.nan) for name, values in seen.items()}
    of_both = covariance[first, first] + covariance[second, second] + 2 * covariance[first, second]
    neutral = net[first] + net[second] + chemistry.mean
    return lineups.pair_table.assign(
        hours=hours,
        **seen,
        chemistry_verdict=verdicts(seen["chemistry_low"], seen["chemistry_high"]),
        **with_bounds(
            "projected_net_per60", projected, variance + chemistry.sd**2 + goaltending_sd**2, "projected"
        ),
        **with_bounds("neutral_net_per60", neutral, of_both + chemistry.sd**2, "neutral"),
        **group_company(lineups.pairs, members, lineups, units, net),
    )


def _unrated(stints: Stints, skaters: Skaters) -> Ratings:
    """The usual frames with nothing known, for games without any 5v5 time on record."""
    lineups, nothing = stints.lineups, np.zeros(len(skaters.hours))
    covariance = np.zeros((len(nothing), len(nothing)))
    part = Component(nothing, covariance, np.zeros(0), 0, nothing)
    players = _players(lineups.season, skaters, dict.fromkeys(COMPONENTS, part))
    units = pd.DataFrame(dict.fromkeys(("hours", "weight", "projected", "opponents"), stints.unit_hours))
    unknown = np.full(len(lineups.pair_table), np.nan)
    chemistry = Chemistry(unknown, unknown, unknown, unknown, 0)
    pairs = _pairs(stints, players["rating_net"].to_numpy(), covariance, chemistry, units, 0)
    return Ratings(players, pairs, units, pack(covariance), {"skaters": 0})
