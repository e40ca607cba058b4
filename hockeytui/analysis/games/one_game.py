"""One game, cut out of its season, so that nothing about it waits for a sum over the season."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np
import pandas as pd

from hockeytui.analysis.games.games_table import results, score_line
from hockeytui.analysis.shots.chances import win_chances_of
from hockeytui.core.caching import ResultCache
from hockeytui.core.charts import Period
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled
from models.learning.play_features import at_an_empty_net
from models.season import ATTEMPTS, REGULATION_PERIODS, Season
from models.season.on_ice import build_ledger

T = TypeVar("T")
AWAY = 0
HOME = 1
NO_LINE_UPS = (
    "This game does not say who was on the ice, so it has no lines, match-ups or shifts. "
    "Import its shifts, or a source with on-ice lists."
)


class StintTimes(NamedTuple):
    """Each (S,). Times are seconds since the opening faceoff."""

    period: np.ndarray
    start: np.ndarray
    end: np.ndarray


class PlayedGame:
    """E and S count this game's events and stints. Players keep their rows of `view.players`."""

    def __init__(self, view: SeasonView, row: int, result: pd.Series) -> None:
        """`row` is its row of the season's games, and `result` its row of `results`."""
        self.view = view
        self.row = row
        self.result = result
        self.teams: list[str] = view.season.game_teams[row].tolist()  # by AWAY and HOME
        self.events = _rows_of(view.season.events, row)  # among the season's
        self.season = _cut_out(view.season, row)
        self.has_ice_time = len(self.season.stints) > 0
        self._remembered = ResultCache(16)

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """`compute()`, kept for as long as this game. It is shared: do not change it."""
        return self._remembered.get_or_compute(key, compute)

    @property
    def title(self) -> str:
        return score_line(self.result)

    def side_of(self, team: str | None) -> int:
        """The visitor's, unless the home team is named."""
        return HOME if (team or "").casefold() == self.teams[HOME].casefold() else AWAY

    def labelled(self, table: pd.DataFrame) -> pd.DataFrame:
        game = {"game_id": self.result["game_id"], "date": self.result["date"]}
        return labelled(table, [self.view.entry], model=self.view.model, **game)

    def require_ice_time(self) -> None:
        if not self.has_ice_time:
            raise QueryError(NO_LINE_UPS)

    @cached_property
    def xg(self) -> np.ndarray | None:
        return None if self.view.xg is None else self.view.xg[self.events]

    @cached_property
    def at_an_empty_net(self) -> np.ndarray:
        """(E,) the attempts that follow from a lead, and so say nothing of who had the better of the play."""
        return self.season.is_type(*ATTEMPTS) & at_an_empty_net(self.season)

    @cached_property
    def chance(self) -> np.ndarray:
        """(E,) the home team's chance of winning after each play."""
        return win_chances_of(self.view).after[self.events]

    @cached_property
    def pregame_chance(self) -> float:
        return float(win_chances_of(self.view).pregame[self.row])

    @cached_property
    def periods(self) -> list[Period]:
        """A club's periods may be short, so their length is read from the plays and shifts."""
        events = self.season.events
        stints = self.season.stints
        count = max([REGULATION_PERIODS, *events["period"].unique(), *stints["period"].unique()])
        last_second = np.zeros(int(count))
        np.fmax.at(last_second, events["period"] - 1, events["second"])
        np.fmax.at(last_second, stints["period"] - 1, stints["start"] + stints["seconds"])
        lengths = np.maximum(last_second, 60)
        lengths[:REGULATION_PERIODS] = 60 * math.ceil(lengths[:REGULATION_PERIODS].max() / 60)
        ends = np.cumsum(lengths)
        return [
            Period(period_name(number + 1), end - length, end)
            for number, (length, end) in enumerate(zip(lengths, ends, strict=True))
        ]

    def elapsed(self, period: pd.Series, second: pd.Series) -> np.ndarray:
        """Seconds since the opening faceoff."""
        starts = np.array([one.start for one in self.periods])
        return starts[period.to_numpy() - 1] + second.to_numpy(float)

    @cached_property
    def stint_times(self) -> StintTimes:
        stints = self.season.stints
        start = self.elapsed(stints["period"], stints["start"])
        return StintTimes(stints["period"].to_numpy(), start, start + stints["seconds"].to_numpy())

    @cached_property
    def ledger(self) -> pd.DataFrame:
        """(2S,) see `build_ledger`."""
        impact = None if self.view.impact is None else self.view.impact[self.events]
        return build_ledger(self.season, {"impact": impact, "xg": self.xg})

    @cached_property
    def on_ice(self) -> np.ndarray:
        """(P, 2S) whether each player is one of each side's skaters."""
        return self.view.on_ice.players[:, self.season.sides.unit].astype(bool).toarray()

    def together(self, players: Sequence[int] | np.ndarray) -> np.ndarray:
        """(2S,) the sides that have all of these skaters."""
        return np.asarray(self.on_ice[list(players)].all(axis=0))

    def facing(self, sides: np.ndarray) -> np.ndarray:
        """(..., 2S) the opponents of these (..., 2S) sides."""
        return np.roll(sides, len(self.season.stints), axis=-1)

    def sums(self, groups: np.ndarray | list[np.ndarray]) -> pd.DataFrame:
        """(n,) the ledger's sums over the sides that each of `groups` (n, 2S) marks."""
        weights = np.array(groups, float).reshape(len(groups), len(self.ledger))
        return pd.DataFrame(weights @ self.ledger.to_numpy(), columns=self.ledger.columns)

    def skaters(self, side: int) -> np.ndarray:
        """The rows of a team's skaters who dressed."""
        dressed = self.season.appearances
        players = dressed["player"].to_numpy()[dressed["home"] == side]
        return players[self.view.players["position"].to_numpy()[players] != "G"]


