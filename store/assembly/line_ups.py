"""Mends line-ups that cannot have been on the ice, and sets aside those that cannot be mended."""

from collections import Counter
from typing import NamedTuple

from store.assembly.shifts import Spells
from store.assembly.stints import Timeline
from store.game import Appearance, Stint
from store.labels import PERIOD_SECONDS
from store.record import GOAL, PENALTY, Person, Play

MOST_PLAYERS = 6
FEWEST_SKATERS = 3
_FULL_STRENGTH = 5
# A change on the fly takes a few seconds. A longer overlap is a wrong shift. Up to a shift's length, whose it
# is can be guessed, which spares eleven other players their ice time.
_SLOW_CHANGE = 10
_BRIEF = 20
_ONE_SHIFT = 60
_TIMED_PENALTIES = (2, 4, 5)


class Impossible(NamedTuple):
    """A stint that no line-up can explain."""

    stint: Stint
    home: bool
    what: str  # such as "7 players"


def release_from_the_box(
    spells: Spells, plays: list[Play], people: dict[str, Person], repairs: Counter[str]
) -> None:
    """Put a player on the ice for an even-strength goal in the second at which his penalty ends.

    The official scorer counts him, but his shift begins at that second or not at all.
    """
    goals = {_elapsed(play): play for play in plays if play.type == GOAL and _ruled_even(play)}
    penalties = [play for play in plays if play.type == PENALTY]
    for penalty in penalties:
        goal = goals.get(_elapsed(penalty) + 60 * penalty.minutes)
        if goal is None or not goal.second or penalty.minutes not in _TIMED_PENALTIES:
            continue
        offences = [(other.player, _elapsed(other)) for other in penalties]
        if penalty.player not in people or offences.count((penalty.player, _elapsed(penalty))) > 1:
            continue  # a teammate served it
        on_ice = [
            player
            for (player, period), spans in spells.items()
            if period == goal.period and any(start < goal.second <= end for start, end in spans)
        ]
        teammates = sum(people[player].home == penalty.home for player in on_ice)
        if penalty.player not in on_ice and teammates + 1 == len(on_ice) - teammates:
            _add_second(spells.setdefault((penalty.player, goal.period), []), goal.second)
            repairs["players let out of the box for a goal as their penalty ended"] += 1


def _elapsed(play: Play) -> float:
    return (play.period - 1) * PERIOD_SECONDS + (play.second or 0)


def _ruled_even(goal: Play) -> bool:
    if goal.goal_strength or not goal.manpower:
        return goal.goal_strength == "even"
    return goal.manpower.advantage == 0


def _add_second(spans: list[tuple[float, float]], until: float) -> None:
    """Add the second before `until`, as part of the shift that starts then if there is one."""
    last_end = max((end for _, end in spans if end <= until), default=0)
    end = next((end for start, end in spans if start == until), until)
    spans[:] = sorted([*(span for span in spans if span[0] != until), (max(until - 1, last_end), end)])


def mend_line_ups(
    timeline: Timeline,
    plays: list[Play],
    appearances: list[Appearance],
    exact: bool,
    repairs: Counter[str],
    lenient: bool = False,
) -> list[Impossible]:
    """Take extra players off where shifts are `exact`. Returns the stints that are still in doubt.

    Those that keep more than six players a side leave the timeline. A line-up that is too short stays, since
    those who are in it were on the ice. If `lenient`, so does any that is brief.
    """
    in_doubt: dict[int, Impossible] = {}
    overfull: dict[int, Stint] = {}
    for home in (True, False):
        side = _Side(timeline, plays, appearances, home)
        faulty = {line_up for line_up in side.line_ups if side.fault(line_up)}
        if not faulty:
            continue
        for stint in [stint for stint in timeline.stints if stint.on_ice & side.everyone in faulty]:
            if lenient and stint.seconds <= _BRIEF:
                repairs["seconds with too many or too few players left as charted"] += round(stint.seconds)
                continue
            if exact and side.take_off_extras(stint, _SLOW_CHANGE):
                repairs["stints with an extra player taken off"] += 1
            if what := side.fault(stint.on_ice):
                in_doubt.setdefault(stint.seq, Impossible(stint, home, what))
                if exact and not side.has_goal(stint):
                    side.take_off_extras(stint, _ONE_SHIFT)
            if side.is_overfull(stint):
                overfull[stint.seq] = stint
    found = [in_doubt[seq] for seq in sorted(in_doubt)]
    repairs["seconds with a line-up in doubt"] += round(sum(one.stint.seconds for one in found))
    if overfull:
        timeline.drop(set(overfull))
        repairs["of those, seconds left out"] += round(sum(stint.seconds for stint in overfull.values()))
    return found


