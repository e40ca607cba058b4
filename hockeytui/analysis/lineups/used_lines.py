"""The forward lines and defence pairs that a team really used at 5v5."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from hockeytui.analysis.ratings.stored_ratings import named
from hockeytui.core.season_view import SeasonView
from models.season import FIVE_ON_FIVE
from models.season.habits import Habits, habits_of, left_to_right
from models.season.positions import DEFENCE, FORWARDS

CURRENT_GAMES = 5
_LEAST_SHARE = 0.02  # of the team's time; less is an accident of changing on the fly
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
DEFENCE_PAIRS = LineKind(DEFENCE, "defencemen", "D", 2, 3)
LINE_KINDS = (FORWARD_LINES, DEFENCE_PAIRS)


def habits(view: SeasonView) -> Habits:
    return view.remember("habits", lambda: habits_of(view.season))


def last_games(view: SeasonView, team: str, count: int) -> np.ndarray:
    """The rows of `season.games` of a team's last games with ice time, oldest first."""
    played = (view.season.game_teams == team).any(axis=1) & view.season.has_ice_time
    return np.flatnonzero(played)[-count:]


class IceTime:
    """A team's N stints at 5v5 in some games."""

    def __init__(self, view: SeasonView, team: str, games: Sequence[int] | np.ndarray) -> None:
        self._view = view
        season = view.season
        sides = season.sides
        chosen = np.zeros((len(season.games), 2), bool)
        chosen[games] = season.game_teams[games] == team
        self.sides = np.flatnonzero(chosen.ravel()[view.on_ice.team_game] & (sides.strength == FIVE_ON_FIVE))
        self.seconds = sides.seconds[self.sides]
        self.game = sides.game[self.sides]
        self.skaters = _five_skaters(view, sides.unit[self.sides])  # (N, 5)

    @property
    def opponents(self) -> np.ndarray:
        """(N, 5) the other team's skaters."""
        return _five_skaters(self._view, self._view.season.sides.opponent_unit[self.sides])

    @property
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
        return (self._view.players["group"] == kind.group).to_numpy()[self.skaters]

    def with_all(self, line: Sequence[int] | np.ndarray) -> np.ndarray:
        """(N,) whether all of these players were on."""
        return all_among(self.skaters, line)

    def together(self, line: Sequence[int] | np.ndarray) -> float:
        return float(self.seconds @ self.with_all(line))

    def share(self, line: Sequence[int] | np.ndarray) -> float:
        """These players' mean share of the team's time, each in the games that he played."""
        shares = []
        for player in line:
            on = self.with_all([player])
            team_seconds = self.seconds @ np.isin(self.game, self.game[on])
            shares.append(self.seconds @ on / team_seconds if team_seconds else 0.0)
        return float(np.mean(shares))

    def commonest_lines(self, kind: LineKind, weights: np.ndarray) -> np.ndarray:
        """(n, size) the line with the most `weights` (N,), then that of the other players, and so on.

        They come left to right, and the line whose players have the most ice comes first.
        """
        of_kind = self.is_of(kind)
        whole = of_kind.sum(axis=1) == kind.size
        members = np.sort(self.skaters[whole][of_kind[whole]].reshape(-1, kind.size))
        totals: Counter[tuple[int, ...]] = Counter()
        for line, weight in zip(members.tolist(), weights[whole], strict=True):
            totals[tuple(line)] += weight
        lines: list[list[int]] = []
        placed: set[int] = set()
        for line, total in totals.most_common():
            if total <= _LEAST_SHARE * weights.sum() or len(lines) == kind.most_lines:
                break
            if placed.isdisjoint(line):
                placed.update(line)
                lines.append(left_to_right(np.array(line), habits(self._view)))
        lines.sort(key=self.share, reverse=True)
        return np.array(lines, int).reshape(-1, kind.size)


def all_among(skaters: np.ndarray, line: Sequence[int] | np.ndarray) -> np.ndarray:
    """(N,) whether each row of `skaters` (N, 5) has the whole line."""
    return np.isin(skaters, line).sum(axis=1) == len(line)


def _five_skaters(view: SeasonView, units: np.ndarray) -> np.ndarray:
    members = view.on_ice.players
    return members.indices[members.indptr[units, None] + np.arange(5)]


def used_lines(view: SeasonView, team: str, games: Sequence[int] | np.ndarray) -> pd.DataFrame:
    """The lines that were together longest in these rows of `season.games`, with nobody in two.

    See `lines_table`. There are fewer than seven where the other skaters had no steady line.
    """
    ice = IceTime(view, team, games)
    return lines_table(view, ice, [ice.commonest_lines(kind, ice.seconds) for kind in LINE_KINDS])


def current_lines(view: SeasonView, team: str) -> pd.DataFrame:
    """The lines of the last five games, the later counting more, without whoever missed the last three."""
    ice = IceTime(view, team, last_games(view, team, CURRENT_GAMES))
    return lines_table(view, ice, [latest_lines(ice, kind) for kind in LINE_KINDS])


def latest_lines(ice: IceTime, kind: LineKind) -> np.ndarray:
    """The commonest lines by `recent_seconds`, of the skaters who are still playing."""
    still_playing = np.isin(ice.skaters, ice.skaters[ice.games_ago < ABSENT_AFTER])
    of_other_kind = ~ice.is_of(kind)
    return ice.commonest_lines(kind, ice.recent_seconds * (still_playing | of_other_kind).all(axis=1))


def lines_table(view: SeasonView, ice: IceTime, lines_by_kind: Sequence[np.ndarray]) -> pd.DataFrame:
    """slot, kind, line_name, playerN_id, playerN, together_seconds and ice_share_pct, by LINE_KINDS.

    Players are left to right. A pair's player3 is empty.
    """
    lines = [line for of_kind in lines_by_kind for line in of_kind]
    kinds = [kind for kind, of_kind in zip(LINE_KINDS, lines_by_kind, strict=True) for _ in of_kind]
    numbers = [number for of_kind in lines_by_kind for number in range(1, len(of_kind) + 1)]
    members = np.full((len(lines), 3), -1)
    for row, line in enumerate(lines):
        members[row, : len(line)] = line
    texts = {
        "slot": [f"{kind.letter}{number}" for kind, number in zip(kinds, numbers, strict=True)],
        "kind": [kind.group for kind in kinds],
        "line_name": [line_name(view, line) for line in lines],
    }
    figures = {
        "together_seconds": [round(ice.together(line), 3) for line in lines],
        "ice_share_pct": [100 * ice.share(line) for line in lines],
    }
    parts = [pd.DataFrame(texts, dtype="str"), named(view, members), pd.DataFrame(figures, dtype=float)]
    return pd.concat(parts, axis=1)


def line_name(view: SeasonView, line: Sequence[int] | np.ndarray) -> str:
    return " + ".join(view.players["short"].iloc[player] for player in line)


def members_of(view: SeasonView, table: pd.DataFrame) -> list[np.ndarray]:
    """Each line of a `lines_table` as rows of `view.players`."""
    ids = pd.Index(view.players["player_id"])
    rows = np.column_stack([ids.get_indexer(pd.Index(table[f"player{n}_id"])) for n in (1, 2, 3)])
    return [line[line >= 0] for line in rows]
