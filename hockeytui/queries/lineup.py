"""The line-up builder: a team's best four lines and three pairs, against those that it has been using."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from hockeytui.errors import QueryError
from hockeytui.filters import Filters
from hockeytui.queries.adjusted import named, ratings_of, skater_rows
from hockeytui.queries.library import Library, labelled
from hockeytui.queries.lineup_roster import (
    DEFENCE_PAIRS,
    FORWARD_LINES,
    RECENT_GAMES,
    LineupRequest,
    faceoffs_taken,
    merged_pins,
    scaled_shares,
    team_roster,
)
from hockeytui.queries.view import SeasonView
from models.ratings.lineup import (
    all_lines,
    best_lines,
    left_to_right,
    lineup_gain,
    off_side,
    respects_pins,
    seconds_together,
)
from models.ratings.result import Z90
from models.scope import Scope


class _Corps(NamedTuple):
    group: str
    noun: str
    letter: str
    size: int
    lines: int


_FORWARDS = _Corps("forwards", "forwards", "F", 3, FORWARD_LINES)
_DEFENCE = _Corps("defence", "defencemen", "D", 2, DEFENCE_PAIRS)


@dataclass(frozen=True)
class Lineup:
    """The gain is in the team's goal difference per 60 at 5v5, with the same shares for both line-ups."""

    team: str
    table: pd.DataFrame  # seven rows with lineup = best, then seven with used; players from left to right
    gain: float
    gain_low: float
    gain_high: float
    chance_better: float  # that the true gain is above 0
    scratched: list[str]  # available, but not chosen
    notes: list[str]

    @property
    def verdict(self) -> str:
        if math.isnan(self.chance_better):
            return "This is the line-up already in use."
        return (
            f"Gain: {self.gain:+.2f} goals per 60 at 5v5 (90% interval {self.gain_low:+.2f} to "
            f"{self.gain_high:+.2f}); {min(max(self.chance_better, 0.01), 0.99):.0%} likely to be better."
        )


def build_lineup(library: Library, filters: Filters, request: LineupRequest) -> Lineup:
    """For the latest of the chosen seasons. Raises QueryError, with the cause, if there is no line-up."""
    view = library.view(filters)
    builder = _Builder(view, request)
    shares = {
        _FORWARDS: scaled_shares(request.forward_shares, FORWARD_LINES, "forward lines"),
        _DEFENCE: scaled_shares(request.defence_shares, DEFENCE_PAIRS, "defence pairs"),
    }
    best = {corps: builder.best(corps, shares[corps]) for corps in shares}
    used = {corps: builder.used(corps, shares[corps]) for corps in shares}
    gain, sd = lineup_gain(builder.ratings, list(best.values()), list(used.values()), list(shares.values()))
    parts = [
        builder.rows(corps, lines[corps], shares[corps]).assign(lineup=name)
        for name, lines in (("best", best), ("used", used))
        for corps in shares
    ]
    table = pd.concat(parts, ignore_index=True)
    table = labelled(table, [view.entry], team=builder.team, lineup=table["lineup"])
    chosen = np.concatenate([lines.ravel() for lines in best.values()])
    scratched = builder.labels[np.setdiff1d(builder.available, chosen)].tolist()
    chance = (1 + math.erf(gain / sd / math.sqrt(2))) / 2 if sd > 1e-9 else math.nan
    return Lineup(
        builder.team, table, gain, gain - Z90 * sd, gain + Z90 * sd, chance, scratched, builder.notes
    )


