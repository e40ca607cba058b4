"""Which part of a season is being looked at. Every condition is from one team's own side."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from models.season import OPPOSITE_STRENGTH, STRENGTHS, Season

SCORE_SIGNS = {"leading": 1, "tied": 0, "trailing": -1}


@dataclass(frozen=True)
class Scope:
    strength: str = "all"  # or one of STRENGTHS
    venue: str = "all"  # home or away
    score: str = "all"  # or one of SCORE_SIGNS
    start: str | None = None  # first date, YYYY-MM-DD
    end: str | None = None  # last date
    last: int | None = None  # each team's last games, among those that the other conditions leave
    opponent: str | None = None  # a team, in any letter case
    team: str | None = None  # only this team's side of its own games

    def team_games(self, season: Season) -> np.ndarray:
        """(G, 2) whether each game counts for the visitor (column 0) and for the home team (column 1)."""
        return self.among(season.games["date"], season.game_teams)

    def among(self, date: pd.Series, game_teams: np.ndarray) -> np.ndarray:
        """`team_games` for any games in order, from their dates (G,) and their teams (G, 2)."""
        dated = np.ones(len(date), bool)
        if self.start or self.end:
            # Dates compare as text. An unknown one is empty, and so falls outside any range.
            dated = date.between(self.start or "0", self.end or "9").to_numpy()
        chosen = dated[:, None] & np.array([self.venue != "home", self.venue != "away"])
        if self.opponent:
            opponents = np.strings.lower(game_teams[:, ::-1].astype(str))
            chosen &= opponents == self.opponent.lower()
        if self.team:
            chosen &= game_teams == self.team
        if self.last:
            teams = pd.Series(game_teams[chosen])
            later_games = teams.groupby(teams).cumcount(ascending=False)
            chosen[chosen.copy()] = later_games < self.last
        return chosen

    def timed_team_games(self, season: Season) -> np.ndarray:
        """(2G,) the team games within the scope that have ice time, as in `OnIce.player_games`."""
        return (self.team_games(season) & season.has_ice_time[:, None]).ravel()

    def sides(self, season: Season) -> np.ndarray:
        """(2S,) the rows of `season.sides` within the scope."""
        sides = season.sides
        return self._select(season, sides.game, sides.home, sides.strength, sides.lead)

    def events(self, season: Season, opponent: bool = False) -> np.ndarray:
        """(E,) the actions within the scope, for the acting team or else for its opponent."""
        sign = -season.actor_sign if opponent else season.actor_sign
        strength = OPPOSITE_STRENGTH.take(season.event_strength) if opponent else season.event_strength
        game = season.events["game"].to_numpy()
        lead = season.events["home_lead"].to_numpy() * sign
        return season.is_action & self._select(season, game, sign > 0, strength, lead)

    def appearances(self, season: Season) -> np.ndarray:
        """(A,) the appearances within the scope's games."""
        rows = season.appearances
        return self.team_games(season)[rows["game"].to_numpy(), rows["home"].to_numpy("i1")]

    def scores(self, season: Season, scores: pd.DataFrame) -> np.ndarray:
        """The rows of a `Valuation.scores` frame within the scope. They do not say who was leading."""
        game, home, strength = (scores[name].to_numpy() for name in ("game", "home", "strength"))
        return self._select(season, game, home, strength, None)

    def _select(
        self,
        season: Season,
        game: np.ndarray,
        home: np.ndarray,
        strength: np.ndarray,
        lead: np.ndarray | None,
    ) -> np.ndarray:
        team_games = self.team_games(season)
        chosen = np.ones(len(game), bool) if team_games.all() else team_games.take(2 * game + home)
        if self.strength != "all":
            chosen &= strength == STRENGTHS.index(self.strength)
        if self.score != "all" and lead is not None:
            chosen &= np.sign(lead) == SCORE_SIGNS[self.score]
        return chosen
