"""The chance that a team wins, from who dresses and who starts in goal.

Each player's rates count by his share of the team's time at that strength.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd

from models.ratings.edges import Edges
from models.ratings.league import League
from models.ratings.rates import UncertainRates
from models.ratings.usage import GOALIES, roster_of

if TYPE_CHECKING:
    from models.ratings.estimate import Estimates

# The rates that make up a team, each with the column of usage by which its players share it.
SHARED_BY = {
    "even": "even_hours",
    "pp": "pp_hours",
    "pk": "pk_hours",
    "penalties": "hours",
    "finishing": "xg",
    "goalie": "starts",
}
_FORM_GAMES = 20  # even games that a team is given, beside its own
_HALF_LIFE = 10  # games, for a player's usage
_FRAMES = ("players", "teams", "league")


class Dressed(NamedTuple):
    """One team in one game. Players are rows of the season's, and may be of any team."""

    team: str
    skaters: Sequence[int]
    goalies: Sequence[int]  # the starter, or several to weigh by how often they start
    tired: bool = False  # it played the day before

    def as_one_side(self) -> tuple[np.ndarray, np.ndarray, list[str]]:
        """The arguments of `GameModel.strengths`."""
        players = np.array([*self.skaters, *self.goalies], int)
        return np.zeros_like(players), players, [self.team]


class GameForecast(NamedTuple):
    home_win_probability: float
    home_margin: float  # goals
    away: pd.Series  # see `GameModel.strength`
    home: pd.Series


@dataclass(frozen=True, eq=False)
class GameModel:
    """
    players   a row for each: every rate of SHARED_BY with NAME_variance, and his recent `usage.COLUMNS`
    teams     team, its leakiness in goals per 60, and its form in expected goals a game
    league    the names of `league.ORDINARY`, and once it is calibrated the `calibration.WEIGHTS`
    """

    players: pd.DataFrame
    teams: pd.DataFrame
    league: pd.Series

    @classmethod
    def of(cls, estimates: "Estimates", rates: Mapping[str, UncertainRates]) -> "GameModel":
        group = estimates.roster.group
        recent = roster_of(group, estimates.games, estimates.observed.recalled, estimates.league, _HALF_LIFE)
        columns = {"in_goal": group == GOALIES}
        for name in SHARED_BY:
            columns |= {name: rates[name].mean, f"{name}_variance": rates[name].variance}
        teams = pd.DataFrame({"team": estimates.observed.on_ice.teams, "leakiness": estimates.team_leakiness})
        teams["form"] = _form(estimates.games, len(teams))
        return cls(recent.usage.assign(**columns), teams, estimates.league.per_game)

    def calibrated(self, weights: pd.Series) -> "GameModel":
        return replace(self, league=pd.concat([self.league, weights]))

    def frames(self) -> dict[str, pd.DataFrame]:
        frames = self.players, self.teams, self.league.to_frame().T
        return {f"game_model_{name}": frame for name, frame in zip(_FRAMES, frames, strict=True)}

    @classmethod
    def from_frames(cls, frame: Callable[[str], Any]) -> "GameModel":
        players, teams, league = (frame(f"game_model_{name}") for name in _FRAMES)
        return cls(players, teams, league.iloc[0])

    @property
    def goals_per_win(self) -> float:
        return League(self.league).goals_per_win

    def strength(self, dressed: Dressed) -> pd.Series:
        """Goals a game over an average team's, for each part of SHARED_BY and for the `team` itself."""
        return self.strengths(*dressed.as_one_side()).iloc[0]

    def parts(self, dressed: Dressed) -> pd.Series:
        """`strength` by the ratings alone. Stretch and form belong to teams, and no trade moves them."""
        return self.sums(*dressed.as_one_side()).iloc[0]

    def strengths(self, side: np.ndarray, player: np.ndarray, teams: list[str]) -> pd.DataFrame:
        """`strength` for each of `teams`, where `player` (n,) plays for the one numbered `side` (n,)."""
        stretched = self.league["stretch"] * self.sums(side, player, teams)
        return stretched.assign(team=stretched["team"] + self.league["form_weight"] * self.form(teams))

    def form(self, teams: list[str]) -> np.ndarray:
        return self._of_teams("form", teams)

    def _of_teams(self, column: str, teams: list[str]) -> np.ndarray:
        return self.teams.set_index("team")[column].reindex(teams, fill_value=0).to_numpy()

    def sums(self, side: np.ndarray, player: np.ndarray, teams: list[str]) -> pd.DataFrame:
        """`strengths` by the ratings alone."""
        parts = {
            name: np.bincount(side, exposure * self.players[name].to_numpy()[player], len(teams))
            for name, exposure in self._exposures(side, player).items()
        }
        return pd.DataFrame(parts).assign(
            team=-self._of_teams("leakiness", teams) * self.league["even_hours"]
        )

    def _exposures(self, side: np.ndarray, player: np.ndarray) -> dict[str, np.ndarray]:
        """(n,) for each part: each player's share of what an average team has of it in a game."""
        league = self.league
        of_team = {
            "even": 5 * (league["hours"] - 2 * league["pp_hours"]),
            "pp": 5 * league["pp_hours"],
            "pk": 4 * league["pp_hours"],
            "penalties": 5 * league["hours"],
            "finishing": league["guarded_xg"],
            "goalie": league["guarded_xg"],
        }
        in_goal = self.players["in_goal"].to_numpy()[player]
        exposures = {}
        for name, column in SHARED_BY.items():
            # A trace of use, so that a goalie who has never started counts when he does.
            usage = (self.players[column].to_numpy()[player] + 1e-9) * (in_goal == (name == "goalie"))
            exposures[name] = of_team[name] * usage / np.maximum(np.bincount(side, usage)[side], 1e-12)
        return exposures

    @property
    def edges(self) -> Edges:
        return Edges(self.league["home_edge"], self.league["rest_edge"], self.goals_per_win)

    def forecast(self, away: Dressed, home: Dressed) -> GameForecast:
        of_away = self.strength(away)
        of_home = self.strength(home)
        margin = float(self.edges.home_margin(of_away.sum(), of_home.sum(), away.tired, home.tired))
        return GameForecast(float(self.edges.win_probability(margin)), margin, of_away, of_home)

    def change(self, before: Dressed, after: Dressed) -> UncertainRates:
        """The goals a game that one team gains by dressing `after`. Players in both add little doubt."""
        players = [*before.skaters, *before.goalies], [*after.skaters, *after.goalies]
        side = np.repeat([0, 1], [len(one) for one in players])
        player = np.concatenate(players).astype(int)
        total = UncertainRates(0.0)
        for name, exposure in self._exposures(side, player).items():
            gained = np.bincount(player, exposure * (2 * side - 1), len(self.players))
            total += UncertainRates(gained @ self.players[name], gained**2 @ self.players[f"{name}_variance"])
        return total


def _form(games: pd.DataFrame, n_teams: int) -> np.ndarray:
    """(T,) each team's expected goals for less against in a game, shrunk, from `player_games`."""
    made = games.groupby(["game", "team"])["xg"].sum()
    margin = 2 * made - made.groupby("game").transform("sum")
    team = made.index.get_level_values("team").to_numpy()
    return np.bincount(team, margin, n_teams) / (np.bincount(team, minlength=n_teams) + _FORM_GAMES)
