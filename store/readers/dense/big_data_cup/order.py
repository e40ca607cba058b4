"""Orders the plays of one second. The files of 2026 list them anyhow: a goal may precede its pass."""

from itertools import groupby, permutations

from store import record as kinds
from store.record import Play

ZONE_ENTRY = "zone_entry"
_RECOVERY = "puck_recovery"
_DUMP = "dump_in_out"
_MOST_PLAYS = 6  # in a second whose every order is tried
# Of the seconds with several plays. Where fewer than this would change, the file's own order is sound.
_SCRAMBLED = 0.1


def follow_the_puck(plays: list[Play]) -> tuple[list[Play], int]:
    """The plays with each second in the order that breaks the puck's path least, and how many changed."""
    if any(play.second is None for play in plays):
        return plays, 0
    by_time = sorted(plays, key=_time)
    seconds = [tuple(group) for _, group in groupby(by_time, _time)]
    ordered: list[Play] = []
    changed = 0
    for now, upcoming in zip(seconds, [*seconds[1:], ()], strict=True):
        best = _best_order(ordered[-2:], now, upcoming)
        changed += best != now
        ordered += best
    crowded = sum(len(second) > 1 for second in seconds)
    return (ordered, changed) if changed > _SCRAMBLED * crowded else (plays, 0)


def _time(play: Play) -> tuple[int, float]:
    return play.period, play.second or 0


def _best_order(before: list[Play], now: tuple[Play, ...], upcoming: tuple[Play, ...]) -> tuple[Play, ...]:
    """Of equally good orders, the file's."""
    if not 1 < len(now) <= _MOST_PLAYS or now[0].shootout:
        return now

    def breaks(order: tuple[Play, ...]) -> int:
        path = [*before, *order]
        return min((_breaks([*path, play]) for play in upcoming), default=_breaks(path))

    return min(permutations(now), key=breaks)


def _breaks(path: list[Play]) -> int:
    """How many plays cannot follow the one before."""
    count = 0
    last = path[0]
    for play in path[1:]:
        if play.type == ZONE_ENTRY and play.detail != "carried":
            # This row only says that the dump or pass before it crossed the blue line.
            count += last.player != play.player or last.type not in (_DUMP, kinds.PASS)
        else:
            count += not _can_follow(last, play)
            last = play
    return count


def _can_follow(last: Play, play: Play) -> bool:
    if last.type in (kinds.GOAL, kinds.PENALTY):
        return play.type in (kinds.FACEOFF, kinds.PENALTY)
    if play.type in (kinds.FACEOFF, kinds.PENALTY):
        return last.type != kinds.FACEOFF
    if play.type == kinds.TAKEAWAY:
        return play.home != last.home
    if play.type == _RECOVERY:
        return _holder(last) is None and (last.type != kinds.FACEOFF or play.home == last.home)
    if play.detail == "deflected" and last.type in kinds.ATTEMPTS:
        return play.home == last.home
    return play.player == _holder(last)


def _holder(play: Play) -> str | None:
    """Who has the puck after a play; None if it is loose."""
    if play.type == kinds.PASS:
        return play.receiver if play.completed else None
    return play.player if play.type in (_RECOVERY, kinds.TAKEAWAY, ZONE_ENTRY) else None
