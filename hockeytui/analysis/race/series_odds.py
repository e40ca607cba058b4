"""Two teams' chances in a playoff series, from any score."""

import re
from dataclasses import dataclass

import pandas as pd

from hockeytui.core.errors import UsageError
from models.race.series import Wins, final_scores, host_wins, wins_needed
from models.ratings.edges import Edges


def read_score(text: str) -> Wins:
    """From `2-1`, with the visitor's wins first. Empty text is the start."""
    match = re.fullmatch(r"(\d)\s*[-–:]\s*(\d)", text.strip() or "0-0", re.ASCII)
    if match is None:
        raise UsageError(f"--series takes the games won, the visitor's first, such as 2-1, not {text!r}.")
    return Wins(host=int(match[2]), guest=int(match[1]))


@dataclass(frozen=True)
class SeriesOdds:
    away: str
    home: str  # it has home ice in the first game
    away_strength: float
    home_strength: float
    edges: Edges
    best_of: int

    @property
    def game_chances(self) -> tuple[float, float]:
        """That the team with home ice wins a game at its own rink, and at the other."""
        at_home = self.edges.home_margin(self.away_strength, self.home_strength)
        away = -self.edges.home_margin(self.home_strength, self.away_strength)
        return float(self.edges.win_probability(at_home)), float(self.edges.win_probability(away))

    def home_pct(self, score: Wins) -> float:
        return 100 * float(host_wins(*self.game_chances, self.best_of, score))

    def lengths(self, score: Wins) -> pd.DataFrame:
        """A row for each way that it can end: winner, series_length and series_pct."""
        if max(score) > wins_needed(self.best_of) or sum(score) > self.best_of:
            raise UsageError(f"A best of {self.best_of} cannot stand at {score.guest}-{score.host}.")
        rows = [
            (self.home if final.host > final.guest else self.away, sum(final), 100 * chance)
            for final, chance in final_scores(*self.game_chances, self.best_of, score).items()
        ]
        table = pd.DataFrame(rows, columns=["winner", "series_length", "series_pct"])
        return table.sort_values(["winner", "series_length"], ignore_index=True)

    def likeliest(self, score: Wins) -> str:
        winner, games, _ = self.lengths(score).nlargest(1, "series_pct").iloc[0]
        return f"{winner} in {games}"

    def from_every_score(self) -> pd.DataFrame:
        wins = range(wins_needed(self.best_of))
        scores = sorted((Wins(host, guest) for guest in wins for host in wins), key=sum)
        home = pd.Series(map(self.home_pct, scores))
        return pd.DataFrame(
            {
                "series_score": [f"{score.guest}-{score.host}" for score in scores],
                "away_series_pct": 100 - home,
                "home_series_pct": home,
                "likeliest_ending": list(map(self.likeliest, scores)),
            }
        )
