"""Tells a power play from a chart that has lost a skater."""

from collections import Counter

from store.assembly.stints import Timeline
from store.labels import PERIOD_SECONDS
from store.record import PENALTY, Play

_LONGEST_PENALTY = 5  # minutes short-handed, which is what a match penalty's 10 or 15 mean
_SLOW_RETURN = 3  # seconds that a chart may take to let a player out of the box


def mark_false_advantages(timeline: Timeline, plays: list[Play], repairs: Counter[str]) -> None:
    """Mark the stints in which a side is short with nobody who can be in the box, unless a play says it is.

    A source that gives no penalty its minutes cannot show that, and is left alone.
    """
    penalties = [play for play in plays if play.type == PENALTY]
    if not any(penalty.minutes for penalty in penalties):
        return
    boxed = {home: _longest_stays(penalties, home) for home in (True, False)}
    confirmed = {timeline.stint_of(play) for play in plays if play.manpower and play.manpower.advantage}
    for stint in timeline.stints:
        manpower = timeline.manpower(stint.seq)
        if not (manpower and manpower.advantage) or stint.seq in confirmed:
            continue
        middle = (stint.period - 1) * PERIOD_SECONDS + stint.start + stint.seconds / 2
        if not any(start <= middle <= end + _SLOW_RETURN for start, end in boxed[manpower.advantage < 0]):
            stint.false_advantage = 1
            repairs["seconds short with no penalty running, counted as no power play"] += round(stint.seconds)


def _longest_stays(penalties: list[Play], home: bool) -> list[tuple[float, float]]:
    """From when to when a side can have had anyone in the box, had no penalty been cancelled or cut short."""
    stays = []
    until = 0.0
    for penalty in penalties:
        if penalty.home in (home, None):
            called = (penalty.period - 1) * PERIOD_SECONDS + (penalty.second or 0)
            until = max(until, called) + 60 * min(penalty.minutes or _LONGEST_PENALTY, _LONGEST_PENALTY)
            stays.append((called, until))
    return stays
