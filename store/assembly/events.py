"""Gives each play its score, manpower and stint."""

from functools import lru_cache
from typing import NamedTuple

from store.assembly.stints import Timeline, capped_lead
from store.game import UNKNOWN, Event, EventDetails
from store.record import GOAL, MARKERS, UNBLOCKED, Manpower, Play

_NOT_KNOWN = Manpower(UNKNOWN, UNKNOWN)
_FLAGS = {True: 1, False: 0, None: UNKNOWN}


class Events(NamedTuple):
    events: list[Event]
    compared: int  # plays at which both the line-ups and the source give the manpower
    disagreements: list[Event]


def is_possible(manpower: Manpower) -> bool:
    home = manpower.home_skaters + manpower.home_goalie
    away = manpower.away_skaters + manpower.away_goalie
    return 4 <= home <= 6 and 4 <= away <= 6


class _ManpowerColumns(NamedTuple):
    home_skaters: int
    away_skaters: int
    home_goalie: int
    away_goalie: int


@lru_cache(maxsize=4096)
def _settle(reported: Manpower | None, counted: Manpower | None) -> tuple[_ManpowerColumns, bool | None]:
    """The manpower to go by, and whether the source and the line-ups agree on it."""
    if reported and not is_possible(reported):
        reported = None
    agreed = counted == reported if counted and reported else None
    chosen = reported or _NOT_KNOWN
    if counted and (reported is None or is_possible(counted)):
        chosen = counted
    columns = _ManpowerColumns(
        chosen.home_skaters, chosen.away_skaters, int(chosen.home_goalie), int(chosen.away_goalie)
    )
    return columns, agreed


def build_events(plays: list[Play], timeline: Timeline, slots: dict[str | None, int]) -> Events:
    events: list[Event] = []
    disagreements = []
    compared = 0
    slot = slots.get
    lead = 0
    for seq, play in enumerate(plays):
        stint = timeline.stint_of(play)
        goalie = slot(play.goalie, UNKNOWN)
        if goalie == UNKNOWN and play.type in UNBLOCKED:
            goalie = timeline.goalie_facing(play, stint)
        if play.penalty_shot:  # it has no line-ups and no manpower, whatever the source reports
            stint = UNKNOWN
            manpower, agreed = _settle(None, None)
        else:
            manpower, agreed = _settle(play.manpower, timeline.manpower(stint))
        assists = play.assists
        event = Event(
            seq,
            play.period,
            play.second or 0,
            play.type,
            _FLAGS[play.home],
            slot(play.player, UNKNOWN),
            slot(play.other, UNKNOWN),
            slot(assists[0], UNKNOWN) if assists else UNKNOWN,
            slot(assists[1], UNKNOWN) if assists[1:] else UNKNOWN,
            goalie,
            play.x,
            play.y,
            play.detail,
            play.minutes if 0 <= play.minutes <= 60 else 0,
            lead,
            *manpower,
            1 if play.penalty_shot else 0,
            play.goal_strength,
            stint,
            slot(play.receiver, UNKNOWN),
            play.target_x,
            play.target_y,
            _FLAGS[play.completed],
        )
        for name in EventDetails.__struct_fields__:
            setattr(event, name, getattr(play, name))
        events.append(event)
        if agreed is not None and play.type not in MARKERS:
            compared += 1
            if not agreed:
                disagreements.append(event)
        if play.type == GOAL and play.home is not None:
            lead = capped_lead(lead + (1 if play.home else -1))
    return Events(events, compared, disagreements)
