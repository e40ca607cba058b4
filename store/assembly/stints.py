"""Cuts a game into stints, and finds the stint of each play."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from itertools import pairwise

from store.assembly.shifts import Spells
from store.game import UNKNOWN, Appearance, Stint
from store.record import FACEOFF, GOAL, Manpower, Play


def capped_lead(lead: int) -> int:
    """The models hold a lead in one byte."""
    return max(-99, min(lead, 99))


class Timeline:
    """The stints of one game. Time at which either side has no skater on record belongs to none."""

    def __init__(self, spells: Spells, plays: list[Play], appearances: list[Appearance]) -> None:
        self.skaters = {True: 0, False: 0}
        self.goalies = {True: 0, False: 0}
        for player in appearances:
            masks = self.goalies if player.position == "G" else self.skaters
            masks[player.home] |= 1 << player.slot
        self.stints: list[Stint] = []
        self._starts: dict[int, tuple[int, list[float]]] = {}  # period -> its first stint, and every start
        self._cut(spells, plays, {player.player_id: 1 << player.slot for player in appearances})

    def _cut(self, spells: Spells, plays: list[Play], bits: dict[str, int]) -> None:
        # period -> second -> the bits of those who come on or go off
        changes: dict[int, dict[float, int]] = defaultdict(lambda: defaultdict(int))
        for (player, period), spans in spells.items():
            bit = bits[player]
            in_period = changes[period]
            for start, end in spans:
                in_period[start] ^= bit
                in_period[end] ^= bit
        scored: dict[int, Counter[float]] = defaultdict(Counter)
        for play in plays:
            if play.type in (FACEOFF, GOAL):
                changes[play.period][play.second or 0] ^= 0  # a cut, though nobody changes
                if play.type == GOAL and play.home is not None:
                    scored[play.period][play.second or 0] += 1 if play.home else -1
        lead = 0
        for period in sorted(changes):
            lead = self._cut_period(period, changes[period], scored[period], lead)

    def _cut_period(self, period: int, changes: dict[float, int], scored: Counter[float], lead: int) -> int:
        """Returns the lead at its end."""
        home_skaters = self.skaters[True]
        away_skaters = self.skaters[False]
        home_goalies = self.goalies[True]
        away_goalies = self.goalies[False]
        stints = self.stints
        moments = sorted(changes)
        on_ice = 0
        first = len(stints)
        for start, end in pairwise(moments + moments[-1:]):
            on_ice ^= changes[start]
            if start in scored:
                lead = capped_lead(lead + scored[start])
            if on_ice & home_skaters and on_ice & away_skaters:
                home = 1 if on_ice & home_goalies else 0
                away = 1 if on_ice & away_goalies else 0
                stints.append(Stint(len(stints), period, start, end - start, on_ice, home, away, lead))
        self._starts[period] = first, [stint.start for stint in stints[first:]]
        return lead

    def drop(self, unwanted: set[int]) -> None:
        """Leave these stints out, and number the rest again."""
        self.stints = [stint for stint in self.stints if stint.seq not in unwanted]
        self._starts = {}
        for seq, stint in enumerate(self.stints):
            stint.seq = seq
            self._starts.setdefault(stint.period, (seq, []))[1].append(stint.start)

    def goalie_facing(self, attempt: Play, index: int) -> int:
        """The slot of the one goalie who defends against this attempt in that stint."""
        if index == UNKNOWN or attempt.home is None:
            return UNKNOWN
        in_net = self.stints[index].on_ice & self.goalies[not attempt.home]
        return in_net.bit_length() - 1 if in_net.bit_count() == 1 else UNKNOWN

    def stint_of(self, play: Play) -> int:
        """A faceoff has the players coming on (start ≤ t < end); all else, those going off."""
        if play.period not in self._starts:
            return UNKNOWN
        second = play.second or 0
        first, starts = self._starts[play.period]
        opens = play.type == FACEOFF or second == 0
        begun = bisect_right(starts, second) if opens else bisect_left(starts, second)
        if not begun:
            return UNKNOWN
        stint = self.stints[first + begun - 1]
        # The tolerance covers rounding in fractional clocks.
        return stint.seq if stint.start + stint.seconds - second > (1e-6 if opens else -1e-6) else UNKNOWN

    def manpower(self, index: int) -> Manpower | None:
        if index == UNKNOWN:
            return None
        stint = self.stints[index]
        return Manpower(
            (stint.on_ice & self.skaters[True]).bit_count(),
            (stint.on_ice & self.skaters[False]).bit_count(),
            stint.home_goalie == 1,
            stint.away_goalie == 1,
        )
