"""What each player's season was worth: what happened in it, shared among those who made it happen.

A team's goal difference, with both goalies in, is

    (expected goals for - against) + (goals - expected goals) + (expected goals against - goals against)

The first goes to the skaters on the ice and to those who drew and took penalties, the second to scorers and
their assisters, and the third to the goalies. No other season is used.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from models.metrics.eg.expected_goals import expected_goals
from models.ratings.estimate import Estimates
from models.ratings.individual import XG_DISPERSION, surpluses
from models.ratings.observed import Observed
from models.ratings.player_games import guarded_shots
from models.ratings.rates import EXPOSURE, UncertainRates, rates_in_goals, shots_at_each_end
from models.ratings.stints import even_sides, penalty_kill_sides, power_play_sides
from models.ratings.usage import GOALIES
from models.ratings.value import part_values, replacement_rates, value_columns
from models.season import POWER_PLAY
from models.season.on_ice import OnIce, for_and_against

_ASSIST_SHARES = {"assist1": 0.3, "assist2": 0.2}  # of a goal; the scorer has the rest


class SeasonValues(NamedTuple):
    figures: pd.DataFrame  # a row for each player: see `value.value_columns`
    goals_per_win: float
    scorers_share: float  # of a goal


def season_values(on_ice: OnIce) -> SeasonValues:
    xg = expected_goals(on_ice.season)
    estimates = Estimates.of_season(Observed(on_ice, xg=xg))
    totals, roster, league = estimates.totals, estimates.roster, estimates.league
    parts = estimates.parts
    chance, scored = guarded_shots(on_ice.season, xg)
    goals = _above_average(estimates, chance, scored)
    amounts = {name: np.maximum(totals[column].to_numpy(), 1e-9) for name, column in EXPOSURE.items()}
    # The results are known. What is in doubt is whose they were, and how hard a goalie's shots really were.
    doubts = {name: parts[name].variance for name in ("pp", "pk")}
    doubts["goalie"] = XG_DISPERSION / amounts["goalie"]
    results = {name: UncertainRates(goals[name] / amounts[name], doubts.get(name, 0.0)) for name in EXPOSURE}
    results["even"] = parts["volume"]
    # By their ratings, since the least-used players' results are also why they were used least.
    replacement = replacement_rates(rates_in_goals(parts, league), totals, roster)
    values = part_values(results, replacement, totals, roster)
    figures = pd.DataFrame(value_columns(values, totals, roster, league))
    return SeasonValues(figures, league.goals_per_win, _scorers_share(on_ice.season.events, scored))


def _above_average(estimates: Estimates, chance: np.ndarray, scored: np.ndarray) -> dict[str, np.ndarray]:
    """(P,) the goals in each part of EXPOSURE, from each event's expected goals and goals (E,)."""
    season = estimates.observed.on_ice.season
    parts = estimates.parts
    shots = shots_at_each_end(parts)
    own = {name: seen.surplus for name, seen in surpluses(estimates.totals, estimates.roster).items()}
    made, allowed = for_and_against(season, chance)
    even = even_sides(season)
    power_play = power_play_sides(season)
    kill = penalty_kill_sides(season)
    with_advantage = season.event_strength == POWER_PLAY

    def on_the_ice(name: str, effect: UncertainRates, sides: np.ndarray, xg: np.ndarray) -> np.ndarray:
        return _shared_out(estimates, effect.mean, EXPOSURE[name], sides, xg)

    def assists(sides: np.ndarray, events: np.ndarray) -> np.ndarray:
        return _assisted(estimates, made * sides, chance * events, scored * events)

    return {
        "offence": on_the_ice("offence", shots.made, even, made) + assists(~power_play, ~with_advantage),
        "defence": on_the_ice("defence", shots.prevented, even, -allowed),
        "pp": on_the_ice("pp", parts["pp"], power_play, made - allowed) + assists(power_play, with_advantage),
        "pk": on_the_ice("pk", parts["pk"], kill, made - allowed),
        "penalties": (own["drawing"] + own["discipline"]) * estimates.league.goals_per_minor,
        "finishing": own["shooting"] * _scorers_share(season.events, scored),
        "goalie": own["saving"],
    }


def _shared_out(
    estimates: Estimates, effect: np.ndarray, hours: str, sides: np.ndarray, xg: np.ndarray
) -> np.ndarray:
    """(P,) the `xg` (2S,) of the chosen `sides` (2S,) beyond the league's rate.

    A skater gets his `effect` (P,) for each of his `hours`. What that leaves of his team's result in a game
    is shared by ice time.
    """
    on_ice = estimates.observed.on_ice
    seconds = on_ice.season.sides.seconds * sides
    beyond = xg * sides - seconds * (xg @ sides) / max(seconds.sum(), 1)
    of_team = np.bincount(on_ice.team_game, beyond, 2 * len(on_ice.season.games))
    games = estimates.games
    player = games["player"].to_numpy()
    team_game = 2 * games["game"].to_numpy() + games["home"].to_numpy()
    time = games[hours].to_numpy()
    his = effect[player] * time
    rest = of_team - np.bincount(team_game, his, len(of_team))
    share = time / np.maximum(np.bincount(team_game, time)[team_game], 1e-9)
    return np.bincount(player, his + share * rest[team_game], len(effect))


def _assisted(estimates: Estimates, made: np.ndarray, chance: np.ndarray, scored: np.ndarray) -> np.ndarray:
    """(P,) Σ share · (his assists - those usual at his position for his teammates' expected goals).

    `made` (2S,) are the sides' expected goals, and `chance` and `scored` (E,) are of the same play.
    """
    on_ice = estimates.observed.on_ice
    season = on_ice.season
    roster = estimates.roster
    skater = roster.group != GOALIES
    timed = season.event_side >= 0

    def his(role: str, values: np.ndarray) -> np.ndarray:
        return np.bincount(season.events[role].to_numpy() + 1, values * timed, len(skater) + 1)[1:] * skater

    with_him_on = on_ice.players @ np.bincount(season.sides.unit, made, on_ice.players.shape[1])
    teammates = np.maximum(with_him_on - his("player", chance), 1e-9)
    earned = np.sum([share * his(role, scored) for role, share in _ASSIST_SHARES.items()], axis=0)
    return teammates * roster.centred(earned / teammates, teammates)


def _scorers_share(events: pd.DataFrame, scored: np.ndarray) -> float:
    """What the assists leave of an average goal: all of it, where they are not recorded."""
    shared = sum(share * scored @ (events[role].to_numpy() >= 0) for role, share in _ASSIST_SHARES.items())
    return float(1 - shared / max(scored.sum(), 1))
