"""What each team did in each game. The sums come from the plays, so they need no shift chart."""

from dataclasses import replace

import numpy as np
import pandas as pd

from models.season import ATTEMPTS, POWER_PLAY, SHORT_HANDED, Season
from models.season.box_score import goal_advantage
from models.season.power_plays import power_plays_given
from models.season.saves import high_danger
from models.season.scope import Scope
from models.season.score_and_venue import score_and_venue_weights


class _Tally:
    """Sums by team game within a scope. Row 2g is game g's visitor, and 2g + 1 its home team."""

    def __init__(self, season: Season, scope: Scope) -> None:
        self._rows = 2 * len(season.games)
        self._team_game = 2 * season.events["game"].to_numpy(int) + season.events["home"].to_numpy(int)
        self._own = np.flatnonzero(scope.events(season))
        self._opposed = np.flatnonzero(scope.events(season, opponent=True))
        sides = season.sides
        self.seconds = np.bincount(
            2 * sides.game + sides.home, sides.seconds * scope.sides(season), self._rows
        )

    def own(self, values: np.ndarray) -> np.ndarray:
        """(E,) -> (2G,)"""
        return np.bincount(self._team_game[self._own], values[self._own], self._rows)

    def opposed(self, values: np.ndarray) -> np.ndarray:
        """(E,) -> (2G,) over the opponent's events."""
        return np.bincount(self._team_game[self._opposed] ^ 1, values[self._opposed], self._rows)


def team_game_sums(season: Season, xg: np.ndarray | None, scope: Scope) -> pd.DataFrame:
    """A row for each team in each game of the scope: game, team, toi_seconds, NAME_for and NAME_against.

    The names are goals, shots, attempts, xg, high_danger, adjusted_attempts and adjusted_xg. The columns of
    special teams keep their own strength, whatever the scope's.
    A sum that a game cannot give is NaN.
    """
    chances = np.full(len(season.events), np.nan) if xg is None else np.nan_to_num(xg)
    attempts = season.is_type(*ATTEMPTS).astype(float)
    values = {
        "goals": season.is_type("goal"),
        "shots": season.is_shot_on_goal,
        "attempts": attempts,
        "xg": chances,
        "high_danger": chances if xg is None else high_danger(xg),
        "adjusted_attempts": attempts * score_and_venue_weights(season, attempts),
        "adjusted_xg": chances * score_and_venue_weights(season, chances),
    }
    tally = _Tally(season, scope)
    sums = {"toi_seconds": tally.seconds}
    for name, value in values.items():
        sums[f"{name}_for"] = tally.own(value)
        sums[f"{name}_against"] = tally.opposed(value)
    table = pd.DataFrame(sums | _special_teams(season, chances, scope)).astype(float)
    table.insert(0, "team", pd.Series(season.game_teams.ravel(), dtype="str"))
    table.insert(0, "game", np.repeat(np.arange(len(season.games)), 2))
    return table[scope.team_games(season).ravel()].reset_index(drop=True)


def _special_teams(season: Season, chances: np.ndarray, scope: Scope) -> dict[str, np.ndarray]:
    events = season.events
    goals = np.flatnonzero(season.is_type("goal") & ~events["penalty_shot"].to_numpy())
    power_play_goals = np.zeros(len(events))
    power_play_goals[goals] = goal_advantage(season, goals) > 0
    given = power_plays_given(season)
    tally = _Tally(season, replace(scope, strength="all"))
    counts = {
        "pp_goals": tally.own(power_play_goals),
        "pp_chances": tally.opposed(given),
        "pk_goals": tally.opposed(power_play_goals),
        "pk_chances": tally.own(given),
    }
    # Without manpower or rulings no goal is seen to be a power-play goal, which is not to score none.
    tells = (events["home_skaters"] >= 0) | events["goal_strength"].isin(["even", "pp", "sh"])
    known = np.repeat(np.bincount(events["game"], tells, len(season.games)) > 0, 2)
    sums = {name: np.where(known, count, np.nan) for name, count in counts.items()}

    sides = season.sides
    seconds = sides.seconds * replace(scope, strength="all").sides(season)
    for name, strength in (("pp", POWER_PLAY), ("pk", SHORT_HANDED)):
        at_strength = seconds * (sides.strength == strength)
        sums[f"{name}_seconds"] = np.bincount(2 * sides.game + sides.home, at_strength, len(known))
    power_play_xg = chances * ((season.event_strength == POWER_PLAY) & ~events["penalty_shot"].to_numpy())
    return sums | {"pp_xg": tally.own(power_play_xg), "pk_xg": tally.opposed(power_play_xg)}
