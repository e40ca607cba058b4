"""A season's stints as regression rows: who was on the ice, in what situation, and what came of it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from models.season import ATTEMPTS, FIVE_ON_FIVE, POWER_PLAY, REGULATION_PERIODS, Season
from models.season.by_appearance import appearance_rows
from models.season.on_ice import SECONDS_PER_HOUR, OnIce, for_and_against
from models.season.rink import BLUE_LINE

COUNTS = ("hours", "attempts", "xg", "goals")
HOURS, ATTEMPTS_COUNT, XG, GOALS = range(len(COUNTS))
_FACEOFF_FADE = 15  # seconds in which a faceoff's advantage falls to 1/e
_MAX_LEAD = 3
SCORE_STATES = 2 * _MAX_LEAD


class Skaters(NamedTuple):
    """Who was on the ice for one side in each of R rows."""

    unit: np.ndarray  # (R,)
    team_game: np.ndarray  # (R,) as in `OnIce.player_games`
    appearances: sparse.csc_array  # (A, R) 1 where that appearance was on the ice

    def followed_by(self, other: "Skaters") -> "Skaters":
        return Skaters(
            np.append(self.unit, other.unit),
            np.append(self.team_game, other.team_game),
            sparse.hstack([self.appearances, other.appearances], "csc"),
        )


@dataclass(frozen=True, eq=False)
class Stints:
    """N stints in order of play. The first side is the home team at 5v5, or else the team on the power play.

    Arrays of shape (2, N) have both sides; those of shape (N,) are as the first side sees them.
    """

    on_ice: OnIce
    game: np.ndarray
    hours: np.ndarray
    home: np.ndarray
    unit: np.ndarray  # (2, N)
    counts: np.ndarray  # (2, N, 4) the hours, and each side's attempts, expected goals and goals
    lead: np.ndarray
    late: np.ndarray  # in the third period or after it
    zone: np.ndarray  # what is left of the last faceoff's advantage: +1 at the attacking end, -1 at its own

    @classmethod
    def of(cls, on_ice: OnIce, counts: np.ndarray, chosen: np.ndarray) -> "Stints":
        """From `side_counts`, for the first sides that are `chosen` (2S,)."""
        season = on_ice.season
        sides = season.sides
        count = len(season.stints)
        first = np.flatnonzero(chosen & (sides.seconds > 0))
        first = first[np.argsort(first % count, kind="stable")]
        stint = first % count
        both = np.stack([first, (first + count) % (2 * count)])
        return cls(
            on_ice=on_ice,
            game=sides.game[first],
            hours=counts[first, HOURS],
            home=sides.home[first],
            unit=sides.unit[both],
            counts=counts[both],
            lead=np.clip(sides.lead[first], -_MAX_LEAD, _MAX_LEAD),
            late=season.stints["period"].to_numpy()[stint] >= REGULATION_PERIODS,
            zone=_faceoff_advantage(season, stint) * np.where(sides.home[first], 1, -1),
        )

    @cached_property
    def team(self) -> np.ndarray:
        """(2, N) index into `on_ice.teams`."""
        return self.on_ice.unit_team[self.unit]

    @cached_property
    def early(self) -> np.ndarray:
        """(N,) whether a stint is in the first half of the games."""
        rank = np.unique(self.game, return_inverse=True)[1]
        return 2 * rank <= rank.max(initial=0)

    def combined_counts(self, side: int, sign: int) -> np.ndarray:
        """(N, 4) the hours, and a side's other counts plus `sign` times its opponent's."""
        counts = self.counts[side] + sign * self.counts[1 - side]
        counts[:, HOURS] = self.hours
        return counts

    def by_unit(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Two (N,) -> (U,) sums over each unit's stints."""
        n_units = len(self.on_ice.unit_team)
        return np.bincount(self.unit.ravel(), np.append(first, second), n_units).astype(float)

    @cached_property
    def unit_hours(self) -> np.ndarray:
        return self.by_unit(self.hours, self.hours)

    def skaters(self, side: int) -> Skaters:
        season = self.on_ice.season
        members = self.on_ice.players[:, self.unit[side]]
        game = np.repeat(self.game, np.diff(members.indptr))
        rows = appearance_rows(season)[game, members.indices]
        shape = len(season.appearances), len(self.game)
        team_game = 2 * self.game + (self.home != side)
        return Skaters(
            self.unit[side], team_game, sparse.csc_array((members.data, rows, members.indptr), shape)
        )

    def hours_together(self, games: np.ndarray, sides: list[int]) -> np.ndarray:
        """(P, P) how long each two skaters were on one of these `sides`, in the `games` (G,)."""
        rows = np.flatnonzero(games[self.game])
        hours = np.bincount(self.unit[sides][:, rows].ravel(), np.tile(self.hours[rows], len(sides)))
        units = np.flatnonzero(hours)
        members = self.on_ice.players[:, units]
        return (members.tocsr() @ (sparse.diags_array(hours[units].astype(float)) @ members.T)).toarray()

    def hours_opposed(self, games: np.ndarray) -> np.ndarray:
        """(P, P) how long each two skaters faced each other in the `games` (G,)."""
        rows = np.flatnonzero(games[self.game])
        units, numbers = np.unique(self.unit[0, rows], return_inverse=True)
        members = self.on_ice.players
        shape = len(units), members.shape[1]
        meetings = sparse.csr_array((self.hours[rows], (numbers, self.unit[1, rows])), shape)
        one_way = (members[:, units].tocsr() @ (meetings @ members.T)).toarray()
        return one_way + one_way.T

    def usage(self, skaters: Skaters) -> np.ndarray:
        """(N,) the share of their team's time in these stints, in that game, that a side's skaters had."""
        own_hours = skaters.appearances.T @ (skaters.appearances @ self.hours)
        team_hours = np.bincount(skaters.team_game, self.hours)[skaters.team_game]
        return own_hours / np.maximum(np.diff(skaters.appearances.indptr), 1) / team_hours

    @cached_property
    def score_state(self) -> np.ndarray:
        """(N,) a number below SCORE_STATES for each margin, early and late. Meaningless in a tie."""
        return 2 * np.maximum(np.abs(self.lead) - 1, 0) + self.late


