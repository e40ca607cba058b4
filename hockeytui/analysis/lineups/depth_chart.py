"""The lines that a team would ice if its coach changed nothing but what he must.

A depth chart is (lines, size): each column is one place, such as left wing, from the first line down.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from hockeytui.analysis.lines.ice_time import FORWARD_LINES, LineKind, team_sides
from hockeytui.analysis.lines.roster import DEPARTED
from hockeytui.analysis.lines.used_lines import as_written, habits, latest_lines
from hockeytui.analysis.lines.usual_time import usual_seconds_now
from hockeytui.analysis.lineups.squad import Squad
from hockeytui.core.errors import QueryError
from hockeytui.core.text import counted
from models.ratings.lineup import Deployment, ranks_of
from models.season import FIVE_ON_FIVE
from models.season.company import Company, with_usual_linemates

_CENTRE = 1  # the column


class DepthChart:
    """A team's forwards, or its defencemen.

    used      the lines that it really has, which may be fewer than it dresses
    usual     those, with its most used other skaters making up the rest
    standing  the usual lines without whoever cannot play
    """

    def __init__(self, squad: Squad, kind: LineKind) -> None:
        self.kind = kind
        self._squad = squad
        self._habits = habits(squad.view)
        self.used = latest_lines(squad.ice, kind)
        self._by_use = self._most_used_first()
        made_up = self._settled(self._made_up(self._line_count()), self.used)
        self._shares = self._line_shares(made_up)
        self.usual = self._deployed(made_up)
        self.standing = self._deployed(self._settled(self._patched(made_up), made_up))

    def with_players(self, players: Sequence[int]) -> Deployment:
        """Each takes the line that his ice time earns. Those below him move down, and the last drops out."""
        lines = as_written(self._squad.ice, self.standing.lines)
        for player in players:
            if player in lines:
                continue
            # Nobody who was asked for is pushed out again, while another place has room.
            columns = sorted(range(self.kind.size), key=lambda column: column != self._place_of(player))
            column = min(columns, key=lambda column: set(lines[:, column]) <= set(players))
            others = lines[:, column].tolist()
            others.remove(min(reversed(others), key=lambda other: other in players))
            seconds = usual_seconds_now(self._squad.view, np.array([player, *others]))
            others.insert(int((seconds > seconds[0]).sum()), player)
            lines[:, column] = others
        return self._deployed(lines)

    def _most_used_first(self) -> list[int]:
        """Those on hand, injured or not, and then whoever joins them."""
        squad = self._squad
        on_hand = squad.of_kind(self.kind, squad.healthy_on_hand)
        likely = [player for player in squad.ice.likeliest_to_dress(self.kind) if player in on_hand]
        others = [player for player in on_hand if player not in likely]
        others.sort(key=lambda player: squad.roster["games_missed"][player])
        return [*likely, *others, *squad.of_kind(self.kind, squad.returning | squad.added)]

    def _line_count(self) -> int:
        squad = self._squad
        kind = self.kind
        available = len(squad.of_kind(kind, squad.available))
        if available < kind.size:
            raise QueryError(
                f"{squad.team} has {available} {kind.noun} available, and one line needs {kind.size}. "
                "Add a skater, or mark fewer injured."
            )
        # Eleven forwards are four lines, with somebody playing twice.
        customary = max((squad.ice.most_dressed(kind) + 1) // kind.size, 1)
        wanted = len(squad.request.shares(kind)) or customary
        return min(wanted, kind.most_lines, available // kind.size)

    def _made_up(self, count: int) -> np.ndarray:
        """The lines in use, and then lines of whoever is left over."""
        lines = self.used[:count].ravel().tolist()
        lines += [player for player in self._by_use if player not in self.used]
        return as_written(self._squad.ice, np.reshape(lines[: count * self.kind.size], (count, -1)))

    def _settled(self, lines: np.ndarray, known: np.ndarray) -> np.ndarray:
        """`as_written`, once those who are not of the `known` lines have gone where they usually play.

        Whoever has played all of the last games without a steady line has lost his usual place.
        """
        squad = self._squad
        guessed = ~np.isin(lines, known) & ~np.isin(lines, squad.ice.ever_present)
        if guessed.any():
            games = np.arange(len(squad.view.season.games))
            sides = team_sides(squad.view, squad.team, games, FIVE_ON_FIVE)
            shares = Company.of(squad.view.on_ice, sides, lines.ravel()).shares()
            seconds = usual_seconds_now(squad.view, lines.ravel())
            lines = lines.ravel()[with_usual_linemates(guessed, shares, seconds)]
        return as_written(squad.ice, lines)

    def _line_shares(self, lines: np.ndarray) -> np.ndarray:
        """Those asked for, or else the skaters' usual ones at 5v5, with the largest for the first line."""
        asked = self._squad.request.shares(self.kind)[: len(lines)]
        usual = usual_seconds_now(self._squad.view, lines, FIVE_ON_FIVE).sum(axis=1)
        shares = np.array(asked or sorted(usual, reverse=True), float)
        return shares / shares.sum()

    def _deployed(self, lines: np.ndarray) -> Deployment:
        """The first line has the largest share, wherever among those asked for that is."""
        return Deployment(as_written(self._squad.ice, lines)[ranks_of(self._shares)], self._shares)

    def _patched(self, lines: np.ndarray) -> np.ndarray:
        """Those below a missing skater move up, and a spare one joins the last line."""
        available = self._squad.available
        spares = [player for player in self._by_use if player in available and player not in lines]
        patched = lines.copy()
        for column in range(self.kind.size):
            staying = [player for player in lines[:, column] if player in available]
            while len(staying) < len(lines):
                spare = min(spares, key=partial(self._unsuited, column))
                spares.remove(spare)
                staying.append(spare)
            patched[:, column] = staying
        return patched

    def _unsuited(self, column: int, player: int) -> tuple[bool, bool]:
        """Newcomers are the last resort, so that their worth is not hidden in the standing line-up."""
        centre_wanted = self.kind is FORWARD_LINES and column == _CENTRE
        return player not in self._squad.on_hand, centre_wanted and self._place_of(player) != _CENTRE

    def _place_of(self, player: int) -> int:
        if self.kind is FORWARD_LINES and self._habits.takes_faceoffs[player]:
            return _CENTRE
        return 0 if self._habits.lean[player] < 0 else self.kind.size - 1


