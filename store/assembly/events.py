"""Gives each play its score, manpower and stint."""

from collections import Counter
from functools import lru_cache

from store.assembly.stints import Timeline, capped_lead
from store.game import UNKNOWN, Event
from store.record import GOAL, MARKERS, Manpower, Play

_NOT_KNOWN = Manpower(UNKNOWN, UNKNOWN)
_SIDES = {True: 1, False: 0, None: UNKNOWN}


def is_possible(manpower: Manpower) -> bool:
    home = manpower.home_skaters + manpower.home_goalie
    away = manpower.away_skaters + manpower.away_goalie
    return 4 <= home <= 6 and 4 <= away <= 6


@lru_cache(maxsize=4096)
def _settle(
    reported: Manpower | None, counted: Manpower | None
) -> tuple[tuple[int, int, int, int], bool | None]:
    """The manpower to go by, as an event's four columns, and whether two accounts of it agree."""
    reported = reported if reported and is_possible(reported) else None
    agreed = counted == reported if counted and reported else None
    chosen = (counted if counted and (reported is None or is_possible(counted)) else reported) or _NOT_KNOWN
    return (
        chosen.home_skaters,
        chosen.away_skaters,
        int(chosen.home_goalie),
        int(chosen.away_goalie),
    ), agreed


def build_events(
    plays: list[Play], timeline: Timeline, slots: dict[str | None, int]
) -> tuple[list[Event], Counter[bool]]:
    """The events, and how often the shifts agreed (True) or not (False) with the reported manpower."""
    events: list[Event] = []
    agreement: Counter[bool] = Counter()
    slot, lead = slots.get, 0
    for seq, play in enumerate(plays):
        stint = timeline.stint_of(play)
        manpower, agreed = _settle(play.manpower, timeline.manpower(stint))
        if agreed is not None and play.type not in MARKERS:
            agreement[agreed] += 1
        assists = play.assists
        event = Event(
            seq,
            play.period,
            play.second or 0,
            play.type,
            _SIDES[play.home],
            slot(play.player, UNKNOWN),
            slot(play.other, UNKNOWN),
            slot(assists[0], UNKNOWN) if assists else UNKNOWN,
            slot(assists[1], UNKNOWN) if assists[1:] else UNKNOWN,
            slot(play.goalie, UNKNOWN),
            play.x,
            play.y,
            play.detail,
            play.minutes if 0 <= play.minutes <= 60 else 0,
            lead,
            *manpower,
            1 if play.penalty_shot else 0,
            play.goal_strength,
            stint,
        )
        events.append(event)
        if play.type == GOAL and play.home is not None:
            lead = capped_lead(lead + (1 if play.home else -1))
    return events, agreement
