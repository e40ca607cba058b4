"""Who was on the ice with whom, for one team at 5v5."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hockeytui.analysis.lines.usual_time import usual_seconds
from hockeytui.core.season_view import SeasonView
from models.season import FIVE_ON_FIVE
from models.season.positions import DEFENCE, FORWARDS, GROUPS, group_numbers

ABSENT_AFTER = 3  # games missed in a row; fewer is often rest or illness
_EARLIER_GAME_WEIGHT = 0.7  # against the game after it


class LineKind(NamedTuple):
    """Forward lines, or defence pairs."""

    group: str  # as in the players' column `group`
    noun: str  # for messages
    letter: str  # as in F1 and D1
    size: int  # skaters on a line
    most_lines: int


FORWARD_LINES = LineKind(FORWARDS, "forwards", "F", 3, 4)
DEFENCE_PAIRS = LineKind(DEFENCE, "defenders", "D", 2, 3)
LINE_KINDS = (FORWARD_LINES, DEFENCE_PAIRS)


class IceTime:
    """A team's N stints at 5v5 in some games."""

    def __init__(self, view: SeasonView, team: str, games: Sequence[int] | np.ndarray) -> None:
        self.view = view
        self.games = np.asarray(games, int)
        self._stints_of: dict[int, np.ndarray] = {}
        sides = view.season.sides
        self.sides = team_sides(view, team, games, FIVE_ON_FIVE)
        self.seconds = sides.seconds[self.sides]
        self.game = sides.game[self.sides]
        self.skaters = _five_skaters(view, sides.unit[self.sides])  # (N, 5)
        groups = view.remember("group numbers", lambda: group_numbers(view.season.players["position"]))
        self._groups = groups[self.skaters]

    @property
    def opponents(self) -> np.ndarray:
        """(N, 5) the other team's skaters."""
        return _five_skaters(self.view, self.view.season.sides.opponent_unit[self.sides])

    @cached_property
    def games_ago(self) -> np.ndarray:
        """(N,) 0 in the last of these games."""
        games, number = np.unique(self.game, return_inverse=True)
        return len(games) - 1 - number

    @property
    def recent_seconds(self) -> np.ndarray:
        """(N,) seconds, discounted by age."""
        return self.seconds * _EARLIER_GAME_WEIGHT**self.games_ago

    def is_of(self, kind: LineKind) -> np.ndarray:
        """(N, 5) whether each skater is of this kind."""
        return self._groups == GROUPS.index(kind.group)

    def most_dressed(self, kind: LineKind) -> int:
        """How many of this kind played in one game, at most."""
        of_kind = self.is_of(kind)
        by_game = (self.skaters[of_kind & (self.game == game)[:, None]] for game in np.unique(self.game))
        return max((len(np.unique(skaters)) for skaters in by_game), default=0)

    def likeliest_to_dress(self, kind: LineKind) -> list[int]:
        """Those of the last few games, by how much they have dressed lately and over the season.

        So a regular who was rested comes before the call-up who stood in for him. First of all come
        the busier half who played the last game, so that a star who is just back is not taken for a spare.
        """
        if not len(self.game):
            return []
        games_ago = self.games_ago
        dressed = np.zeros((len(self.view.players), games_ago.max() + 1), bool)
        dressed[self.skaters, games_ago[:, None]] = self.is_of(kind)
        lately = np.average(dressed, axis=1, weights=_EARLIER_GAME_WEIGHT ** np.arange(dressed.shape[1]))
        season_games = self.view.on_ice.player_games.sum(axis=1)
        claim = lately + season_games / season_games[self.skaters].max()
        playing = np.flatnonzero(dressed[:, :ABSENT_AFTER].any(axis=1))
        seconds = usual_seconds(self.view, playing, self.games)
        is_busy = (seconds > seconds[:, None]).sum(axis=1) < len(playing) // 2
        return playing[np.lexsort((-claim[playing], ~(is_busy & dressed[playing, 0])))].tolist()

    @property
    def ever_present(self) -> np.ndarray:
        """Those who played in each of these games."""
        return np.flatnonzero(self._played.all(axis=1))

    def with_all(self, line: Sequence[int] | np.ndarray) -> np.ndarray:
        """(N,) whether all of these players were on."""
        return np.logical_and.reduce([self._with(int(player)) for player in line])

    def _with(self, player: int) -> np.ndarray:
        if player not in self._stints_of:
            self._stints_of[player] = np.zeros(len(self.skaters), bool)
            self._stints_of[player][np.flatnonzero(self.skaters == player) // 5] = True
        return self._stints_of[player]

    def together(self, line: Sequence[int] | np.ndarray) -> float:
        return float(self.seconds @ self.with_all(line))

    def share(self, line: Sequence[int] | np.ndarray) -> float:
        """These players' mean share of the team's time, each in the games that he played."""
        return float(np.mean([self._shares[player] for player in line]))

    @cached_property
    def _played(self) -> np.ndarray:
        """(P, games) whether each player was in each game, the last first."""
        played = np.zeros((len(self.view.players), self.games_ago.max(initial=0) + 1), bool)
        played[self.skaters, self.games_ago[:, None]] = True
        return played

    @cached_property
    def _shares(self) -> np.ndarray:
        """(P,) each player's share of the team's time, in the games that he played."""
        team_seconds = self._played @ np.bincount(self.games_ago, self.seconds, self._played.shape[1])
        own_seconds = np.bincount(self.skaters.ravel(), np.repeat(self.seconds, 5), len(self._played))
        return own_seconds / np.maximum(team_seconds, 1e-9)


def count_among(skaters: np.ndarray, line: Sequence[int] | np.ndarray) -> np.ndarray:
    """(N,) how many of the line are in each row of `skaters` (N, 5)."""
    in_line = np.zeros(max(skaters.max(initial=0), *line) + 1, int)
    in_line[np.asarray(line)] = 1
    return in_line[skaters] @ np.ones(5, int)


def team_sides(view: SeasonView, team: str, games: Sequence[int] | np.ndarray, strength: int) -> np.ndarray:
    """A team's rows of `season.sides` at one strength, in these rows of `season.games`."""
    season = view.season
    chosen = np.zeros((len(season.games), 2), bool)
    chosen[games] = season.game_teams[games] == team
    game = season.stints["game"].to_numpy()  # in order
    starts = np.searchsorted(game, np.arange(len(chosen) + 1, dtype=game.dtype))
    home = [np.arange(starts[row], starts[row + 1]) for row in np.flatnonzero(chosen[:, 1])]
    away = [len(game) + np.arange(starts[row], starts[row + 1]) for row in np.flatnonzero(chosen[:, 0])]
    sides = np.concatenate([np.zeros(0, int), *home, *away])
    return sides[season.sides.strength[sides] == strength]


def _five_skaters(view: SeasonView, units: np.ndarray) -> np.ndarray:
    members = view.on_ice.players
    return members.indices[members.indptr[units, None] + np.arange(5)]