def side_counts(season: Season, xg: np.ndarray) -> np.ndarray:
    """(2S, 4) the COUNTS of each row of `season.sides`. A penalty shot is nobody's on-ice result."""
    in_play = ~season.events["penalty_shot"].to_numpy()
    shots = season.is_type(*ATTEMPTS), np.nan_to_num(xg), season.is_type("goal")
    totals = [for_and_against(season, values * in_play)[0] for values in shots]
    return np.column_stack([season.sides.seconds / SECONDS_PER_HOUR, *totals])


def even_sides(season: Season) -> np.ndarray:
    """(2S,) whether a side is at 5v5."""
    return season.sides.strength == FIVE_ON_FIVE


def power_play_sides(season: Season) -> np.ndarray:
    """(2S,) whether a side is on the power play with both goalies in, since an empty net is another game."""
    guarded = (season.stints["home_goalie"] & season.stints["away_goalie"]).to_numpy()
    return (season.sides.strength == POWER_PLAY) & np.tile(guarded, 2)


def penalty_kill_sides(season: Season) -> np.ndarray:
    """(2S,) the opponents of `power_play_sides`."""
    return np.roll(power_play_sides(season), len(season.stints))


def _faceoff_advantage(season: Season, rows: np.ndarray) -> np.ndarray:
    """The mean of ±exp(-t / fade) over each of the stints `rows`, t being the time since the last faceoff."""
    stints, x = season.stints, season.events["x"].to_numpy()
    faceoffs = np.flatnonzero(season.is_type("faceoff") & (season.event_side >= 0))
    opened = season.events["stint"].to_numpy()[faceoffs]
    end, latest = np.zeros(len(stints)), np.zeros(len(stints), int)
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
