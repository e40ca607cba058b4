"""A league's rules in a season: its points, tie-breaks, overtime, length, divisions and playoffs."""

import math
from functools import cache
from typing import Any, Literal, NamedTuple

from store.labels import NHL, PWHL, SeasonKey, season_start_year
from store.nhl_divisions import Division, nhl_divisions

_WINS_BY_KIND = ("regulation_wins", "wins_without_shootout", "wins")
Pool = Literal["league", "conference", "division"]


class Points(NamedTuple):
    win: int  # in regulation
    overtime_win: int  # also in a shootout
    overtime_loss: int  # likewise
    tie: int

    def __str__(self) -> str:
        later = "" if self.overtime_win == self.win else f" in regulation and {self.overtime_win} after it"
        return (
            f"A win earns {self.win} points{later}, a loss in overtime or a shootout {self.overtime_loss}, "
            f"and a tie {self.tie}."
        )


class Playoffs(NamedTuple):
    """Each pool plays down to one team, and then the pools' winners do. The best seed meets the worst."""

    places: int  # in each pool
    pool: Pool
    best_of: tuple[int, ...]  # the games of a series, by round; the last holds for any later round
    per_division: int = 0  # places that each division of a pool is sure of; its winner is seeded first
    fixed_bracket: bool = False  # the NHL's since 2013-14: two divisions, each with a wild card


class Rules(NamedTuple):
    """The defaults are those assumed for a league whose own rules are unknown."""

    points: Points = Points(win=2, overtime_win=2, overtime_loss=1, tie=1)
    # The standings' columns that rank teams, before the games between those that are still level.
    ranked_by: tuple[str, ...] = ("points", "fewer_games", *_WINS_BY_KIND)
    games: int | None = None  # that each team is to play
    was_cut_short: bool = False
    divisions: tuple[Division, ...] = ()
    playoffs: Playoffs | None = None
    allows_ties: bool = True
    always_has_shootout: bool = False  # after an overtime without a goal
    overtime_seconds: float | None = None  # in all; None if unknown
    overtime_skaters: int = 3
    pulling_the_goalie_stakes_a_point: bool = False  # in overtime
    short_handed_goal_ends_a_minor: bool = False
    # Its scorers number every player and record every period. They give a penalty shot 0 minutes, and an
    # own goal no shot type.
    has_official_scorers: bool = False

    @property
    def has_one_overtime(self) -> bool:
        return self.overtime_seconds not in (None, math.inf)


class _History(NamedTuple):
    """Years are those in which a season starts."""

    first: Rules
    changes: dict[int, dict[str, Any]]  # from that year on
    exceptions: dict[int, dict[str, Any]]  # in that year alone

    def in_year(self, year: int | None) -> Rules:
        """A season whose name gives no year has the latest rules."""
        year = year or max(self.changes)
        changes: dict[str, Any] = {}
        for since, change in self.changes.items():
            if since <= year:
                changes |= change
        return self.first._replace(**changes | self.exceptions.get(year, {}))


_NHL = _History(
    Rules(
        ranked_by=("points", "fewer_games", "wins"),
        games=82,
        playoffs=Playoffs(8, "conference", (7,), per_division=1),
        overtime_seconds=300,
        overtime_skaters=4,
        pulling_the_goalie_stakes_a_point=True,
        has_official_scorers=True,
    ),
    changes={
        2005: {"allows_ties": False, "always_has_shootout": True},
        2010: {"ranked_by": ("points", "fewer_games", "wins_without_shootout")},
        2013: {"playoffs": Playoffs(8, "conference", (7,), per_division=3, fixed_bracket=True)},
        2015: {"overtime_skaters": 3},
        2019: {"ranked_by": ("points", "fewer_games", *_WINS_BY_KIND)},
        2026: {"games": 84},
    },
    exceptions={
        2012: {"games": 48},
        2019: {
            "was_cut_short": True,
            "ranked_by": ("points_per_game", *_WINS_BY_KIND),
            "playoffs": Playoffs(12, "conference", (5, 7)),
        },
        2020: {"games": 56, "playoffs": Playoffs(4, "division", (7,))},
    },
)
_PWHL = _History(
    Rules(
        points=Points(win=3, overtime_win=2, overtime_loss=1, tie=1),
        ranked_by=("points", "fewer_games", "regulation_wins", "wins"),
        games=24,
        playoffs=Playoffs(4, "league", (5,)),
        allows_ties=False,
        always_has_shootout=True,
        overtime_seconds=300,
        short_handed_goal_ends_a_minor=True,
    ),
    changes={2024: {"games": 30}, 2026: {"games": None}},
    exceptions={},
)


@cache
def rules_of(key: SeasonKey) -> Rules:
    """Those that are built in. A stored season's `rules` also have what was stated for its league."""
    year = season_start_year(key.season)
    rules = Rules()
    if key.league == NHL:
        rules = _NHL.in_year(year)._replace(divisions=nhl_divisions(year))
    elif key.league == PWHL:
        rules = _PWHL.in_year(year)
    if not key.playoffs:
        return rules
    return rules._replace(
        allows_ties=False, always_has_shootout=False, overtime_seconds=math.inf, overtime_skaters=5
    )
