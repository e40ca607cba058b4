"""The manpower of each play, worked out from the penalties, the goals and the goalies' changes."""

from models.penalty_box import PenaltyBox, minutes_short
from store.labels import PERIOD_SECONDS
from store.league_rules import Rules
from store.record import ATTEMPTS, FACEOFF, GOAL, PENALTY, REGULATION_PERIODS, Manpower, Play

NET_EMPTIED = "net emptied"
NET_FILLED = "net filled"
_FULL_STRENGTH = 5


def with_manpower(plays: list[Play], rules: Rules) -> list[Play]:
    """The plays in order, without the goalies' changes."""
    box = PenaltyBox(rules.short_handed_goal_ends_a_minor)
    guarded = {True: True, False: True}  # by whether it is the home team's net
    plays = sorted(plays, key=_order)
    for number, play in enumerate(plays):
        if play.home is None or play.second is None or play.shootout:
            continue
        now = (play.period - 1) * PERIOD_SECONDS + play.second
        if play.type in (NET_EMPTIED, NET_FILLED):
            guarded[play.home] = play.type == NET_FILLED
            continue
        full = rules.overtime_skaters if play.period > REGULATION_PERIODS else _FULL_STRENGTH
        home, away = (_skaters(box, now, side, full) + (not guarded[side]) for side in (True, False))
        play.manpower = Manpower(home, away, guarded[True], guarded[False])
        if play.type == PENALTY and (minutes := minutes_short(play.minutes)):
            box.call(now, play.home, play.player or number, minutes)
        elif play.type == GOAL and not play.penalty_shot:
            box.goal(now, play.home)
    return [play for play in plays if play.type not in (NET_EMPTIED, NET_FILLED)]


def _order(play: Play) -> tuple[int, float, int]:
    """Within a second: what led to the whistle, the penalties, the goalies' changes, and the faceoff."""
    later = (PENALTY, NET_EMPTIED, NET_FILLED, FACEOFF)
    place = later.index(play.type) + 1 if play.type in later else -(play.type in ATTEMPTS - {GOAL})
    return play.period, play.second or 0, place


def _skaters(box: PenaltyBox, now: float, home: bool, full: int) -> int:
    own, theirs = (sum(end > now for end in box.seats_free(side)) for side in (home, not home))
    return full + max(theirs - own, 0) if full == 3 else full - own  # three a side, a penalty adds a skater
