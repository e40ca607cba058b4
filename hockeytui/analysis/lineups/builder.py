"""The line-up builder: a team's best four lines and three pairs, against those that it has been using."""

import math
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from hockeytui.analysis.lineups.squad import (
    DEFENCE,
    DEFENCE_PAIRS,
    FORWARD_LINES,
    FORWARDS,
    RECENT_GAMES,
    LineKind,
    LineupRequest,
    Squad,
    scaled_shares,
)
from hockeytui.analysis.ratings.stored_ratings import named, ratings_of
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled
from models.evaluation.chance_checks import chance_above_zero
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
from models.season.on_ice import SECONDS_PER_HOUR
from models.season.scope import Scope

HEADINGS = {"player1": "Left", "player2": "Centre", "player3": "Right", "neutral_net_per60": "Goals/60"}


@dataclass(frozen=True)
class LineupAdvice:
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
    def remarks(self) -> list[str]:
        return [f"Not chosen: {', '.join(self.scratched)}.", *self.notes] if self.scratched else self.notes

    @property
    def verdict(self) -> str:
        if math.isnan(self.chance_better):
            return "This is the line-up already in use."
        return (
            f"Gain: {self.gain:+z.2f} goals per 60 at 5v5 (90% interval {self.gain_low:+z.2f} to "
            f"{self.gain_high:+z.2f}); {min(max(self.chance_better, 0.01), 0.99):.0%} likely to be better."
        )


def build_lineup(library: Library, filters: Filters, request: LineupRequest) -> LineupAdvice:
    """For the latest of the chosen seasons. Raises QueryError, with the cause, if there is no line-up."""
    view = library.view(filters)
    builder = _Builder(view, request)
    shares = {
        FORWARDS: scaled_shares(request.forward_shares, FORWARD_LINES, "forward lines"),
        DEFENCE: scaled_shares(request.defence_shares, DEFENCE_PAIRS, "defence pairs"),
    }
    best = {line_kind: builder.best(line_kind, shares[line_kind]) for line_kind in shares}
    used = {line_kind: builder.used(line_kind, shares[line_kind]) for line_kind in shares}
    gain, sd = lineup_gain(builder.ratings, list(best.values()), list(used.values()), list(shares.values()))
    if request.injured:
        healthy = _Builder(view, replace(request, injured=()))
        ideal = [healthy.best(line_kind, shares[line_kind]) for line_kind in shares]
        cost, _ = lineup_gain(builder.ratings, ideal, list(best.values()), list(shares.values()))
        builder.notes.append(
            f"Injuries cost the best line-up {cost:z.2f}; the one in use still has those players."
        )
    parts = [
        builder.rows(line_kind, lines[line_kind], shares[line_kind]).assign(lineup=name)
        for name, lines in (("best", best), ("used", used))
        for line_kind in shares
    ]
    table = pd.concat(parts, ignore_index=True)
    table = labelled(table, [view.entry], team=builder.team, lineup=table["lineup"])
    chosen = np.concatenate([lines.ravel() for lines in best.values()])
    scratched = builder.labels[np.setdiff1d(builder.available, chosen)].tolist()
    chance = chance_above_zero(gain, sd)
    return LineupAdvice(
        builder.team, table, gain, gain - Z90 * sd, gain + Z90 * sd, chance, scratched, builder.notes
    )


def by_position(table: pd.DataFrame) -> pd.DataFrame:
    """A line-up's table under HEADINGS: the second of a defence pair goes on the right."""
    table, pairs = table.copy(), table["player3"] == ""
    middle = ["player2", "player2_id"]
    right = ["player3", "player3_id"]
    table.loc[pairs, middle + right] = table.loc[pairs, right + middle].to_numpy()
    return table


class _Builder(Squad):
    def __init__(self, view: SeasonView, request: LineupRequest) -> None:
        super().__init__(view, request)
        self.view = view
        self.ratings = ratings_of(view)
        self._sides = request.sides
        self._shoots = view.season.players["shoots"].to_numpy(object)
        self._recent_seconds = view.on_ice.unit_seconds(Scope("5v5", last=RECENT_GAMES).sides(view.season))
        self._recent_seconds *= view.on_ice.teams[view.on_ice.unit_team] == self.team

    def best(self, line_kind: LineKind, shares: list[float]) -> np.ndarray:
        pool = self.pool(line_kind, self.available, "available")
        pins = [pin for pin in self.pins if pin[0] in pool]
        lines = all_lines(pool.tolist(), line_kind.size)
        lines = lines[respects_pins(lines, pins)]
        sides = self._shoots
        centres = np.zeros(0, int)
        if line_kind is FORWARDS:
            centres = self.centres(pool)
            sides = self.positions.copy()
            lines = lines[np.isin(lines, centres).any(axis=1)]
            sides[centres] = "C"
        faults = off_side(sides[lines]) * self._sides
        values = self.ratings.net[lines].sum(axis=1) + self.ratings.chemistry_within(lines)[0]
        rows = best_lines(lines, values, shares, [row for pin in pins for row in pin], faults)
        if rows is None:
            rule = "four lines with a centre on each" if line_kind is FORWARDS else "three pairs"
            listed = "; ".join(" + ".join(self.labels[pin]) for pin in pins)
            raise QueryError(f"No {rule} can keep these pins: {listed}.")
        if count := faults[rows].sum():
            self.notes.append(f"{count} of the {line_kind.noun} must play on the off side.")
        return self._in_order(line_kind, lines[rows], centres)

    def used(self, line_kind: LineKind, shares: list[float]) -> np.ndarray:
        """The lines that were together longest, with nobody in two. The busiest gets the most time."""
        lines = all_lines(self.pool(line_kind, self.dressed, "on record").tolist(), line_kind.size)
        rows = best_lines(
            lines, seconds_together(self.view.on_ice, lines, self._recent_seconds), [1] * line_kind.lines
        )
        lines = lines[rows]
        games = self.view.on_ice.player_games
        recent = Scope(last=RECENT_GAMES).team_games(self.view.season).ravel()
        minutes = (self.view.on_ice.players @ self._recent_seconds) / np.maximum(games @ recent, 1)
        by_time = lines[np.argsort(-minutes[lines].sum(axis=1), kind="stable")]
        slots = np.argsort(np.argsort(-np.array(shares), kind="stable"))
        return self._in_order(line_kind, by_time[slots], np.flatnonzero(self.positions == "C"))

    def _in_order(self, line_kind: LineKind, lines: np.ndarray, centres: np.ndarray) -> np.ndarray:
        sides = self.positions if line_kind is FORWARDS else self._shoots
        claim = self.faceoffs + np.isin(np.arange(len(sides)), centres) * (self.faceoffs.max() + 1)
        return np.array([left_to_right(line, sides, claim) for line in lines])

    def rows(self, line_kind: LineKind, lines: np.ndarray, shares: list[float]) -> pd.DataFrame:
        table = named(self.view, np.pad(lines, ((0, 0), (0, 3 - line_kind.size)), constant_values=-1))
        table.insert(0, "slot", [f"{line_kind.letter}{number + 1}" for number in range(line_kind.lines)])
        return table.assign(
            ice_share_pct=100 * np.array(shares),
            together_seconds=seconds_together(
                self.view.on_ice, lines, SECONDS_PER_HOUR * self.ratings.units["hours"].to_numpy()
            ).round(3),
            **self.ratings.in_average_company(lines),
            chemistry=self.ratings.chemistry_within(lines)[0],
        )
