"""Which lines a coach would ice, and the best of them."""

from collections.abc import Iterable

import numpy as np

from hockeytui.analysis.lines.ice_time import FORWARD_LINES
from hockeytui.analysis.lines.used_lines import habits
from hockeytui.analysis.lines.usual_time import usual_seconds_now
from hockeytui.analysis.lineups.depth_chart import DepthChart
from hockeytui.analysis.lineups.squad import Squad
from hockeytui.core.errors import QueryError
from models.ratings.lineup import (
    Deployment,
    all_lines,
    best_lines,
    line_values,
    off_side,
    promoted_whole,
    ranks_of,
    respects_pins,
)
from models.season.habits import in_playing_order

# Goals per 60. No coach breaks up a line for less, and the ratings could not tell him that he should.
KEEPING_A_LINE = 0.05
# Lines, for a skater in the top half. A season's rating at 5v5 is too little to put a star on the fourth.
LONGEST_FALL = 1


def _contenders(squad: Squad, chart: DepthChart, pool: list[int]) -> list[int]:
    """Without the spares who rank below as many others as there are places: lines grow as the pool cubed."""
    sure = {*chart.standing.lines.ravel().tolist(), *squad.invited}
    spares = sorted(set(pool) - sure, key=lambda player: -squad.ratings.net[player])
    return sorted(set(pool).difference(spares[chart.standing.lines.size :]))


class LineRules:
    """For forwards or defencemen chosen from a `pool`. Lines are (n, size)."""

    def __init__(self, squad: Squad, chart: DepthChart, pool: Iterable[int]) -> None:
        self._squad = squad
        self._chart = chart
        self._habits = habits(squad.view)
        self.pool = _contenders(squad, chart, squad.of_kind(chart.kind, pool))
        self._pins = [kept for pin in squad.pins if (kept := sorted(pin.intersection(self.pool)))]
        self.pinned = [player for pin in self._pins for player in pin]
        self.permitted = self._permitted_places()
        self.centres = self._centres() if chart.kind is FORWARD_LINES else []

    def allowed(self, lines: np.ndarray) -> np.ndarray:
        """(n,) whether a line keeps the pins, and has a centre if it needs one."""
        allowed = respects_pins(lines, self._pins)
        if self._chart.kind is FORWARD_LINES:
            allowed &= np.isin(lines, self.centres).any(axis=1)
        return allowed

    def off_side(self, lines: np.ndarray) -> np.ndarray:
        """(n,) how many would play on their wrong side. A centre may play either wing."""
        strict = self._squad.request.sides
        sides = self._listed_sides() if strict else self._habits.side
        sides[self.centres] = ""
        faults = off_side(sides[lines])
        return faults if strict else faults * ~self.standing(lines)

    def standing(self, lines: np.ndarray) -> np.ndarray:
        """(n,) whether the team has this line already."""
        known = np.sort(self._chart.standing.lines)
        return (np.sort(lines)[:, None] == known).all(axis=2).any(axis=1)

    def values(self, lines: np.ndarray) -> np.ndarray:
        """(n,) goals per 60, with a little more for a line that the team has."""
        return line_values(self._squad.ratings, lines) + KEEPING_A_LINE * self.standing(lines)

    def best(self) -> Deployment:
        """Who has earned a place is settled first, on merit, so that only a spare sits for his side."""
        must_play = [player for player in self.pool if not self.permitted[player, -1]]
        on_merit = self._solve(must_play, mind_habits=False)
        spares = self._squad.on_hand.difference(self._chart.standing.lines.ravel(), self.pinned)
        lines = self._solve([player for player in on_merit.ravel() if player not in spares], mind_habits=True)
        sides = self._squad.request.sides
        habits = self._habits.by_listing(self._listed_sides()) if sides else self._habits
        return self._chart.standing._replace(lines=in_playing_order(lines, habits))

    def _solve(self, required: list[int], mind_habits: bool) -> np.ndarray:
        lines = all_lines(self.pool, self._chart.kind.size)
        lines = lines[self.allowed(lines)]
        values = self.values(lines)
        shares = self._chart.standing.shares
        faults = None
        if mind_habits:
            falls = (~self.permitted[lines, :-1]).sum(axis=1).T  # (slots, n)
            faults = falls + self.off_side(lines)
        chosen = best_lines(lines, values, shares, required, faults, self._renamed(lines))
        if chosen is None:
            rule = "lines with a centre on each" if self._chart.kind is FORWARD_LINES else "pairs"
            pins = "; ".join(self._squad.names(pin, " + ") for pin in self._pins)
            raise QueryError(f"No {len(shares)} {rule} can keep these pins: {pins}.")
        return lines[chosen]

    def _renamed(self, lines: np.ndarray) -> np.ndarray:
        """(slots, n) whether a line is one of the team's, under a higher number."""
        standing, shares = self._chart.standing
        rank = ranks_of(shares)[:, None]
        former = np.full(len(self._squad.view.players), -1)
        former[standing] = rank
        return promoted_whole(former[lines], rank)

    def _permitted_places(self) -> np.ndarray:
        """(P, slots + 1) whether each player may be on each line and, last, on the bench."""
        lines, shares = self._chart.standing
        slots = len(shares)
        rank = np.append(ranks_of(shares), [slots])
        permitted = np.ones((len(self._squad.view.players), slots + 1), bool)
        for line, own_rank in zip(lines, rank[:slots], strict=True):
            if own_rank < slots // 2:
                permitted[line] = rank <= own_rank + LONGEST_FALL
        permitted[self.pinned, -1] = False
        for player in self._most_used():
            if np.count_nonzero(~permitted[self.pool, -1]) < lines.size:  # pins come first
                permitted[player, -1] = False
        return permitted

    def _most_used(self) -> np.ndarray:
        """The half of the standing skaters who usually play most, whatever their line is lately."""
        dressed = self._chart.standing.lines.ravel()
        seconds = usual_seconds_now(self._squad.view, dressed)
        return dressed[np.argsort(-seconds, kind="stable")[: len(dressed) // 2]]

    def _listed_sides(self) -> np.ndarray:
        listing = "position" if self._chart.kind is FORWARD_LINES else "shoots"
        return self._squad.view.season.players[listing].to_numpy(object, copy=True)

    def _centres(self) -> list[int]:
        """Whoever takes faceoffs or centres a line now, and the likeliest others if they are too few."""
        standing = self._chart.standing.lines
        habits = self._habits
        centres = [
            player for player in self.pool if habits.takes_faceoffs[player] or player in standing[:, 1]
        ]
        others = [player for player in self.pool if player not in centres]
        others.sort(key=lambda player: (habits.listed_centre[player], habits.faceoffs[player]), reverse=True)
        return centres + others[: max(len(standing) - len(centres), 0)]