class _Side:
    """One team's players, as bits of a stint's `on_ice`."""

    def __init__(
        self, timeline: Timeline, plays: list[Play], appearances: list[Appearance], home: bool
    ) -> None:
        self._timeline = timeline
        self._plays = plays
        self._as_charted = [stint.on_ice for stint in timeline.stints]
        self._home = home
        self._bits = {row.player_id: 1 << row.slot for row in appearances if row.home == home}
        self._goalies = timeline.goalies[home]
        self._skaters = timeline.skaters[home]
        self.everyone = everyone = self._goalies | self._skaters
        self.line_ups = {stint.on_ice & everyone for stint in timeline.stints}
        # A club may chart only a few of its players, and then a short line-up is no fault.
        self._all_charted = any(
            (line_up & self._skaters).bit_count() >= _FULL_STRENGTH for line_up in self.line_ups
        )

    def fault(self, on_ice: int) -> str:
        players = (on_ice & self.everyone).bit_count()
        skaters = (on_ice & self._skaters).bit_count()
        if players > MOST_PLAYERS:
            return f"{players} players"
        if skaters < FEWEST_SKATERS and self._all_charted:
            return f"only {skaters} skater{'s' if skaters > 1 else ''}"
        return ""

    def is_overfull(self, stint: Stint) -> bool:
        return (stint.on_ice & self.everyone).bit_count() > MOST_PLAYERS

    def has_goal(self, stint: Stint) -> bool:
        return any(play.type == GOAL for play in self._plays_during(stint))

    def _plays_during(self, stint: Stint) -> list[Play]:
        return [play for play in self._plays if self._timeline.stint_of(play) == stint.seq]

    def take_off_extras(self, stint: Stint, longest_overlap: float) -> bool:
        """Whether anybody was taken off."""
        if not self.is_overfull(stint):
            return False
        during = self._plays_during(stint)
        before = stint.on_ice
        while self.is_overfull(stint):
            extra = self._extra_player(stint, during, longest_overlap)
            if not extra:
                break
            stint.on_ice ^= extra
        in_net = 1 if stint.on_ice & self._goalies else 0
        if self._home:
            stint.home_goalie = in_net
        else:
            stint.away_goalie = in_net
        return stint.on_ice != before

    def _extra_player(self, stint: Stint, during: list[Play], longest_overlap: float) -> int:
        """The bit of whoever most likely was not on, or 0. Those who take part in a play were."""
        goalies = stint.on_ice & self._goalies
        reported = [play.manpower for play in during if play.manpower]
        in_net = {one.home_goalie if self._home else one.away_goalie for one in reported}
        if goalies and in_net == {False}:
            return goalies
        if goalies.bit_count() > 1:
            suspects = goalies
        else:
            suspects = stint.on_ice & (self._skaters if True in in_net else self.everyone)
        involved = {player for play in during for player in (play.player, play.other, play.goalie)}
        overlaps = {
            bit: self._seconds_to_a_change(stint, bit)
            for player, bit in self._bits.items()
            if bit & suspects and player not in involved
        }
        nearest = min(overlaps, key=overlaps.__getitem__, default=0)
        return nearest if nearest and overlaps[nearest] <= longest_overlap else 0

    def _seconds_to_a_change(self, stint: Stint, bit: int) -> float:
        """How much of this player's shift must go, from its nearer end, to clear him from the stint."""
        stints = self._timeline.stints
        lengths = []
        for onwards in (stints[stint.seq :], stints[stint.seq :: -1]):
            seconds = 0.0
            for other in onwards:
                if other.period != stint.period:
                    seconds = PERIOD_SECONDS  # the siren is no change on the fly
                if not self._as_charted[other.seq] & bit or seconds > _ONE_SHIFT:
                    break
                seconds += other.seconds
            else:
                seconds = PERIOD_SECONDS
            lengths.append(seconds)
        return min(lengths)
