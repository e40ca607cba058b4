"""Every part of every player's game, from the earlier seasons and this season's games so far."""

from functools import cached_property

import numpy as np
import pandas as pd

from models.ratings.design import Evidence
from models.ratings.individual import shrink, surpluses
from models.ratings.league import ORDINARY, League
from models.ratings.memory import Memory
from models.ratings.mix import learn_mix
from models.ratings.observed import HALVES, Observed
from models.ratings.priors import Component, Expectation, expectation
from models.ratings.rates import UncertainRates
from models.ratings.regression import Regression
from models.ratings.stints import COUNTS, GOALS
from models.ratings.usage import groups_with_goalies, roster_of

_SPECIAL_MIX = 0.5  # special teams have too few goals to learn theirs from
_LAST_SEASONS = 0.5  # what the earlier seasons count for in a player's availability, in seasons


class Estimates:
    """After the first `played` games, whose `evidence` is given. Regressions are solved when first used."""

    def __init__(
        self,
        observed: Observed,
        played: int,
        evidence: dict[str, Evidence],
        group: np.ndarray,
        learn_spreads: bool,
    ) -> None:
        memory = observed.memory
        self.observed = observed
        self._evidence = evidence
        self._learn_spreads = learn_spreads
        self._regressions: dict[str, Regression] = {}
        self.games = observed.player_games.iloc[: observed.player_games["game"].searchsorted(played)]
        sums = self.games.drop(columns=["game", "home", "team"]).assign(games=1).groupby("player").sum()
        self.totals = sums.reindex(range(len(group)), fill_value=0).astype(float)
        self.league = League.of(observed.game_totals.iloc[:played].sum(), memory.league[ORDINARY.index])
        self.roster = roster_of(group, self.games, observed.recalled, self.league)
        self.individual = {
            name: shrink(seen, self._expected(name), self.roster, learn_spreads)
            for name, seen in surpluses(self.totals, self.roster).items()
        }

    @classmethod
    def of_season(cls, observed: Observed) -> "Estimates":
        season = observed.on_ice.season
        played = len(season.games)
        group = groups_with_goalies(season.players["position"])
        return cls(observed, played, observed.evidence(0, played), group, learn_spreads=True)

    def _expected(self, name: str) -> Expectation:
        return expectation(name, self.roster, self.observed.recalled, self.observed.memory)

    @cached_property
    def mix(self) -> float:
        memory = self.observed.memory
        halves = [self._evidence[name] for name in HALVES]
        context_sd = self.observed.regressions["volume"].context_sd
        return learn_mix(halves, context_sd, self.league, memory.spread("volume"), memory.league["mix"])

    def regression(self, name: str) -> Regression:
        if name not in self._regressions:
            self._regressions[name] = Regression(
                self.observed.regressions[name],
                self._evidence[name],
                self._worth(name),
                self._expected(name),
                self.roster,
                self._learn_spreads,
                self._known_conversion() if name == "conversion" else None,
            )
        return self._regressions[name]

    def _worth(self, name: str) -> np.ndarray:
        if name in ("pp", "pk"):
            return self.league.shot_worth("pp", _SPECIAL_MIX)
        shots = self.league.shot_worth("even", self.mix)
        return np.eye(len(COUNTS))[GOALS] - shots if name == "conversion" else shots

    def _known_conversion(self) -> np.ndarray:
        """Shooters and goalies are rated on their own shots, which is sharper. This is their part of it."""
        shooting = self.individual["shooting"].effect * self.roster.even_xg_per60
        situations = len(self.observed.regressions["conversion"].context_sd) - len(self.team_goaltending)
        return np.concatenate([shooting, np.zeros(situations), -self.team_goaltending])

    @cached_property
    def components(self) -> dict[str, Component]:
        on_ice = {name: self.regression(name).component() for name in self.observed.regressions}
        return on_ice | self.individual

    @property
    def parts(self) -> dict[str, UncertainRates]:
        return {name: UncertainRates(part.effect, part.variance) for name, part in self.components.items()}

    @cached_property
    def team_goaltending(self) -> np.ndarray:
        """(T,) the goals per 60 that each team's goalies save at 5v5, by their shares of its work."""
        n_teams = len(self.observed.on_ice.teams)
        team, player, faced = (self.games[name].to_numpy() for name in ("team", "player", "xg_faced"))
        saved = np.bincount(team, faced * self.individual["saving"].effect[player], n_teams)
        xg_per60 = self.league.per_game["even_xg"] / self.league.per_game["even_hours"]
        return xg_per60 * saved / np.maximum(np.bincount(team, faced, n_teams), 1e-9)

    @property
    def team_leakiness(self) -> np.ndarray:
        """(T,) the goals per 60 that each team allows at 5v5 beyond what shots and goalies explain."""
        context = self.regression("conversion").context
        return context[len(context) - len(self.team_goaltending) :]

    def remembered(self, calibration: pd.Series) -> Memory:
        """The memory that these games leave. Whoever has not played in them keeps his last entry."""
        before = self.observed.memory
        team_games = np.bincount(self.games.drop_duplicates(["game", "team"])["team"]).max(initial=0)
        season_games = max(before.league["season_games"], team_games)
        players = self.roster.usage.assign(
            year=float(self.observed.year), availability=self._availability(team_games, season_games)
        )
        league = {**self.league.per_game, **calibration, "mix": self.mix, "season_games": season_games}
        for name, part in self.components.items():
            players[name] = part.own
            players[f"{name}_certainty"] = part.certainty
            league[f"{name}_spread"] = part.spread
            league |= {f"{name}_role_{group}": slope for group, slope in enumerate(part.slopes)}
            league |= {f"{name}_level_{group}": level for group, level in enumerate(part.levels)}
        players.index = pd.Index(self.observed.on_ice.season.players["player_id"])
        absent = before.players.drop(players.index, errors="ignore")
        everyone = pd.concat([absent, players[absent.columns]]).sort_index()
        return Memory(everyone, pd.Series(league)[before.league.index], self.observed.shots)

    def _availability(self, team_games: int, season_games: float) -> pd.Series:
        earlier = self.observed.recalled["availability"]
        earlier_games = earlier.notna() * _LAST_SEASONS * season_games
        dressed = self.totals["games"] + earlier.fillna(0) * earlier_games
        return (dressed / np.maximum(team_games + earlier_games, 1)).clip(upper=1)
