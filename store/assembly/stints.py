"""Cuts a game into stints, and finds the stint of each play."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from itertools import pairwise

from store.assembly.shifts import Spells
from store.game import UNKNOWN, Appearance, Stint
from store.record import FACEOFF, GOAL, Manpower, Play

_FULL_STRENGTH = 5


def capped_lead(lead: int) -> int:
    """The models hold a lead in one byte."""
    return max(-99, min(lead, 99))


class Timeline:
    """The stints of one game. Time at which either side has no skater on record belongs to none."""

    def __init__(self, spells: Spells, plays: list[Play], appearances: list[Appearance]) -> None:
        self._skaters = {True: 0, False: 0}
        self._goalies = {True: 0, False: 0}
        for player in appearances:
            (self._goalies if player.position == "G" else self._skaters)[player.home] |= 1 << player.slot
        self.stints: list[Stint] = []
        self._starts: list[tuple[int, float]] = []
        self._cut(spells, plays, {player.player_id: 1 << player.slot for player in appearances})

    def _cut(self, spells: Spells, plays: list[Play], bits: dict[str, int]) -> None:
        changes: dict[tuple[int, float], int] = defaultdict(int)
        for (player, period), spans in spells.items():
            bit = bits[player]
            for start, end in spans:
                changes[period, start] ^= bit
                changes[period, end] ^= bit
        scored: Counter[tuple[int, float]] = Counter()
        for play in plays:
            if play.type in (FACEOFF, GOAL):
                moment = play.period, play.second or 0
                changes[moment] ^= 0
                if play.type == GOAL and play.home is not None:
                    scored[moment] += 1 if play.home else -1
        on_ice = lead = 0
        for moment, (_, end) in pairwise(sorted(changes)):
            on_ice ^= changes[moment]
            if moment in scored:
                lead = capped_lead(lead + scored[moment])
            if on_ice & self._skaters[True] and on_ice & self._skaters[False]:
                period, start = moment
                goalies = int(on_ice & self._goalies[True] > 0), int(on_ice & self._goalies[False] > 0)
                self.stints.append(
                    Stint(len(self.stints), period, start, end - start, on_ice, *goalies, lead)
                )
                self._starts.append(moment)

    def stint_of(self, play: Play) -> int:
        """A faceoff has the players coming on (start ≤ t < end); all else, those going off."""
        if play.penalty_shot:
            return UNKNOWN
        second = play.second or 0
        opens = play.type == FACEOFF or second == 0
        index = (bisect_right if opens else bisect_left)(self._starts, (play.period, second)) - 1
        if index < 0:
            return UNKNOWN
        stint = self.stints[index]
        # The tolerance covers rounding in fractional clocks.
        left = stint.start + stint.seconds - second
        return index if stint.period == play.period and left > (1e-6 if opens else -1e-6) else UNKNOWN

    def skaters(self, stint: Stint, home: bool) -> int:
        return (stint.on_ice & self._skaters[home]).bit_count()

    def manpower(self, index: int) -> Manpower:
        stint = self.stints[index]
        goalies = bool(stint.home_goalie), bool(stint.away_goalie)
        return Manpower(self.skaters(stint, True), self.skaters(stint, False), *goalies)

    def restore_goalies(self, plays: list[Play], repairs: Counter[str]) -> None:
        """Tell a goalie's missing shift from an empty net.

        Without an extra attacker, a net counts as guarded if the plays during the goalie's absence
        say so, or, where they say nothing, if he has no shift in the whole period. That last is only
        presumed, unless the source records no goalies at all.
        """
        records_goalies = any(stint.home_goalie or stint.away_goalie for stint in self.stints)
        for home, field in ((True, "home_goalie"), (False, "away_goalie")):
            absences = self._absences(field)
            if not absences:
                continue
            guarded_periods = {stint.period for stint in self.stints if getattr(stint, field)}
            votes: Counter[int] = Counter()
            for play in plays:
                if play.manpower and (absence := absences.get(self.stint_of(play))) is not None:
                    votes[absence] += 1 if getattr(play.manpower, field) else -1
            for index, absence in absences.items():
                stint = self.stints[index]
                guarded = votes[absence] > 0 if votes[absence] else stint.period not in guarded_periods
                if guarded and self.skaters(stint, home) <= _FULL_STRENGTH:
                    presumed = stint.goalie_presumed or (records_goalies and not votes[absence])
                    self.stints[index] = stint._replace(**{field: 1}, goalie_presumed=int(presumed))
                    repairs["stints with a missing goalie restored"] += 1

    def _absences(self, field: str) -> dict[int, int]:
        """For each stint without this goalie, the first stint of that run."""
        first: dict[int, int] = {}
        for stint in self.stints:
            if not getattr(stint, field):
                first[stint.seq] = first.get(stint.seq - 1, stint.seq)
        return first
