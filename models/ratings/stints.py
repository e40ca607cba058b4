"""A season's 5v5 stints as regression rows: who was on the ice, in what situation, and what came of it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from models.learning.folds import FOLDS
from models.season import ATTEMPTS, FIVE_ON_FIVE, REGULATION_PERIODS, Season
from models.season.on_ice import SECONDS_PER_HOUR, OnIce, for_and_against
from models.season.rink import BLUE_LINE

_FACEOFF_FADE = 15  # seconds in which a faceoff's advantage falls to 1/e
_MAX_LEAD = 3
SCORE_STATES = 2 * _MAX_LEAD
# Ordinary hockey, which counts as this many observations more, so that a few plays give sane figures.
_USUAL_GOALS = 9
_USUAL_ATTEMPTS = 200
_USUAL_HOURS = 2


@dataclass(frozen=True, eq=False)
class Stints:
    """N stints. Arrays of shape (2, N) have the home team first; (N,) are from the home team's side."""

    on_ice: OnIce
    game: np.ndarray
    hours: np.ndarray
    unit: np.ndarray  # (2, N)
    attempts: np.ndarray  # (2, N)
    goals: np.ndarray  # (2, N)
    lead: np.ndarray
    late: np.ndarray  # in the third period or after it
    zone: np.ndarray  # what is left of the last faceoff's advantage: +1 at the visitor's end, -1 at home's

    @classmethod
    def of(cls, on_ice: OnIce) -> "Stints":
        season = on_ice.season
        sides = season.sides
        count = len(season.stints)
        rows = np.flatnonzero((sides.strength[:count] == FIVE_ON_FIVE) & (sides.seconds[:count] > 0))
        both = np.stack([rows, rows + count])
        return cls(
            on_ice=on_ice,
            game=sides.game[rows],
            hours=sides.seconds[rows] / SECONDS_PER_HOUR,
            unit=sides.unit[both],
            attempts=for_and_against(season, season.is_type(*ATTEMPTS))[0][both],
            goals=for_and_against(season, season.is_type("goal"))[0][both],
            lead=np.clip(sides.lead[rows], -_MAX_LEAD, _MAX_LEAD),
            late=season.stints["period"].to_numpy()[rows] >= REGULATION_PERIODS,
            zone=_faceoff_advantage(season, rows),
        )

    @cached_property
    def goals_per_attempt(self) -> float:
        """The league's own rate, which puts attempts in goals."""
        return float((self.goals.sum() + _USUAL_GOALS) / (self.attempts.sum() + _USUAL_ATTEMPTS))

    @cached_property
    def team(self) -> np.ndarray:
        """(2, N) index into `on_ice.teams`."""
        return self.on_ice.unit_team[self.unit]

    @cached_property
    def fold(self) -> np.ndarray:
        """(N,) runs of consecutive games: a forecast has to hold in other weeks, not only on other nights."""
        rank = np.unique(self.game, return_inverse=True)[1]
        return rank * FOLDS // (rank.max(initial=0) + 1)

    @cached_property
    def early(self) -> np.ndarray:
        """(N,) whether a stint is in the first half of the games."""
        rank = np.unique(self.game, return_inverse=True)[1]
        return 2 * rank <= rank.max(initial=0)

    def by_unit(self, home: np.ndarray, away: np.ndarray) -> np.ndarray:
        """Two (N,) -> (U,) sums over each unit's stints."""
        n_units = len(self.on_ice.unit_team)
        return np.bincount(self.unit.ravel(), np.append(home, away), n_units).astype(float)

    @cached_property
    def unit_hours(self) -> np.ndarray:
        return self.by_unit(self.hours, self.hours)

    @cached_property
    def score_state(self) -> np.ndarray:
        """(N,) a number below SCORE_STATES for each margin, early and late. Meaningless in a tie."""
        return 2 * np.maximum(np.abs(self.lead) - 1, 0) + self.late

    def noise(self, totals: np.ndarray, size: float) -> float:
        """The variance per hour of `totals` (N,), whose usual value is `size` times that of attempts.

        Attempts come in flurries, so it is measured on each skater's whole game rather than on stints.
        """
        surplus = totals - self.hours * totals.sum() / self.hours.sum()
        shape = len(self.on_ice.unit_team), self.game.max() + 1
        by_game = self.on_ice.players @ sparse.csc_array((surplus, (self.unit[0], self.game)), shape)
        squares = (by_game.data**2).sum() / 5
        return float((squares + size * _USUAL_ATTEMPTS) / (self.hours.sum() + _USUAL_HOURS))


def _faceoff_advantage(season: Season, rows: np.ndarray) -> np.ndarray:
    """The mean of ±exp(-t / fade) over each of the stints `rows`, t being the time since the last faceoff."""
    stints = season.stints
    x = season.events["x"].to_numpy()
    faceoffs = np.flatnonzero(season.is_type("faceoff") & (season.event_side >= 0))
    opened = season.events["stint"].to_numpy()[faceoffs]
    end = np.zeros(len(stints))
    latest = np.zeros(len(stints), int)
    end[opened] = np.where(np.abs(x) > BLUE_LINE, np.sign(x) * season.actor_sign, 0)[faceoffs]
    latest[opened] = opened
    latest = np.maximum.accumulate(latest)[rows]
    game, period, start, seconds = (
        stints[name].to_numpy() for name in ("game", "period", "start", "seconds")
    )
    same_period = (game[latest] == game[rows]) & (period[latest] == period[rows])
    since = np.where(same_period, start[rows] - start[latest], np.inf) / _FACEOFF_FADE
    length = seconds[rows].astype(float) / _FACEOFF_FADE
    return end[latest] * np.exp(-since) * -np.expm1(-length) / length
