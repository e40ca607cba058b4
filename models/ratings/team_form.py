"""Teams' strengths from their own shots and goals, for games that do not say who was on the ice.

A strength has two parts, each followed by a Kalman filter in goals a game:
    shots       the margin in shot attempts, at the league's goals per attempt
    finishing   the rest of the margin in goals, which is mostly luck
Teams differ more in some leagues than in others, so filters of several widths run side by side, and each
counts by how well it has foretold the games so far.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import softmax

from models.ratings.calibration import WEIGHTS
from models.ratings.edges import Edges, played_the_day_before
from models.ratings.league import ORDINARY

_SPREAD = np.array([0.3, 0.27])  # of each part among the teams of an even league
_KEPT_IN_A_YEAR = np.array([0.7, 0.45])
_KEPT_IN_A_GAME = 0.997
_WIDTHS = np.array([1.0, 2.0, 4.0])
_WIDTH_ODDS = np.array([0.8, 0.15, 0.05])
_ATTEMPTS_SCATTER = 3.0  # the variance of a game's margin in attempts, over that of Poisson counts
_USUAL_GAMES = np.array([30.0, 300.0])  # what the usual scoring, and the usual home edge, count for


class TeamForm(NamedTuple):
    games: pd.DataFrame  # each one's forecast, from earlier days: as `predictions.predict_games` gives it
    teams: pd.DataFrame  # by team, after the last game: its strength, and the doubt (a standard deviation)
    edges: Edges


class _Filters:
    """Means and variances are (width, team, part)."""

    def __init__(self, n_teams: int) -> None:
        self.prior = np.tile((_WIDTHS[:, None, None] * _SPREAD) ** 2, (1, n_teams, 1))
        self.mean = np.zeros_like(self.prior)
        self.variance = self.prior.copy()
        self.log_odds = np.log(_WIDTH_ODDS)

    def age(self, kept: np.ndarray | float, teams: np.ndarray | slice = slice(None)) -> None:
        self.mean[:, teams] *= kept
        self.variance[:, teams] += (1 - kept**2) * (self.prior - self.variance)[:, teams]

    def strength(self) -> np.ndarray:
        return softmax(self.log_odds) @ self.mean.sum(axis=2)

    def doubt(self) -> np.ndarray:
        return np.sqrt(softmax(self.log_odds) @ self.variance.sum(axis=2))

    def learn(self, teams: np.ndarray, margins: np.ndarray, noise: np.ndarray) -> None:
        """From one day's teams (n, 2), and each part's home margin (n, 2) with its variance, or NaN."""
        away, home = teams.T
        surprise = np.nan_to_num(margins - self.mean[:, home] + self.mean[:, away])
        total = noise + self.variance[:, home] + self.variance[:, away]
        known = ~np.isnan(margins)
        self.log_odds = self.log_odds - 0.5 * (known * (surprise**2 / total + np.log(total))).sum(axis=(1, 2))
        for side, sign in ((away, -1), (home, 1)):
            gain = known * self.variance[:, side] / total
            np.add.at(self.mean.swapaxes(0, 1), side, (sign * gain * surprise).swapaxes(0, 1))
            np.multiply.at(self.variance.swapaxes(0, 1), side, (1 - gain).swapaxes(0, 1))
        self.age(_KEPT_IN_A_GAME, teams.ravel())


def follow_teams(games: pd.DataFrame, until_year: int) -> TeamForm:
    """`games` are in order, with year, date, away, home, and each side's goals and attempts, such as
    away_goals. The teams are aged to the season that starts in `until_year`.
    """
    codes, names = pd.factorize(games[["away", "home"]].to_numpy(object).ravel())
    teams = codes.reshape(-1, 2)
    goals = games[["away_goals", "home_goals"]].to_numpy(float)
    attempts = games[["away_attempts", "home_attempts"]].to_numpy(float)
    tired = played_the_day_before(games["date"], names[teams])
    filters = _Filters(len(names))
    forecasts = np.zeros((len(games), 4))
    dates = games["date"].to_numpy(object)
    years = np.append(games["year"].to_numpy(int), until_year)
    starts = np.flatnonzero((dates != np.roll(dates, 1)) | (dates == "") | (np.arange(len(dates)) == 0))
    for start, stop in zip(starts, [*starts[1:], len(games)], strict=False):
        day = slice(start, stop)
        edges = league_edges(goals[:start])
        away, home = filters.strength()[teams[day]].T
        margin = edges.home_margin(away, home, *tired[day].T)
        forecasts[day] = np.column_stack([edges.win_probability(margin), margin, away, home])
        circumstances = margin - (home - away)
        filters.learn(teams[day], *_parts(goals[:stop], attempts[:stop], circumstances, edges))
        filters.age(_KEPT_IN_A_YEAR ** max(years[stop] - years[start], 0))
    columns = ["home_win_probability", "home_margin", "away_strength", "home_strength"]
    walk = pd.DataFrame(tired, columns=["away_tired", "home_tired"]).join(
        pd.DataFrame(forecasts, columns=columns)
    )
    return TeamForm(
        walk,
        pd.DataFrame({"strength": filters.strength(), "doubt": filters.doubt()}, names),
        league_edges(goals),
    )


def unknown_team_doubt() -> float:
    return float(_Filters(1).doubt()[0])


def league_edges(goals: np.ndarray) -> Edges:
    """From the earlier games' goals (n, 2), the visitor's first."""
    usual = np.array([2 * ORDINARY["goals"], WEIGHTS["usual"]["home_edge"]])
    away, home = goals.sum(axis=0)
    scoring, home_edge = ([home + away, home - away] + _USUAL_GAMES * usual) / (len(goals) + _USUAL_GAMES)
    return Edges(home_edge, WEIGHTS["usual"]["rest_edge"], scoring)


def _parts(
    goals: np.ndarray, attempts: np.ndarray, circumstances: np.ndarray, edges: Edges
) -> tuple[np.ndarray, np.ndarray]:
    """The margins (n, 2) of the last n games, less home ice and rest, and the variances of their noise."""
    counted = attempts.min(axis=1) > 0
    per_attempt = (goals[counted].sum() + 1) / (attempts[counted].sum() + 1)
    day = slice(-len(circumstances), None)
    in_shots = np.where(counted[day], per_attempt * np.diff(attempts[day])[:, 0] - circumstances / 2, np.nan)
    in_finishing = np.diff(goals[day])[:, 0] - circumstances - np.nan_to_num(in_shots)
    noise = edges.goals_per_win * np.array([_ATTEMPTS_SCATTER * per_attempt, 1.0])
    return np.column_stack([in_shots, in_finishing]), noise
