"""From a season to its ratings, values, chemistry and forecasts."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from models.ratings.calibration import calibrate
from models.ratings.chemistry import Chemistry, fit_chemistry, unseen_sd
from models.ratings.comparables import season_profiles
from models.ratings.components import ZONE
from models.ratings.estimate import Estimates
from models.ratings.forecast import group_figures, unit_forecasts
from models.ratings.game_chance import GameModel
from models.ratings.groups import Groups
from models.ratings.memory import Memory, ages
from models.ratings.observed import Observed
from models.ratings.projection import project
from models.ratings.rates import own_play, rates_in_goals
from models.ratings.result import Ratings, pack
from models.ratings.season_value import season_values
from models.ratings.value import rating_columns, replacement_rates
from models.ratings.walk import track_record
from models.season.on_ice import OnIce


class Players(NamedTuple):
    """What a season says of each player, and leaves to the next."""

    figures: pd.DataFrame  # hours at 5v5, age, and the columns of `value`
    covariance: np.ndarray  # (P, P) of the net ratings
    projections: pd.DataFrame
    profiles: pd.DataFrame  # see `comparables`
    chemistry: Chemistry
    game_model: GameModel
    memory: Memory


def rate_players(estimates: Estimates) -> Players:
    roster = estimates.roster
    totals = estimates.totals
    league = estimates.league
    observed = estimates.observed
    with ThreadPoolExecutor(1) as second_core:
        special_teams = second_core.map(estimates.regression, ("pp", "pk"))
        volume = estimates.regression("volume")
        pending = second_core.submit(fit_chemistry, observed.stints, volume)
        list(special_teams)  # or `components` would solve them again
        valuing = second_core.submit(season_values, observed.on_ice)
        parts = estimates.parts
        calibration = calibrate(track_record(observed), observed.memory.league)
        game_model = GameModel.of(estimates, rates_in_goals(parts, league)).calibrated(calibration)
        memory = estimates.remembered(calibration)
        covariance = _net_covariance(estimates)
    chemistry = pending.result()
    values = valuing.result()
    # What chemistry explains is credited to the pairs, and so not to their players.
    own_volume = volume.effect_without(observed.on_ice.pairs.T @ chemistry.mean)
    parts["volume"] = replace(parts["volume"], mean=own_volume)
    rates = rates_in_goals(parts, league)
    replacement = replacement_rates(rates, totals, roster)
    columns = {
        "hours": totals["even_hours"].to_numpy(),
        "age": np.floor(ages(observed.on_ice.season.players["birth_date"], observed.year)),
        **rating_columns(rates, totals, roster, league),
    }
    figures = pd.DataFrame(columns).join(values.figures)
    projections = project(estimates, memory, replacement, values.scorers_share)
    profiles = season_profiles(estimates, figures)
    return Players(figures, covariance, projections, profiles, chemistry, game_model, memory)


def _net_covariance(estimates: Estimates) -> np.ndarray:
    """(P, P) the sum of those of volume, conversion and a player's own counts, in (goals per 60)²."""
    parts = estimates.parts
    own = own_play(parts) + parts["shooting"] * estimates.roster.even_xg_per60
    on_ice = estimates.regression("volume").covariance() + estimates.regression("conversion").covariance()
    return on_ice + np.diag(own.variance)


def fit_ratings(observed: Observed) -> tuple[Ratings, Players]:
    on_ice = observed.on_ice
    stints = observed.stints
    estimates = Estimates.of_season(observed)
    players = rate_players(estimates)
    volume = estimates.regression("volume")
    conversion = estimates.regression("conversion")
    chemistry = players.chemistry
    unit_chemistry = on_ice.pairs.T @ chemistry.mean

    net = np.nan_to_num(players.figures["rating_net"].to_numpy())
    goaltending = estimates.team_goaltending - estimates.team_leakiness
    # A faceoff's conversion term counts twice: for the side at the attacking end, and against the other.
    zone_value = volume.context[ZONE] + 2 * conversion.context[ZONE]
    units = unit_forecasts(stints, net, unit_chemistry, goaltending, zone_value)
    units_of_pairs = on_ice.pairs.tocsr()

    pairs = on_ice.pair_table.assign(
        hours=on_ice.pairs @ stints.unit_hours,
        chemistry=chemistry.mean,
        chemistry_low=chemistry.low,
        chemistry_high=chemistry.high,
        chemistry_sd=chemistry.sd,
    )
    ratings = Ratings(players.figures, pairs, units, pack(players.covariance), _summary(estimates, chemistry))
    groups = Groups(on_ice.teams.get_indexer(pd.Index(pairs["team"])), on_ice.pair_members, units_of_pairs)
    return replace(ratings, pairs=pairs.assign(**group_figures(ratings, on_ice, groups))), players


def _summary(estimates: Estimates, chemistry: Chemistry) -> dict[str, object]:
    league = estimates.league
    rated = estimates.totals["even_hours"].to_numpy() > 0
    spreads = {name: part.spread for name, part in estimates.components.items()}
    return {
        "spreads": spreads | {"chemistry": chemistry.spread},
        "unseen_chemistry_sd": unseen_sd(chemistry.spread),
        "mix": estimates.mix,
        "goals_per_attempt": float(league.per_game["even_goals"] / league.per_game["even_attempts"]),
        "goals_per_minor": league.goals_per_minor,
        "goals_per_win": league.goals_per_win,
        "skaters": int(rated.sum()),
        "skaters_with_prior": int((rated & estimates.observed.recalled["year"].notna()).sum()),
    }


def first_half_forecast(on_ice: OnIce) -> pd.DataFrame:
    """team, first, second and projected_net_per60, as a default fit of these games alone gives them."""
    ratings, _ = fit_ratings(Observed(on_ice))
    return ratings.pairs[["team", "first", "second", "projected_net_per60"]]