def dressed(lineup: Sequence[Deployment]) -> set[int]:
    return {int(player) for one in lineup for player in one.lines.ravel()}


def chart_notes(squad: Squad, charts: Sequence[DepthChart], lineup: Sequence[Deployment]) -> list[str]:
    """What a reader must know of how a line-up came from the charts."""
    notes = []
    steady = {int(player) for chart in charts for player in chart.used.ravel()}
    if guessed := dressed(lineup) - steady:
        notes.append(f"Placed by a guess, having had no steady line lately: {squad.names(guessed)}.")
    for chart in charts:
        kind = chart.kind
        count = len(chart.usual.lines)
        if count < kind.most_lines:
            notes.append(f"{squad.team}'s {kind.noun} make {counted(count, 'line')}, not {kind.most_lines}.")
    missed_last = set(squad.roster.index[squad.roster["games_missed"] > 0]) & squad.on_hand
    if presumed := (dressed(lineup) & missed_last) - squad.called_up:
        notes.append(f"Taken to play, though not in {squad.team}'s last game: {squad.names(presumed)}.")
    if squad.called_up:
        notes.append(f"Called up, as {squad.team} has nobody else on hand: {squad.names(squad.called_up)}.")
    recent = set(squad.roster.index[squad.roster["games"] > 0])
    left_out = {
        "now with another team": (squad.with_state(DEPARTED) & recent) - squad.added,
        "with no position or no time at 5v5": squad.unrated,
    }
    return notes + [f"Left out, {why}: {squad.names(who)}." for why, who in left_out.items() if who]
