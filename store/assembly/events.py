"""Gives each play its score, manpower and stint."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from store.assembly.stints import Timeline, capped_lead
from store.game import UNKNOWN, Event, EventDetails
from store.record import GOAL, MARKERS, SHOT, UNBLOCKED, Manpower, Play

_NOT_KNOWN = Manpower(UNKNOWN, UNKNOWN)
_FULL_STRENGTH = 5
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
def _settle(
    reported: Manpower | None, counted: Manpower | None, is_goal: bool = False
) -> tuple[_ManpowerColumns, bool | None]:
    """The manpower to go by, and whether the source and the line-ups agree on it.

    The line-ups come first, except at a goal, where the source's manpower is the league's ruling.
    """
    if reported and not is_possible(reported):
        reported = None
    agreed = counted == reported if counted and reported else None
    chosen = reported or _NOT_KNOWN
    if counted and (reported is None or (is_possible(counted) and not is_goal)):
        chosen = counted
    columns = _ManpowerColumns(
        chosen.home_skaters, chosen.away_skaters, int(chosen.home_goalie), int(chosen.away_goalie)
    )
    return columns, agreed


def _with_the_goalie_who_saved(shot: Play, counted: Manpower | None) -> Manpower | None:
    """A chart may take a goalie off a few seconds early, but nobody saves a shot at an empty net."""
    if counted is None or shot.type != SHOT or not shot.goalie or shot.home is None:
        return counted
    if shot.home:
        return replace(counted, away_goalie=True, away_skaters=min(counted.away_skaters, _FULL_STRENGTH))
    return replace(counted, home_goalie=True, home_skaters=min(counted.home_skaters, _FULL_STRENGTH))


def _strength_of_penalty_shot(plays: list[Play], seq: int, timeline: Timeline) -> str:
    """That of the teams at the foul, from the nearest play of that second, or else from the line-ups."""
    goal = plays[seq]
    nearest = [*plays[:seq][::-1], *plays[seq + 1 :]]
    reported = [play.manpower for play in nearest if (play.period, play.second) == (goal.period, goal.second)]
    for manpower in (*reported, timeline.manpower(timeline.stint_of(goal))):
        if manpower and is_possible(manpower):
            advantage = manpower.advantage if goal.home else -manpower.advantage
            return "pp" if advantage > 0 else "sh" if advantage < 0 else "even"
    return ""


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
            if play.type == GOAL and not play.goal_strength:
                play.goal_strength = _strength_of_penalty_shot(plays, seq, timeline)
        else:
            counted = _with_the_goalie_who_saved(play, timeline.manpower(stint))
            manpower, agreed = _settle(play.manpower, counted, play.type == GOAL)
            if stint != UNKNOWN and timeline.stints[stint].false_advantage:
                manpower, _ = _settle(play.manpower, None)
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
