"""What the line-up builder is asked for, and whom it may choose from."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from hockeytui.analysis.ratings.stored_ratings import player_columns, ratings_of, skater_rows
from hockeytui.core.errors import QueryError
from hockeytui.core.season_view import SeasonView
from hockeytui.core.selection import resolve_team
from models.season.scope import Scope

RECENT_GAMES = 10
FORWARD_LINES = 4
DEFENCE_PAIRS = 3
_CENTRE_FACEOFFS = 4  # a game


class LineKind(NamedTuple):
    """Forward lines, or defence pairs."""

    group: str  # as in the players' column `group`
    noun: str  # for messages
    letter: str  # as in F1 and D1
    size: int  # skaters on a line
    lines: int  # in a line-up


FORWARDS = LineKind("forwards", "forwards", "F", 3, FORWARD_LINES)
DEFENCE = LineKind("defence", "defencemen", "D", 2, DEFENCE_PAIRS)


@dataclass(frozen=True)
class LineupRequest:
    """Players are ids. Shares may be in any unit: they are scaled to add up to the whole game."""

    team: str
    pins: tuple[tuple[str, ...], ...] = ()  # each group plays together; a lone player simply plays
    injured: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()  # skaters from elsewhere who may be chosen too
    forward_shares: tuple[float, ...] = (31, 27, 23, 19)
    defence_shares: tuple[float, ...] = (38, 34, 28)
    sides: bool = False  # keep wingers on their wing, and pair a left shot with a right shot


def scaled_shares(shares: tuple[float, ...], count: int, lines: str) -> list[float]:
    if len(shares) != count or not all(share > 0 for share in shares) or not math.isfinite(sum(shares)):
        raise QueryError(f"Give {count} ice-time shares for the {lines}, each above 0.")
    return [share / sum(shares) for share in shares]


def team_roster(view: SeasonView, team: str) -> pd.DataFrame:
    """The skaters dressed in the team's last ten games, indexed by their row in `view.players`.

    `games` counts those games; `departed` marks whoever has played for another team since.
    """
    season = view.season
    team = resolve_team(team, sorted(set(season.appearance_team)))
    recent = Scope(last=RECENT_GAMES).appearances(season) & (season.appearance_team == team)
    games = np.bincount(season.appearances["player"][recent], minlength=len(view.players))
    roster = view.players[["player_id", "label", "position", "group"]].assign(
        team=team,
        shoots=season.players["shoots"],
        games=games,
        rating_net=player_columns(view)["rating_net"],
        departed=view.players["latest_team"] != team,
    )
    roster = roster[(games > 0) & (roster["position"] != "G")]
    return roster.sort_values(["group", "rating_net"], ascending=False)


def _faceoffs_per_game(view: SeasonView) -> np.ndarray:
    takers = view.season.events[["player", "other"]].to_numpy()[view.season.is_type("faceoff")].ravel()
    games = np.maximum(view.on_ice.player_games.sum(axis=1), 1)
    return np.bincount(takers[takers >= 0], minlength=len(view.players)) / games


def _merged_pins(pins: list[list[int]]) -> list[list[int]]:
    """Pinning A to B and B to C pins all three."""
    merged: list[set[int]] = []
    for pin in filter(None, map(set, pins)):
        overlapping = [other for other in merged if other & pin]
        merged = [other for other in merged if not other & pin]
        merged.append(pin.union(*overlapping))
    return [sorted(pin) for pin in merged]


class Squad:
    """Who may play, once the request has been checked. Players are rows of `view.players`."""

    def __init__(self, view: SeasonView, request: LineupRequest) -> None:
        self.labels, self._groups, self.positions = (
            view.players[name].to_numpy(object) for name in ("label", "group", "position")
        )
        self.faceoffs = _faceoffs_per_game(view)
        self.notes: list[str] = []
        roster = team_roster(view, request.team)
        self.team = roster["team"].iloc[0] if len(roster) else request.team
        usable = ~np.isnan(ratings_of(view).net) & (self._groups != "")
        if not usable[roster.index].any():
            raise QueryError(
                f"A line-up needs positions and ice time at 5v5, and no skater of {self.team} has both. "
                "Import the NHL's play-by-play and shift charts for its games."
            )
        self.dressed = np.sort(roster.index[usable[roster.index]])
        injured, targets = (
            skater_rows(view, *dict.fromkeys(ids)) for ids in (request.injured, request.targets)
        )
        if unusable := [row for row in targets if not usable[row]]:
            raise QueryError(f"{self._names(unusable)} cannot be placed: no position, or no time at 5v5.")
        if strangers := np.setdiff1d(injured, [*roster.index, *targets]).tolist():
            raise QueryError(
                f"{self._names(strangers)} did not dress in {self.team}'s last {RECENT_GAMES} games."
            )
        departed = np.setdiff1d(roster.index[roster["departed"]], targets)
        self._note("Left out, now with another team", departed)
        self._note("Left out, with no position or no time at 5v5", np.setdiff1d(roster.index, self.dressed))
        self.available = np.setdiff1d([*self.dressed, *targets], [*injured, *departed])
        self.pins = _merged_pins([skater_rows(view, *pin) for pin in request.pins])
        for pin in self.pins:
            self._check_pin(pin, injured)

    def _names(self, rows: list[int] | np.ndarray) -> str:
        return ", ".join(self.labels[rows])

    def _note(self, text: str, rows: np.ndarray) -> None:
        if len(rows):
            self.notes.append(f"{text}: {self._names(rows)}.")

    def _check_pin(self, pin: list[int], injured: list[int]) -> None:
        if hurt := [row for row in pin if row in injured]:
            raise QueryError(f"{self._names(hurt)} cannot be both pinned and injured.")
        if absent := np.setdiff1d(pin, self.available).tolist():
            raise QueryError(
                f"{self._names(absent)} cannot be pinned: not on {self.team}'s roster. Add as a target."
            )
        if len(set(self._groups[pin])) > 1:
            raise QueryError(
                f"{self._names(pin)} cannot be pinned: forwards and defencemen change separately."
            )
        line_kind = FORWARDS if self._groups[pin[0]] == "forwards" else DEFENCE
        if len(pin) > line_kind.size:
            raise QueryError(
                f"{self._names(pin)} cannot be pinned: {line_kind.size} {line_kind.noun} play together."
            )

    def pool(self, line_kind: LineKind, players: np.ndarray, state: str) -> np.ndarray:
        pool = players[self._groups[players] == line_kind.group]
        needed = line_kind.size * line_kind.lines
        if len(pool) < needed:
            remedy = " Add a skater, or mark fewer injured." if state == "available" else ""
            raise QueryError(
                f"{self.team} has {len(pool)} {line_kind.noun} {state}, and a line-up needs {needed}.{remedy}"
            )
        return pool

    def centres(self, pool: np.ndarray) -> np.ndarray:
        """Those listed as centres, and plain forwards who take faceoffs. The next busiest make up four."""
        position = self.positions[pool]
        natural = (position == "C") | ((position == "F") & (self.faceoffs[pool] >= _CENTRE_FACEOFFS))
        listed = pool[natural]
        others = pool[~natural]
        missing = max(FORWARD_LINES - len(listed), 0)
        stand_ins = others[np.argsort(-self.faceoffs[others], kind="stable")][:missing]
        self._note("Centres by their faceoffs, as no position is listed", listed[position[natural] == "F"])
        self._note(f"With {len(listed)} centres listed, these take faceoffs", stand_ins)
        return np.append(listed, stand_ins)