def game_of(library: Library, filters: Filters, game_id: str) -> PlayedGame:
    """The game with this id in the latest of the chosen seasons. Raises QueryError."""
    view = library.view(filters)

    def cut_out() -> PlayedGame:
        rows = np.flatnonzero(view.season.games["game_id"] == game_id)
        listed = results(library, view.entry)
        listed = listed[listed["game_id"] == game_id]
        if not len(rows) or listed.empty:
            raise QueryError(
                f"Game {game_id} has no plays in this fit. `hockeytui coverage` says what it has."
            )
        return PlayedGame(view, int(rows[0]), listed.iloc[0])

    # One place for whichever game is open, so that browsing does not push out what else the view remembers.
    latest: dict[str, PlayedGame] = view.remember("open game", dict)
    if (game := latest.get(game_id)) is None:
        game = cut_out()
        latest.clear()
        latest[game_id] = game
    return game


def period_name(number: int) -> str:
    extra = number - REGULATION_PERIODS
    if extra <= 0:
        return str(number)
    return "OT" if extra == 1 else f"{extra}OT"


def _rows_of(frame: pd.DataFrame, game: int) -> slice:
    """For a frame that is in order of game."""
    games = frame["game"].to_numpy()
    start, stop = np.searchsorted(games, np.array([game, game + 1], games.dtype))
    return slice(int(start), int(stop))


def _cut_out(season: Season, game: int) -> Season:
    def renumbered(rows: pd.DataFrame) -> pd.DataFrame:
        return rows.reset_index(drop=True).assign(game=0)

    stints = _rows_of(season.stints, game)
    events = renumbered(season.events.iloc[_rows_of(season.events, game)])
    return replace(
        season,
        games=season.games.iloc[[game]].reset_index(drop=True),
        appearances=renumbered(season.appearances[season.appearances["game"] == game]),
        events=events.assign(stint=np.where(events["stint"] < 0, -1, events["stint"] - stints.start)),
        stints=renumbered(season.stints.iloc[stints]),
    )
