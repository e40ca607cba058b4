"""The league's rates of scoring, shooting and taking penalties, which put every part of the game in goals."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

# One team's game of ordinary hockey. A league's first season starts from it, and later ones from the last.
ORDINARY = pd.Series(
    {
        "games": 1.0,
        "goals": 2.8,
        "guarded_goals": 2.65,  # with a goalie in the net
        "guarded_xg": 2.65,
        "timed_games": 1.0,  # with line-ups; all that follows counts only those
        "hours": 1.01,
        "even_hours": 0.8,
        "even_attempts": 44.0,
        "even_xg": 1.85,
        "even_goals": 1.85,
        "pp_hours": 0.085,
        "pp_attempts": 7.0,  # this and the next two are for minus against
        "pp_xg": 0.5,
        "pp_goals": 0.5,
        "minors": 3.2,
    }
)
_CARRIED_GAMES = 60  # the team games that the starting rates count as


@dataclass(frozen=True, eq=False)
class League:
    """Means for one team in one game, under the names of `ORDINARY`."""

    per_game: pd.Series

    @classmethod
    def of(cls, totals: pd.Series, start: pd.Series) -> "League":
        pooled = totals + _CARRIED_GAMES * start
        timed = pooled.index.isin(ORDINARY.loc["timed_games":].index)
        return cls(pooled / np.where(timed, pooled["timed_games"], pooled["games"]))

    @property
    def goals_per_win(self) -> float:
        """By the Pythagorean rule with exponent 2, a win costs both teams' goals in a game."""
        return float(2 * self.per_game["goals"])

    @property
    def goals_per_minor(self) -> float:
        """What a two-minute power play nets."""
        return float(max(self.per_game["pp_goals"], 0) / self.per_game["minors"])

    def shot_worth(self, strength: str, mix: float) -> np.ndarray:
        """(4,) weights on `stints.COUNTS` that value shots in goals, the share `mix` by expected goals."""
        goals, attempts, xg = (self.per_game[f"{strength}_{name}"] for name in ("goals", "attempts", "xg"))
        return np.array([0, (1 - mix) * goals / attempts, mix * goals / xg, 0])
