"""A league's rules in a season: its points, tie-breaks, overtime and length."""

import math
from functools import cache
from typing import Any, NamedTuple

from store.labels import NHL, SeasonKey, season_start_year

_WINS_BY_KIND = ("regulation_wins", "wins_without_shootout", "wins")


class Points(NamedTuple):
    win: int
    overtime_loss: int  # also in a shootout
    tie: int

    def __str__(self) -> str:
        return (
            f"A win earns {self.win} points, a loss in overtime or a shootout {self.overtime_loss}, "
            f"and a tie {self.tie}."
        )


class Rules(NamedTuple):
    """The defaults are those assumed for a league whose own rules are unknown."""

    points: Points = Points(win=2, overtime_loss=1, tie=1)
    # The standings' columns that rank teams, before the games between those that are still level.
    ranked_by: tuple[str, ...] = ("points", "fewer_games", *_WINS_BY_KIND)
    games: int | None = None  # that each team is to play
    allows_ties: bool = True
    always_has_shootout: bool = False  # after an overtime without a goal
    overtime_seconds: float | None = None  # in all; None if unknown
    overtime_skaters: int = 3
    pulling_the_goalie_stakes_a_point: bool = False  # in overtime
    # Its scorers number every player and record every period. They give a penalty shot 0 minutes, and an
    # own goal no shot type.
    has_official_scorers: bool = False

    @property
    def has_one_overtime(self) -> bool:
        return self.overtime_seconds not in (None, math.inf)


_NHL = Rules(
    ranked_by=("points", "fewer_games", "wins"),
    games=82,
    overtime_seconds=300,
    overtime_skaters=4,
    pulling_the_goalie_stakes_a_point=True,
    has_official_scorers=True,
)
# By the year in which the season starts.
_NHL_CHANGES: dict[int, dict[str, Any]] = {
    2005: {"allows_ties": False, "always_has_shootout": True},
    2010: {"ranked_by": ("points", "fewer_games", "wins_without_shootout")},
    2015: {"overtime_skaters": 3},
    2019: {"ranked_by": ("points", "fewer_games", *_WINS_BY_KIND)},
    2026: {"games": 84},
}
_NHL_EXCEPTIONS: dict[int, dict[str, Any]] = {
    2012: {"games": 48},
    2019: {"ranked_by": ("points_per_game", *_WINS_BY_KIND)},  # it was cut short, with games in hand
    2020: {"games": 56},
}


@cache
def rules_of(key: SeasonKey) -> Rules:
    rules = _nhl_rules(season_start_year(key.season)) if key.league == NHL else Rules()
    if not key.playoffs:
        return rules
    return rules._replace(
        allows_ties=False, always_has_shootout=False, overtime_seconds=math.inf, overtime_skaters=5
    )


def _nhl_rules(year: int | None) -> Rules:
    """A season whose name gives no year has the latest rules."""
    year = year or max(_NHL_CHANGES)
    changes: dict[str, Any] = {}
    for since, change in _NHL_CHANGES.items():
        if since <= year:
            changes |= change
    return _NHL._replace(**changes | _NHL_EXCEPTIONS.get(year, {}))