class _Builder:
    def __init__(self, view: SeasonView, request: LineupRequest) -> None:
        self.view, self.ratings, self._sides = view, ratings_of(view), request.sides
        self.labels, self._groups, self._positions = (
            view.players[name].to_numpy(object) for name in ("label", "group", "position")
        )
        self._shoots, self._faceoffs = view.season.players["shoots"].to_numpy(object), faceoffs_taken(view)
        self.notes: list[str] = []
        roster = team_roster(view, request.team)
        self.team = roster["team"].iloc[0] if len(roster) else request.team
        usable = ~np.isnan(self.ratings.net) & (self._groups != "")
        if not usable[roster.index].any():
            raise QueryError(
                f"A line-up needs positions and ice time at 5v5, and {self.team} has none on record."
            )
        self._dressed = np.sort(roster.index[usable[roster.index]])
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
        self._note("Left out, with no position or no time at 5v5", np.setdiff1d(roster.index, self._dressed))
        self.available = np.setdiff1d([*self._dressed, *targets], [*injured, *departed])
        self._pins = merged_pins([skater_rows(view, *pin) for pin in request.pins])
        for pin in self._pins:
            self._check_pin(pin, injured)
        sides = view.season.sides
        recent = Scope("5v5", last=RECENT_GAMES).sides(view.season)
        self._recent_seconds = np.bincount(sides.unit, sides.seconds * recent, len(view.season.units))
        self._recent_seconds *= view.lineups.teams[view.lineups.unit_team] == self.team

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
        corps = _FORWARDS if self._groups[pin[0]] == "forwards" else _DEFENCE
        if len(pin) > corps.size:
            raise QueryError(f"{self._names(pin)} cannot be pinned: {corps.size} {corps.noun} play together.")

    def _pool(self, corps: _Corps, players: np.ndarray, state: str) -> np.ndarray:
        pool, needed = players[self._groups[players] == corps.group], corps.size * corps.lines
        if len(pool) < needed:
            raise QueryError(
                f"{self.team} has {len(pool)} {corps.noun} {state}, and a line-up needs {needed}."
            )
        return pool

    def _centres(self, pool: np.ndarray) -> np.ndarray:
        """Those listed as centres; if they are too few, also the forwards who take the most faceoffs."""
        listed, others = pool[self._positions[pool] == "C"], pool[self._positions[pool] != "C"]
        stand_ins = others[np.argsort(-self._faceoffs[others], kind="stable")][
            : max(FORWARD_LINES - len(listed), 0)
        ]
        self._note(f"With {len(listed)} centres listed, these take faceoffs", stand_ins)
        return np.append(listed, stand_ins)

    def best(self, corps: _Corps, shares: list[float]) -> np.ndarray:
        pool = self._pool(corps, self.available, "available")
        pins, lines = [pin for pin in self._pins if pin[0] in pool], all_lines(pool.tolist(), corps.size)
        lines, sides, centres = lines[respects_pins(lines, pins)], self._shoots, np.zeros(0, int)
        if corps is _FORWARDS:
            centres, sides = self._centres(pool), self._positions.copy()
            lines, sides[centres] = lines[np.isin(lines, centres).any(axis=1)], "C"
        faults = off_side(sides[lines]) * self._sides
        values = self.ratings.net[lines].sum(axis=1) + self.ratings.chemistry_within(lines)[0]
        rows = best_lines(lines, values, shares, [row for pin in pins for row in pin], faults)
        if rows is None:
            rule = "four lines with a centre on each" if corps is _FORWARDS else "three pairs"
            listed = "; ".join(" + ".join(self.labels[pin]) for pin in pins)
            raise QueryError(f"No {rule} can keep these pins: {listed}.")
        if count := faults[rows].sum():
            self.notes.append(f"{count} of the {corps.noun} must play on the off side.")
        return self._in_order(corps, lines[rows], centres)

    def used(self, corps: _Corps, shares: list[float]) -> np.ndarray:
        """The lines that were together longest, with nobody in two. The busiest gets the most time."""
        lines = all_lines(self._pool(corps, self._dressed, "on record").tolist(), corps.size)
        rows = best_lines(
            lines, seconds_together(self.view.lineups, lines, self._recent_seconds), [1] * corps.lines
        )
        lines = lines[rows]
        games = self.view.lineups.player_games
        recent = Scope(last=RECENT_GAMES).team_games(self.view.season).ravel()
        minutes = (self.view.lineups.players @ self._recent_seconds) / np.maximum(games @ recent, 1)
        by_time = lines[np.argsort(-minutes[lines].sum(axis=1), kind="stable")]
        slots = np.argsort(np.argsort(-np.array(shares), kind="stable"))
        return self._in_order(corps, by_time[slots], np.flatnonzero(self._positions == "C"))

    def _in_order(self, corps: _Corps, lines: np.ndarray, centres: np.ndarray) -> np.ndarray:
        sides = self._positions if corps is _FORWARDS else self._shoots
        claim = self._faceoffs + np.isin(np.arange(len(sides)), centres) * (self._faceoffs.max() + 1)
        return np.array([left_to_right(line, sides, claim) for line in lines])

    def rows(self, corps: _Corps, lines: np.ndarray, shares: list[float]) -> pd.DataFrame:
        table = named(self.view, np.pad(lines, ((0, 0), (0, 3 - corps.size)), constant_values=-1))
        table.insert(0, "slot", [f"{corps.letter}{number + 1}" for number in range(corps.lines)])
        return table.assign(
            ice_share_pct=100 * np.array(shares),
            together_seconds=seconds_together(
                self.view.lineups, lines, 3600 * self.ratings.units["hours"].to_numpy()
            ).round(3),
            **self.ratings.in_average_company(lines),
            chemistry=self.ratings.chemistry_within(lines)[0],
        )
