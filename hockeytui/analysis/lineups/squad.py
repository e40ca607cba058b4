"""Whom a team may dress, once a request has been checked. Players are rows of `view.players`."""

from collections.abc import Iterable

import numpy as np

from hockeytui.analysis.lines.ice_time import LINE_KINDS, IceTime, LineKind
from hockeytui.analysis.lines.roster import ABSENT, AVAILABLE, DEPARTED, FORMER, team_code, team_roster
from hockeytui.analysis.lines.used_lines import CURRENT_GAMES, last_games
from hockeytui.analysis.lineups.request import LineupRequest
from hockeytui.analysis.ratings.stored_ratings import ratings_of, skater_rows
from hockeytui.core.errors import QueryError
from hockeytui.core.season_view import SeasonView

_PROVEN_AFTER = 10  # games, or a quarter of the season so far


class Squad:
    """`on_hand`, `returning` and `added` may all play, and nobody is in two of them."""

    def __init__(self, view: SeasonView, request: LineupRequest) -> None:
        self.view = view
        self.request = request
        self.team = team_code(view, request.team)
        self.ratings = ratings_of(view)
        self.roster = team_roster(view, self.team)
        self._states = dict(zip(self.roster.index, self.roster["availability"], strict=True))
        self.ice = IceTime(view, self.team, last_games(view, self.team, CURRENT_GAMES))
        self._groups = view.players["group"].to_numpy(object)
        self._rated = set(np.flatnonzero(~np.isnan(self.ratings.net) & (self._groups != "")).tolist())
        if self._rated.isdisjoint(self.roster.index):
            raise QueryError(
                f"A line-up needs positions and ice time at 5v5, and no skater of {self.team} has both. "
                "Import files that give its players' positions, and their shifts or who was on for each play."
            )

        self.injured = self._rows(request.injured)
        self.pins = _merged([self._rows(pin) for pin in request.pins])
        targets = self._rows(request.targets)
        own = set(self.roster.index) - self.with_state(DEPARTED)
        # To pin one of the team's own is to say that he can play.
        invited = self.invited = targets | (own & set().union(*self.pins))
        self._refuse(invited - self._rated, "cannot be placed: no position, or no time at 5v5.")
        self._refuse(self.injured - set(self.roster.index) - targets, f"did not dress for {self.team}.")

        self.healthy_on_hand = self.with_state(AVAILABLE) & self._rated
        self.on_hand = self.healthy_on_hand - self.injured
        self.returning = (invited & own) - self.on_hand - self.injured
        self.added = targets - own - self.injured
        self.called_up = {player for kind in LINE_KINDS for player in self._call_ups(kind)}
        self.healthy_on_hand |= self.called_up
        self.on_hand |= self.called_up
        self.absent = (self.with_state(ABSENT) & self._rated) - self.returning
        self.unrated = self.with_state(AVAILABLE) - self._rated
        for pin in self.pins:
            self._check_pin(pin)

    @property
    def available(self) -> set[int]:
        return self.on_hand | self.returning | self.added

    @property
    def proven(self) -> set[int]:
        """Those on hand who have played enough to take another's place on their rating, or were asked for."""
        games = self.view.on_ice.player_games.sum(axis=1)
        enough = min(_PROVEN_AFTER, games[self.roster.index].max() / 4)
        return {player for player in self.on_hand if games[player] >= enough or player in self.invited}

    def with_state(self, availability: str) -> set[int]:
        return {player for player, state in self._states.items() if state == availability}

    def of_kind(self, kind: LineKind, players: Iterable[int]) -> list[int]:
        return sorted(player for player in players if self._groups[player] == kind.group)

    def kind_of(self, player: int) -> LineKind:
        return next(kind for kind in LINE_KINDS if kind.group == self._groups[player])

    def names(self, players: Iterable[int], between: str = ", ") -> str:
        return between.join(self.view.players["label"].iloc[sorted(players)])

    def _call_ups(self, kind: LineKind) -> list[int]:
        """Those last seen with the team, where injuries leave it short."""
        usual = min(len(self.of_kind(kind, self.healthy_on_hand)), kind.size * kind.most_lines)
        short = max(usual - len(self.of_kind(kind, self.available)), 0)
        former = self.of_kind(kind, (self.with_state(FORMER) & self._rated) - self.injured - self.returning)
        return sorted(former, key=lambda player: self.roster["games_missed"][player])[:short]

    def _rows(self, ids: Iterable[str]) -> set[int]:
        return set(skater_rows(self.view, *dict.fromkeys(ids)))

    def _refuse(self, players: set[int], reason: str) -> None:
        if players:
            raise QueryError(f"{self.names(players)} {reason}")

    def _check_pin(self, pin: set[int]) -> None:
        self._refuse(pin & self.injured, "cannot be both pinned and injured.")
        self._refuse(pin - self.available, f"cannot be pinned: not on {self.team}'s roster. Add as a target.")
        kind = self.kind_of(min(pin))
        if len(self.of_kind(kind, pin)) < len(pin):
            self._refuse(pin, "cannot be pinned: forwards and defenders change separately.")
        if len(pin) > kind.size:
            self._refuse(pin, f"cannot be pinned: {kind.size} {kind.noun} play together.")


def _merged(pins: list[set[int]]) -> list[set[int]]:
    """Pinning A to B and B to C pins all three."""
    merged: list[set[int]] = []
    for pin in filter(None, pins):
        overlapping = [other for other in merged if other & pin]
        merged = [other for other in merged if not other & pin]
        merged.append(pin.union(*overlapping))
    return merged
