"""Tells a goalie's missing shift from an empty net, and puts the goalie back."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby

from store.assembly.stints import Timeline
from store.game import UNKNOWN, Stint
from store.record import UNBLOCKED, Play

_FULL_STRENGTH = 5
_SLOW_CHANGE = 10  # seconds by which a chart may be early or late with a goalie who is pulled
_LONGEST_PULL = 240  # seconds without an extra attacker; a short-handed team has none to show


def restore_goalies(
    timeline: Timeline, plays: list[Play], slots: dict[str | None, int], repairs: Counter[str]
) -> None:
    """Without an extra attacker, a net is guarded if the plays meanwhile say so, or name its goalie.

    Where they say nothing, it is presumed so if the gap is a whole period, or longer than any pull.
    """
    records_goalies = any(stint.home_goalie or stint.away_goalie for stint in timeline.stints)
    during: dict[int, list[Play]] = defaultdict(list)
    for play in plays:
        if not play.penalty_shot:
            during[timeline.stint_of(play)].append(play)
    for home in (True, False):
        net = _Net(timeline, home, during, slots)
        for gap in net.gaps():
            votes = net.votes(gap)
            if votes > 0 or (votes == 0 and net.is_too_long(gap)):
                net.guard(gap, presumed=records_goalies and votes == 0)
                repairs["stints with a missing goalie restored"] += len(gap)


class _Net:
    def __init__(
        self, timeline: Timeline, home: bool, during: dict[int, list[Play]], slots: dict[str | None, int]
    ) -> None:
        self._stints = timeline.stints
        self._skaters = timeline.skaters[home]
        self._goalies = timeline.goalies[home]
        self._field = "home_goalie" if home else "away_goalie"
        self._during = during
        self._slots = slots
        self._guarded_periods = {stint.period for stint in self._stints if getattr(stint, self._field)}

    def gaps(self) -> Iterator[list[Stint]]:
        """Each run of stints with neither a goalie nor an extra attacker."""

        def is_gap(stint: Stint) -> bool:
            skaters = (stint.on_ice & self._skaters).bit_count()
            return not getattr(stint, self._field) and skaters <= _FULL_STRENGTH

        return (list(run) for in_gap, run in groupby(self._stints, is_gap) if in_gap)

    def votes(self, gap: list[Stint]) -> int:
        """Plays that have the goalie in, less those that have the net empty."""
        length = sum(stint.seconds for stint in gap)
        elapsed = 0.0
        votes = 0
        for stint in gap:
            for play in self._during[stint.seq]:
                into_gap = elapsed + (play.second or 0) - stint.start
                if play.manpower:
                    votes += 1 if getattr(play.manpower, self._field) else -1
                elif self._named(play) and _SLOW_CHANGE < into_gap < length - _SLOW_CHANGE:
                    votes += 1
            elapsed += stint.seconds
        return votes

    def is_too_long(self, gap: list[Stint]) -> bool:
        whole_period = any(stint.period not in self._guarded_periods for stint in gap)
        return whole_period or sum(stint.seconds for stint in gap) > _LONGEST_PULL

    def guard(self, gap: list[Stint], presumed: bool) -> None:
        """With whoever faces the shots, or else whoever was in net before or after."""
        named = {
            stint.seq: bit for stint in gap for play in self._during[stint.seq] if (bit := self._named(play))
        }
        neighbours = [*self._stints[: gap[0].seq][::-1], *self._stints[gap[-1].seq :]]
        charted = (stint.on_ice & self._goalies for stint in neighbours if stint.on_ice & self._goalies)
        goalie = next(iter(named.values()), 0) or next(charted, 0)
        for stint in gap:
            goalie = named.get(stint.seq, goalie)
            stint.on_ice |= goalie
            stint.goalie_presumed |= presumed
            setattr(stint, self._field, 1)

    def _named(self, play: Play) -> int:
        """The bit of this net's goalie, if the play is an attempt that names one."""
        slot = self._slots.get(play.goalie, UNKNOWN) if play.type in UNBLOCKED else UNKNOWN
        return 0 if slot == UNKNOWN else 1 << slot & self._goalies
