"""The forward lines and defence pairs that a team really used at 5v5."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd

from hockeytui.analysis.lines.ice_time import LINE_KINDS, IceTime, LineKind
from hockeytui.analysis.lines.usual_time import numbered
from hockeytui.analysis.ratings.stored_ratings import name_columns
from hockeytui.core.columns import Columns
from hockeytui.core.season_view import SeasonView
from models.season.habits import Habits, habits_of, in_playing_order

CURRENT_GAMES = 5
_LEAST_SHARE = 0.02  # of the team's time; less is an accident of changing on the fly
_CANDIDATES = 20
_Line = tuple[int, ...]


def habits(view: SeasonView) -> Habits:
    return view.remember("habits", lambda: habits_of(view.season))


def last_games(view: SeasonView, team: str, count: int) -> np.ndarray:
    """The rows of `season.games` of a team's last games with ice time, oldest first."""
    played = (view.season.game_teams == team).any(axis=1) & view.season.has_ice_time
    return np.flatnonzero(played)[-count:]


def used_lines(view: SeasonView, team: str, games: Sequence[int] | np.ndarray) -> pd.DataFrame:
    """The lines that were together longest in these rows of `season.games`, with nobody in two.

    See `lines_frame`. There are fewer than seven where the other skaters had no steady line.
    """
    ice = IceTime(view, team, games)
    return lines_frame(view, ice, commonest_lines(ice))


def commonest_lines(ice: IceTime) -> list[np.ndarray]:
    """The forward lines and the defence pairs of `used_lines`, as rows of `view.players`."""
    return [_commonest_lines(ice, kind, ice.seconds) for kind in LINE_KINDS]


def current_lines(view: SeasonView, team: str) -> pd.DataFrame:
    """The lines of the last five games, the later counting more, of the skaters likeliest to dress."""
    ice = IceTime(view, team, last_games(view, team, CURRENT_GAMES))
    return lines_frame(view, ice, [latest_lines(ice, kind) for kind in LINE_KINDS])


def latest_lines(ice: IceTime, kind: LineKind) -> np.ndarray:
    """The commonest lines by `recent_seconds`, of the skaters who are likeliest to dress."""
    likely = ice.likeliest_to_dress(kind)[: ice.most_dressed(kind)]
    counted = (np.isin(ice.skaters, likely) | ~ice.is_of(kind)).all(axis=1)
    return _commonest_lines(ice, kind, ice.recent_seconds * counted)


def _commonest_lines(ice: IceTime, kind: LineKind, weights: np.ndarray) -> np.ndarray:
    """(n, size) the lines with the most `weights` (N,) together, with nobody in two, `as_written`."""
    of_kind = ice.is_of(kind)
    whole = of_kind.sum(axis=1) == kind.size
    members = np.sort(ice.skaters[whole][of_kind[whole]].reshape(-1, kind.size))
    totals: Counter[_Line] = Counter()
    for line, weight in zip(members.tolist(), weights[whole], strict=True):
        totals[tuple(line)] += weight
    least = _LEAST_SHARE * weights.sum()
    # The root prefers two steady lines to a steadier one that leaves the other skaters without any.
    steady = {line: math.sqrt(total) for line, total in totals.most_common(_CANDIDATES) if total > least}
    chosen = _best_disjoint(steady, kind.most_lines)
    return as_written(ice, np.array(chosen, int).reshape(-1, kind.size))


def as_written(ice: IceTime, lines: np.ndarray) -> np.ndarray:
    """Lines (n, size) as a coach would write them at the time of these games: numbered, and left to right."""
    return in_playing_order(numbered(ice.view, lines, ice.games), habits(ice.view))


def _best_disjoint(worth: dict[_Line, float], most: int) -> list[_Line]:
    """At most so many lines, with nobody in two, whose `worth` adds up to the most."""
    choices: list[list[_Line]] = [[]]
    for line in worth:
        players = set(line)
        fitting = [
            chosen for chosen in choices if len(chosen) < most and all(map(players.isdisjoint, chosen))
        ]
        choices += [[*chosen, line] for chosen in fitting]
    return max(choices, key=lambda chosen: sum(worth[line] for line in chosen))


def lines_frame(view: SeasonView, ice: IceTime, lines_by_kind: Sequence[np.ndarray]) -> pd.DataFrame:
    """slot, kind, line_name, playerN_id, playerN, together_seconds and ice_share_pct, by LINE_KINDS.

    Players are left to right. A pair's player3 is empty.
    """
    return pd.DataFrame(line_columns(view, ice, lines_by_kind), copy=False)


def slots_of(lines_by_kind: Sequence[np.ndarray]) -> list[str]:
    """F1, F2 and so on, and then the pairs."""
    kinds = zip(LINE_KINDS, lines_by_kind, strict=True)
    return [f"{kind.letter}{number}" for kind, lines in kinds for number in range(1, len(lines) + 1)]


def line_columns(view: SeasonView, ice: IceTime, lines_by_kind: Sequence[np.ndarray]) -> Columns:
    """`lines_frame` as plain columns."""
    lines = [line for of_kind in lines_by_kind for line in of_kind]
    kinds = [kind.group for kind, of_kind in zip(LINE_KINDS, lines_by_kind, strict=True) for _ in of_kind]
    members = np.full((len(lines), 3), -1)
    for row, line in enumerate(lines):
        members[row, : len(line)] = line
    return {
        "slot": pd.array(slots_of(lines_by_kind), dtype="str"),
        "kind": pd.array(kinds, dtype="str"),
        "line_name": pd.array([line_name(view, line) for line in lines], dtype="str"),
        **name_columns(view, members),
        "together_seconds": np.array([round(ice.together(line), 3) for line in lines], float),
        "ice_share_pct": np.array([100 * ice.share(line) for line in lines], float),
    }


def line_name(view: SeasonView, line: Sequence[int] | np.ndarray) -> str:
    short = view.players["short"].array
    return " + ".join(short[player] for player in line)


def members_of(view: SeasonView, table: pd.DataFrame) -> list[np.ndarray]:
    """Each line of a `lines_frame` as rows of `view.players`."""
    ids = pd.Index(view.players["player_id"])
    rows = np.column_stack([ids.get_indexer(pd.Index(table[f"player{n}_id"])) for n in (1, 2, 3)])
    return [line[line >= 0] for line in rows]
