"""Which part of a season is being looked at. Every condition is from one team's own side."""

from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from models.season import FIVE_ON_FIVE, OTHER_STRENGTH, STRENGTHS, Season
from models.season.situations import N_SCORES

SCORE_SIGNS = {"leading": 1, "tied": 0, "trailing": -1}


class _Choice(NamedTuple):
    scope: "Scope"
    team_games: np.ndarray
    situations: np.ndarray


_latest: WeakKeyDictionary[Season, _Choice] = WeakKeyDictionary()


@dataclass(frozen=True)
class Scope:
    strength: str = "all"  # or one of STRENGTHS, or ev: equal numbers of players, goalies included
    venue: str = "all"  # home or away
    score: str = "all"  # or one of SCORE_SIGNS
    start: str | None = None  # first date, YYYY-MM-DD
    end: str | None = None  # last date
    last: int | None = None  # each team's last games, among those that the other conditions leave
    opponent: str | None = None  # a team, in any letter case
    team: str | None = None  # only this team's side of its own games

    def team_games(self, season: Season) -> np.ndarray:
        """(G, 2) whether each game counts for the visitor (column 0) and for the home team (column 1)."""
        return self._choice(season).team_games

    def situations(self, season: Season) -> np.ndarray:
        """(24G,) the situations within the scope. Like `team_games`, it is shared, and so read-only."""
        return self._choice(season).situations

    def _choice(self, season: Season) -> _Choice:
        """A query asks for it many times over, so each season's latest is kept."""
        choice = _latest.get(season)
        if choice is None or choice.scope != self:
            team_games = self.among(season.games["date"], season.game_teams)
            situations = np.outer(team_games, self._of_a_team_game()).ravel()
            team_games.flags.writeable = situations.flags.writeable = False
            choice = _latest[season] = _Choice(self, team_games, situations)
        return choice

    def among(self, date: pd.Series, game_teams: np.ndarray) -> np.ndarray:
        """`team_games` for any games in order, from their dates (G,) and their teams (G, 2)."""
        dated = np.ones(len(date), bool)
        if self.start or self.end:
            # Dates compare as text. An unknown one is empty, and so falls outside any range.
            dated = date.between(self.start or "0", self.end or "9").to_numpy()
        chosen = dated[:, None] & np.array([self.venue != "home", self.venue != "away"])
        if self.opponent:
            named = [team for team in set(game_teams.flat) if team.lower() == self.opponent.lower()]
            chosen &= np.isin(game_teams[:, ::-1], named)
        if self.team:
            chosen &= game_teams == self.team
        if self.last:
            chosen[chosen.copy()] = _later_games(game_teams[chosen]) < self.last
        return chosen

    def timed_team_games(self, season: Season) -> np.ndarray:
        """(2G,) the team games within the scope that have ice time, as in `OnIce.player_games`."""
        return (self.team_games(season) & season.has_ice_time[:, None]).ravel()

    @property
    def strengths(self) -> np.ndarray:
        """(strengths,) those within the scope."""
        if self.strength == "ev":
            return np.isin(np.arange(len(STRENGTHS)), (FIVE_ON_FIVE, OTHER_STRENGTH))
        return np.array([self.strength in ("all", strength) for strength in STRENGTHS])

    def _of_a_team_game(self) -> np.ndarray:
        """(strengths, scores) those within the scope."""
        scores = np.ones(N_SCORES, bool)
        if self.score != "all":
            scores = np.arange(-1, 2) == SCORE_SIGNS[self.score]
        return np.outer(self.strengths, scores)

    def sides(self, season: Season) -> np.ndarray:
        """(2S,) the rows of `season.sides` within the scope."""
        return self.situations(season).take(season.side_situation)

    def events(self, season: Season, opponent: bool = False) -> np.ndarray:
        """(E,) the actions within the scope, for the acting team or else for its opponent."""
        chosen = self.situations(season)
        if opponent:
            chosen = chosen[season.opposite_situation]
        return season.is_action & chosen.take(season.event_situation)

    def appearances(self, season: Season) -> np.ndarray:
        """(A,) the appearances within the scope's games."""
        rows = season.appearances
        return self.team_games(season)[rows["game"].to_numpy(), rows["home"].to_numpy("i1")]

    def scores(self, season: Season, scores: pd.DataFrame) -> np.ndarray:
        """The rows of a `Valuation.scores` frame within the scope. They do not say who was leading."""
        game, home, strength = (scores[name].to_numpy() for name in ("game", "home", "strength"))
        return self.team_games(season).take(2 * game + home) & self.strengths.take(strength)


def _later_games(teams: np.ndarray) -> np.ndarray:
    """(n,) how many more times each of the `teams` (n,) comes after its place."""
    number = pd.factorize(teams)[0]
    by_team = np.argsort(number, kind="stable")
    ends = np.cumsum(np.bincount(number))
    later = np.zeros(len(teams), int)
    later[by_team] = ends[number[by_team]] - 1 - np.arange(len(teams))
    return later
