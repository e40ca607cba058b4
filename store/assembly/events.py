"""Gives each play its score, manpower and stint."""

from collections import Counter

from store.assembly.stints import Timeline
from store.game import UNKNOWN, Event
from store.record import GOAL, MARKERS, Manpower, Play

_NOT_KNOWN = Manpower(UNKNOWN, UNKNOWN)


def is_possible(manpower: Manpower) -> bool:
    home = manpower.home_skaters + manpower.home_goalie
    away = manpower.away_skaters + manpower.away_goalie
    return 4 <= home <= 6 and 4 <= away <= 6


def build_events(
    plays: list[Play], timeline: Timeline, slots: dict[str | None, int]
) -> tuple[list[Event], Counter[bool]]:
    """The events, and how often the shifts agreed (True) or not (False) with the reported manpower."""
    events: list[Event] = []
    agreement: Counter[bool] = Counter()
    lead = 0
    for play in plays:
        stint = timeline.stint_of(play)
        manpower = play.manpower if play.manpower and is_possible(play.manpower) else None
        if stint != UNKNOWN:
            counted = timeline.manpower(stint)
            if manpower and play.type not in MARKERS:
                agreement[counted == manpower] += 1
            if manpower is None or is_possible(counted):
                manpower = counted
        manpower = manpower or _NOT_KNOWN
        assist1, assist2 = (*play.assists, None, None)[:2]
        events.append(
            Event(
                len(events),
                play.period,
                play.second or 0,
                play.type,
                UNKNOWN if play.home is None else int(play.home),
                slots.get(play.player, UNKNOWN),
                slots.get(play.other, UNKNOWN),
                slots.get(assist1, UNKNOWN),
                slots.get(assist2, UNKNOWN),
                slots.get(play.goalie, UNKNOWN),
                play.x,
                play.y,
                play.detail,
                play.minutes if 0 <= play.minutes <= 60 else 0,
                lead,
                manpower.home_skaters,
                manpower.away_skaters,
                int(manpower.home_goalie),
                int(manpower.away_goalie),
                int(play.penalty_shot),
                play.goal_strength,
                stint,
            )
        )
        if play.type == GOAL and play.home is not None:
            lead += 1 if play.home else -1
    return events, agreement
